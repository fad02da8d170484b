use reqwest::Method;
use serde_json::json;

use crate::support::{Database, Site, TODAY, eventually, games, run};

const DAY: &str = "/daily/today/leaderboard";

#[tokio::test]
async fn a_running_server_sees_a_ban_and_its_lifting() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let run = ada.submit(TODAY, &games::daily(TODAY, 1, 30)).await.expect(201);
    let public = [format!("/runs/{}", run["id"].as_str().unwrap()), format!("/players/{}", ada.id)];
    assert_eq!(site.names(DAY).await, ["Ada"]);

    assert_eq!(site.database.admin(&["ban", "Ada"]).await["banned"], true);
    eventually("the board drops her", async || site.names(DAY).await.is_empty()).await;
    for path in &public {
        site.get(path).await.refused(404, "not_found", "there is no");
        ada.get(path).await.expect(200);
    }
    ada.submit(TODAY, &games::daily(TODAY, 2, 30)).await.refused(403, "forbidden", "banned");
    ada.patch("/me", json!({"name": "Ida"})).await.refused(403, "forbidden", "banned");
    ada.get("/me/export").await.expect(200);

    site.database.admin(&["unban", "Ada"]).await;
    site.database.admin(&["rename", &ada.id, "Ida"]).await;
    eventually("the board has her again", async || site.names(DAY).await == ["Ida"]).await;
    site.database.admin(&["ban", "Ida"]).await;
    ada.send(Method::DELETE, "/me").await.expect(204);
}

#[tokio::test]
async fn a_hidden_run_is_its_owners_alone() {
    let site = Site::start().await;
    let (ada, moves) = (site.player("Ada").await, games::daily(TODAY, 1, 30));
    let id = ada.submit(TODAY, &moves).await.expect(201)["id"].as_str().unwrap().to_owned();
    site.database.admin(&["hide-run", &id]).await;
    site.get(&format!("/runs/{id}")).await.refused(404, "not_found", &id);
    let list = format!("/players/{}/runs", ada.id);
    assert_eq!(
        (site.get(&list).await.expect(200)["total"].clone(), ada.get(&list).await.expect(200)["total"].clone()),
        (json!(0), json!(1))
    );
    let again = ada.submit(TODAY, &moves).await.expect(200);
    assert_eq!(json!([again["hidden"], again["rank"]]), json!([true, null]));
}

#[tokio::test]
async fn reports_are_listed_for_the_operator() {
    let site = Site::start().await;
    let (ada, bob) = (site.player("Ada").await, site.player("Bob").await);
    let run = ada.submit(TODAY, &games::daily(TODAY, 1, 30)).await.expect(201);
    let path = format!("/runs/{}/reports", run["id"].as_str().unwrap());
    site.post(&path, json!({"reason": "odd"})).await.refused(401, "unauthorized", "player");
    for (reason, cause) in [(" ".to_owned(), "1 to 500"), ("x".repeat(501), "1 to 500"), ("a\0".to_owned(), "U+0000")] {
        bob.post(&path, json!({"reason": reason})).await.refused(400, "bad_request", cause);
    }
    for reason in ["odd", "too quick"] {
        bob.post(&path, json!({"reason": reason})).await.expect(204);
    }
    let reports = site.database.admin(&["reports"]).await;
    let [report] = &reports.as_array().unwrap()[..] else { panic!("{reports}") };
    assert_eq!(
        json!([report["run_id"], report["reporter"]["name"], report["reason"]]),
        json!([run["id"], "Bob", "too quick"])
    );
    assert_eq!(report["accuracy"], ada.get(&path.replace("reports", "review")).await.expect(200)["accuracy"]);
}

#[tokio::test]
async fn admin_refuses_what_is_not_there() {
    let absent = Database::new();
    run(&["admin", "--database", &absent.url, "reports"], "").await.failed(3, "does not exist");
    run(&["admin", "reports", "--database", &absent.url], "").await.failed(3, "does not exist");

    let site = Site::start().await;
    let bots = site.bot("Robo").await.submit(TODAY, &games::daily(TODAY, 1, 9)).await.expect(201);
    site.player("Ada").await;
    for (args, cause) in [
        (&["ban", "Nobody"][..], "Nobody"),
        (&["hide-run", "00000000-0000-0000-0000-000000000000"], "no run"),
        (&["rename", "Ada", "ROBO"], "taken"),
        (&["set-division", bots["id"].as_str().unwrap(), "people"], "registered bot"),
    ] {
        run(&[&["admin", "--database", &site.database.url], args].concat(), "").await.failed(1, cause);
    }
}

#[tokio::test]
async fn check_finds_and_repairs_damaged_totals() {
    let site = Site::start().await;
    for (style, name) in (1..).zip(["Ada", "Bob"]) {
        site.player(name).await.submit(TODAY, &games::of_length(TODAY, "", style, 100)).await.expect(201);
    }
    let before = site.get("/leaderboards/all-time").await.expect(200);
    for damage in [
        "DELETE FROM standings WHERE player = 1",
        "UPDATE spans SET size = 9",
        "DELETE FROM tallies",
        "DELETE FROM streaks",
    ] {
        site.database.sql(damage).await;
        let check = run(&["admin", "--database", &site.database.url, "check"], "").await;
        assert_eq!(check.status, Some(3), "{damage}");
        site.database.admin(&["check", "--repair"]).await;
        site.database.assert_totals_are_true().await;
    }
    assert_eq!(site.another().await.get("/leaderboards/all-time").await.expect(200), before);
}
