//! What everyone sees: `sealed_tile`, the mark on a checked record, and the pages of the footer.

use super::*;
use crate::support::Database;

#[tokio::test]
async fn sealed_tile_is_the_highest_of_a_players_ranked_4x4_games() {
    let site = Site::start().await;
    let (mia, (ada, _)) = (moderator(&site, "Mia").await, runner(&site, "Ada", 20).await);
    let tile = async || {
        let (player, day) =
            (site.get(&format!("/players/{}", ada.id)).await.expect(200), site.get(DAY).await.expect(200));
        assert_eq!(player.get("sealed_tile"), day["entries"][0].get("sealed_tile"));
        player.get("sealed_tile").unwrap().clone()
    };
    finished_game(&ada, 5, 30).await;
    let id = open_game(&ada, 4, 60).await;
    if site.get(&format!("/games/{id}")).await.expect(200)["status"] == "open" {
        assert_eq!(tile().await, json!(null));
    }
    let long = ada.post(&format!("/games/{id}/resign"), json!({})).await.expect(200);
    let short = finished_game(&ada, 4, 0).await;
    assert_eq!(tile().await, long["max_tile"]);
    assert!(site.page("/leaderboard").await.text.contains(&format!("sealed&nbsp;{}<", long["max_tile"])));

    for action in ["move_to_freestyle", "hide"] {
        let done = act(&mia, &id, action).await.expect(201);
        assert_eq!(tile().await, short["max_tile"]);
        undo(&mia, &done).await.expect(201);
        assert_eq!(tile().await, long["max_tile"]);
    }
    site.database.assert_totals_are_true().await;
    site.database.sql("UPDATE players SET sealed_tile = 65536").await;
    assert_eq!(site.database.admin(&["check", "--repair"]).await["wrong_players"], 2);
    site.database.assert_totals_are_true().await;

    let robo = site.bot("Robo").await;
    finished_game(&robo, 4, 5).await;
    assert_eq!(robo.get("/me").await.expect(200)["sealed_tile"], json!(null));
}

#[tokio::test]
async fn an_upgrade_finds_sealed_tiles_and_queues_earlier_reports() {
    let site = Site::start().await;
    let (ada, run) = runner(&site, "Ada", 20).await;
    let game = finished_game(&ada, 4, 60).await;
    finished_game(&ada, 5, 150).await;
    report(&ada, "runs", &run).await;
    report(&ada, "games", &id_of(&game)).await;
    let database: &Database = &site.database;
    for step_back in [
        "DROP TABLE actions",
        "DROP TABLE cases",
        "DROP TABLE name_reports",
        "ALTER TABLE players DROP COLUMN moderator",
        "ALTER TABLE players DROP COLUMN sealed_tile",
    ] {
        database.script(step_back).await;
    }
    let migration = match database.is_postgres() {
        true => include_str!("../../../migrations/postgres/0007_moderation.sql"),
        false => include_str!("../../../migrations/sqlite/0007_moderation.sql"),
    };
    database.script(migration).await;
    let upgraded = site.another().await;
    assert_eq!(ada.at(&upgraded).get("/me").await.expect(200)["sealed_tile"], game["max_tile"]);
    assert_eq!(database.admin(&["queue"]).await["total"], 2);
    database.assert_totals_are_true().await;
}

#[tokio::test]
async fn a_record_is_marked_while_its_approval_stands() {
    let site = Site::start().await;
    let (mia, ada) = (moderator(&site, "Mia").await, site.player("Ada").await);
    let game = open_game(&ada, 4, 5).await;
    let is_marked = async || {
        let checked = site.get("/records/4x4").await.expect(200)["entries"][0]["checked"] == true;
        for page in ["/records", &format!("/games/{game}")] {
            assert_eq!(site.page(page).await.text.contains("Checked by a moderator"), checked, "{page}");
        }
        checked
    };
    // What was decided before the end is no judgement of the whole game.
    act(&mia, &game, "move_to_freestyle").await.expect(201);
    act(&mia, &game, "move_to_people").await.expect(201);
    ada.post(&format!("/games/{game}/resign"), json!({})).await.expect(200);
    assert!(!is_marked().await);

    let approval = act(&mia, &game, "approve").await.expect(201);
    assert!(is_marked().await);
    let moved = act(&mia, &game, "move_to_freestyle").await.expect(201);
    assert!(!is_marked().await);
    assert_eq!(site.get("/records/4x4?division=freestyle").await.expect(200)["entries"][0]["checked"], false);
    undo(&mia, &moved).await.expect(201);
    assert!(is_marked().await);
    undo(&mia, &approval).await.expect(201);
    assert!(!is_marked().await);
}

#[tokio::test]
async fn the_footers_pages_give_the_operators_contact() {
    let site = Site::with_flags(&["--contact", "ada@2048.example"]).await;
    let (plain, silent) = (site.another_with(&["--contact", "Ada <room 4>"]).await, site.another().await);
    for path in ["/about", "/privacy", "/fair-play"] {
        assert!(site.page("/leaderboard").await.text.contains(&format!("<a href=\"{path}\">")));
        assert!(site.page(path).await.text.contains("href=\"mailto:ada@2048.example\""));
        assert!(plain.page(path).await.text.contains("Ada &#60;room 4&#62;"));
        assert!(silent.page(path).await.text.contains("has given no address"));
    }
}
