use serde_json::json;

use crate::support::{Database, Site, TODAY, games, run};

#[tokio::test]
async fn a_backup_made_under_load_restores_whole() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let run_id = ada.submit(TODAY, &games::of_length(TODAY, "", 1, 260)).await.expect(201)["id"].clone();
    let file = site.database.scratch("backup.db");
    let file = file.to_str().unwrap();
    let load = async |client: usize| {
        for index in 0.. {
            let player = site.player(&format!("P{client} {index}")).await;
            player.submit(TODAY, &games::daily(TODAY, index, 20)).await.expect(201);
        }
    };
    tokio::select! {
        _ = futures_util::future::join_all((0..4).map(load)) => unreachable!(),
        () = async {
            crate::support::eventually("the load has begun", async || site.database.count("runs").await > 20).await;
            site.database.admin(&["backup", file]).await;
        } => {}
    }
    run(&["admin", "--database", &site.database.url, "backup", file], "").await.failed(3, "already exists");

    // Into the kind under test, which on PostgreSQL is also how one outgrows SQLite.
    let target = Database::new();
    let copied = run(&["copy", "--from", file, "--to", &target.url], "").await.json();
    target.assert_totals_are_true().await;
    let again = run(&["copy", "--from", file, "--to", &target.url], "").await;
    assert!(again.status == Some(3) && again.stderr.contains("already has players"), "{again:?}");

    let restored = Site::on(target, &["--no-rate-limit"]).await;
    let path = format!("/runs/{}", run_id.as_str().unwrap());
    assert_eq!(ada.at(&restored).get(&path).await.expect(200), ada.get(&path).await.expect(200));
    let late = restored.player("Late").await;
    late.submit(TODAY, &games::daily(TODAY, 1, 5)).await.expect(201);
    late.post("/leagues", json!({"name": "After"})).await.expect(201);
    let total = restored.get("/daily/today/leaderboard").await.expect(200)["total"].as_u64().unwrap();
    assert!(total > 20 && copied["rows"]["runs"] == total - 1, "{total} {copied}");
}
