//! A database as the first release stored it, with what that release answered. Neither file may ever be changed.

use serde_json::Value;

use crate::support::{Database, Site, games, run};

/// Answers may gain fields, but lose none and change none.
fn assert_holds(now: &Value, then: &Value, at: &str) {
    match then {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, then)| assert_holds(&now[key], then, &format!("{at}.{key}")))
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{at}");
            items
                .iter()
                .enumerate()
                .for_each(|(index, then)| assert_holds(&now[index], then, &format!("{at}[{index}]")));
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}

#[tokio::test]
async fn a_database_of_schema_3_opens_whole() {
    let recorded: Value = serde_json::from_str(include_str!("../data/schema-3.json")).unwrap();
    let file = Database::sqlite();
    std::fs::write(&file.url, include_bytes!("../data/schema-3.db")).unwrap();
    let migrated = Site::on(file, &[]).await;
    let copy = Database::new();
    run(&["copy", "--from", &migrated.database.url, "--to", &copy.url], "").await.json();

    for site in [migrated, Site::on(copy, &[]).await] {
        site.database.assert_totals_are_true().await;
        let ada = site.with_token(&recorded["token"]);
        for (path, then) in recorded["answers"].as_object().unwrap() {
            assert_holds(&ada.get(path).await.expect(200), then, path);
        }

        // What was stored for recognising names, repeats and copies still does.
        let (date, moves) = (recorded["date"].as_str().unwrap(), recorded["moves"].as_str().unwrap());
        site.post("/players", serde_json::json!({"name": "AD\u{410}"})).await.refused(409, "name_taken", "taken");
        ada.submit(date, moves).await.expect(200);
        assert_eq!(site.player("Copier").await.submit(date, moves).await.expect(201)["reasons"][0], "duplicate");
        assert_eq!(ada.submit(date, &games::daily(date, 9, 9)).await.expect(201)["attempt"], 3);
        site.database.assert_totals_are_true().await;
    }
}
