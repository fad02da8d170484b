//! The leaderboards of sealed games, and what the operator and the player can do to them.

use chrono::TimeDelta;
use daily2048::engine::Size;
use reqwest::Method;
use serde_json::{Value, json};

use super::{Sealed, assert_is_true, moves_to};
use crate::support::{Client, Database, Player, Site, column, run};

/// A game that is resigned after some moves. Thirty-five more moves always score more.
async fn finished(player: &Player, size: u32, moves: usize) -> Value {
    let mut game = Sealed::start(player, size).await;
    game.play(moves).await;
    game.resign().await
}

#[tokio::test]
async fn each_players_best_is_ranked_in_the_periods_in_which_it_ended() {
    let site = Site::start().await;
    let (ada, bo, cy, robot) =
        (site.player("Ada").await, site.player("Bo").await, site.player("Cy").await, site.bot("Robot").await);
    let mut slow = Sealed::start(&ada, 5).await;
    slow.play(60).await;
    assert_eq!(site.names("/records/5x5").await, [""; 0]);
    // The last day of an ISO week and of no month.
    site.set_time("2026-12-20T23:59:59Z");
    let best = slow.resign().await;
    finished(&cy, 5, 0).await;
    site.set_time("2026-12-21T00:00:00Z");
    finished(&bo, 5, 0).await;
    finished(&ada, 5, 20).await;
    finished(&robot, 5, 1).await;
    finished(&bo, 4, 1).await;
    finished(&cy, 6, 1).await;

    for (query, names) in [
        ("5x5", &["Ada", "Cy", "Bo"][..]),
        ("5x5?period=2026-12", &["Ada", "Cy", "Bo"]),
        ("5x5?period=2026-12-16", &[]),
        ("5x5?period=2026-12-20", &["Ada", "Cy"]),
        ("5x5?period=2026-W52", &["Ada", "Bo"]),
        ("5x5?division=bots", &["Robot"]),
        ("5x5?offset=1&limit=1", &["Cy"]),
        (&format!("5x5?around={}&limit=1", bo.id), &["Bo"]),
        ("4x4?period=all-time", &["Bo"]),
        ("fastest-2048", &[]),
    ] {
        assert_eq!(site.names(&format!("/records/{query}")).await, names, "{query}");
    }
    let top = site.get("/records/5x5?limit=1").await.expect(200);
    let entry = json!({"rank": 1, "player": best["player"], "score": best["score"], "game_id": best["id"], "max_tile": best["max_tile"], "move_count": 60, "milliseconds": 0, "checked": false, "finished_at": "2026-12-20T23:59:59Z"});
    assert_eq!(top, json!({"total": 3, "offset": 0, "entries": [entry]}));
    assert_eq!(site.names("/leaderboards/all-time").await, [""; 0]);

    let league = bo.post("/leagues", json!({"name": "Office"})).await.expect(201)["code"].take();
    let league = league.as_str().unwrap();
    cy.send(Method::PUT, &format!("/leagues/{league}/members/me")).await.expect(204);
    assert_eq!(site.names(&format!("/records/5x5?league={league}")).await, ["Cy", "Bo"]);
    let csv = site.get("/records/5x5/csv?period=2026-W51").await.text;
    let row =
        format!("1,Ada,{},{},60,0,2026-12-20T23:59:59.000Z,{},{}", best["score"], best["max_tile"], slow.id, ada.id);
    assert_eq!(
        csv.lines().take(2).collect::<Vec<_>>(),
        ["\u{feff}rank,name,score,max_tile,move_count,milliseconds,finished_at,game_id,player_id", &row]
    );

    site.get("/records/6x6").await.refused(404, "not_found", "fastest-2048");
    site.get("/records/4x4?period=soon").await.refused(400, "bad_request", "2026-W52");
    site.get("/records/average?period=all-time").await.refused(400, "bad_request", "month");
    site.database.assert_totals_are_true().await;
}

#[tokio::test]
async fn the_fastest_2048_is_timed_from_the_first_move_to_that_tile() {
    let site = Site::start().await;
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    let mut games = Vec::new();
    for (player, seconds) in [(&ada, 700), (&bo, 600)] {
        let mut game = Sealed::start(player, 4).await;
        let moves = moves_to(&game.peek(&site.database).await, Size::Four, 2048);
        // With no pause among 500 moves, the game could be moved for its pace.
        let last = moves.len() - 1;
        for (part, pause) in [(0..1, 60), (1..450, 50), (450..last, 50), (last..moves.len(), seconds - 100)] {
            site.advance(TimeDelta::seconds(pause));
            game.play_quickly(&moves[part]).await;
        }
        site.advance(TimeDelta::hours(1));
        game.play(1).await;
        let game = game.resign().await;
        assert_is_true(&game);
        assert_eq!(column(&game["splits"], "/tile"), json!([256, 512, 1024, 2048]));
        assert_eq!(game["splits"][3], json!({"tile": 2048, "move_count": moves.len(), "milliseconds": seconds * 1000}));
        games.push(game);
    }
    let fastest = site.get("/records/fastest-2048").await.expect(200);
    assert_eq!(column(&fastest["entries"], "/milliseconds"), json!([600_000, 700_000]));
    assert_eq!(column(&fastest["entries"], "/game_id"), json!([games[1]["id"], games[0]["id"]]));

    let own = site.get(&format!("/players/{}/records", ada.id)).await.expect(200);
    assert_eq!(column(&own["records"], "/board"), json!(["4x4", "fastest-2048"]));
    assert_eq!(json!([own["records"][1]["rank"], own["records"][1]["total"]]), json!([2, 2]));
    assert_eq!(column(&own["splits"], "/milliseconds"), column(&games[0]["splits"], "/milliseconds"));
    site.database.assert_totals_are_true().await;
}

#[tokio::test]
async fn a_bots_average_counts_every_game_of_the_month() {
    let site = Site::start().await;
    let (robot, ada) = (site.bot("Robot").await, site.player("Ada").await);
    let (mut scores, mut last) = (Vec::new(), Value::Null);
    finished(&robot, 5, 30).await;
    for index in 0..20 {
        assert_eq!(site.names("/records/average").await, [""; 0]);
        finished(&ada, 4, 0).await;
        last = finished(&robot, 4, index).await;
        scores.push(last["score"].as_f64().unwrap());
    }
    let mean = scores.iter().sum::<f64>() / 20.0;
    let margin = 1.96 * (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / 19.0 / 20.0).sqrt();
    let page = site.get("/records/average").await.expect(200);
    let entry = &page["entries"][0];
    assert_eq!(json!([page["total"], entry["games"], entry["game_id"]]), json!([1, 20, null]));
    assert!(
        (entry["score"].as_f64().unwrap() - mean).abs() < 1e-9
            && (entry["margin"].as_f64().unwrap() - margin).abs() < 1e-9
    );
    assert!(
        site.get("/records/average/csv")
            .await
            .text
            .starts_with("\u{feff}rank,name,score,games,margin,player_id\r\n1,Robot,")
    );

    finished(&robot, 4, 0).await;
    assert_eq!(site.get("/records/average").await.expect(200)["entries"][0]["games"], 21);
    site.set_time("2027-01-01");
    finished(&robot, 4, 0).await;
    assert_eq!(site.names("/records/average").await, [""; 0]);
    site.database.admin(&["hide-game", last["id"].as_str().unwrap()]).await;
    assert_eq!(site.get("/records/average?period=2026-12&limit=3").await.expect(200)["entries"][0]["games"], 20);
    site.database.assert_totals_are_true().await;
}

#[tokio::test]
async fn the_operator_can_hide_move_and_ban_and_sees_reports() {
    let site = Site::start().await;
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    let (second, best) = (finished(&ada, 5, 5).await, finished(&ada, 5, 40).await);
    let (id, path) = (best["id"].as_str().unwrap(), format!("/games/{}", best["id"].as_str().unwrap()));
    // A page around a player is never cached.
    let ranked = async |division: &str| {
        let page = site.get(&format!("/records/5x5?division={division}&around={}", ada.id)).await;
        page.expect(page.status)["entries"][0]["game_id"].clone()
    };
    bo.post(&format!("{path}/reports"), json!({"reason": "too good"})).await.expect(204);
    let report = site.database.admin(&["reports"]).await[0].take();
    assert_eq!(
        json!([report["game_id"], report["reason"], report["game"]["score"]]),
        json!([id, "too good", best["score"]])
    );

    assert_eq!(site.database.admin(&["hide-game", id]).await["hidden"], true);
    assert_eq!(ranked("people").await, second["id"]);
    for rest in ["", "/transcript", "/review?limit=1"] {
        assert_eq!(
            (bo.get(&format!("{path}{rest}")).await.status, ada.get(&format!("{path}{rest}")).await.status),
            (404, 200)
        );
    }
    let games = format!("/players/{}/games", ada.id);
    assert_eq!(
        json!([bo.get(&games).await.expect(200)["total"], ada.get(&games).await.expect(200)["total"]]),
        json!([1, 2])
    );
    site.database.admin(&["unhide-game", id]).await;
    assert_eq!(site.database.admin(&["set-division", id, "freestyle"]).await["reasons"], json!(["operator"]));
    assert_eq!([ranked("people").await, ranked("freestyle").await], [second["id"].clone(), best["id"].clone()]);
    site.database.admin(&["ban", "Ada"]).await;
    assert_eq!((ranked("people").await, bo.get(&path).await.status), (Value::Null, 404));
    site.database.assert_totals_are_true().await;
    site.database.admin(&["unban", "Ada"]).await;
    assert_eq!(ranked("freestyle").await, best["id"]);
    ada.send(Method::DELETE, "/me").await.expect(204);
    assert_eq!(site.names("/records/5x5").await, [""; 0]);
}

#[tokio::test]
async fn a_backup_carries_an_open_game_on_and_check_finds_a_changed_one() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let done = finished(&ada, 4, 10).await;
    let mut open = Sealed::start(&ada, 5).await;
    open.play(40).await;
    let (file, target) = (site.database.scratch("backup.db"), Database::new());
    site.database.admin(&["backup", file.to_str().unwrap()]).await;
    run(&["copy", "--from", file.to_str().unwrap(), "--to", &target.url], "").await.json();
    let restored = Site::on(target, &["--no-rate-limit"]).await;
    let mut copy = Sealed { client: Client::clone(&ada.at(&restored)), ..open.clone() };
    assert_eq!(copy.play(5).await, open.play(5).await);
    assert_is_true(&copy.resign().await);
    assert_eq!(restored.get("/records/4x4").await.expect(200)["entries"][0]["game_id"], done["id"]);
    Sealed::start(&ada.at(&restored), 4).await;
    assert_eq!(restored.database.admin(&["check"]).await["games"], 3);

    site.database.sql("UPDATE games SET score = score + 4 WHERE size = 5").await;
    let check = run(&["admin", "--database", &site.database.url, "check", "--repair"], "").await;
    assert!(check.status == Some(3) && check.stdout.contains(r#""wrong_games":1"#), "{check:?}");
}

#[tokio::test]
async fn the_pages_show_records_leagues_games_in_play_and_a_players_games() {
    let site = Site::start().await;
    let (ada, bo, cy) = (site.player("<Ada>").await, site.player("Bo").await, site.player("Cy").await);
    assert!(site.page("/records").await.text.contains("First place is free"));
    let best = finished(&ada, 5, 40).await;
    for _ in 0..9 {
        finished(&bo, 5, 0).await;
    }
    let mut open = Sealed::start(&cy, 5).await;
    open.play(3).await;
    let league = bo.post("/leagues", json!({"name": "Office"})).await.expect(201)["code"].take();
    let (league, link) = (league.as_str().unwrap(), format!("/games/{}", best["id"].as_str().unwrap()));
    for (path, says, omits) in [
        (
            "/records/5x5",
            &["&#60;Ada&#62;", &link, "You are #2", &open.path(""), "/api/v1/events", league][..],
            "<Ada>",
        ),
        (
            "/records/5x5?period=day",
            &[&link, "/api/v1/records/5x5/csv?period=2026-12-16", "?period=2026-12-15"],
            "=2026-12-17",
        ),
        ("/records/5x5?period=2026-11", &["final", "Nobody was ranked here"], "data-watch"),
        (&format!("/records/5x5?league={league}"), &["You are #1", "Among the members of"], &link),
        ("/records/average", &["December 2026", "No bots yet"], "All time"),
        (&format!("/players/{}", ada.id), &["#1 of 2", &link, "1 game"], "Older"),
        (&format!("/players/{}?games=2", bo.id), &["9 games", "Newer"], "Older"),
        (&format!("/players/{}?games=99", bo.id), &["ends before this page", "?games=2#"], "Older"),
    ] {
        let page = bo.page(path).await;
        assert_eq!(page.status, 200, "{path}");
        says.iter().for_each(|text| assert!(page.text.contains(text), "{path} lacks {text}: {}", page.text));
        assert!(!page.text.contains(omits), "{path} has {omits}");
    }
    for path in [
        "/records/6x6",
        "/records/4x4?period=streaks",
        "/records/average?period=day",
        "/records/average?division=people",
        "/records?league=%22",
    ] {
        assert_eq!(site.page(path).await.status, 404, "{path}");
    }
}

#[tokio::test]
async fn a_game_that_has_ended_has_a_picture_and_is_a_score_for_others_to_beat() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let mut game = Sealed::start(&ada, 5).await;
    game.play(40).await;
    let (page, picture) = (game.path(""), game.path("/card.png"));
    assert_eq!(site.page(&picture).await.status, 409);
    assert!(!site.page(&page).await.text.contains("og:image"));

    let id = game.resign().await["id"].take();
    let (text, challenge) = (site.page(&page).await.text, format!("/sealed?size=5&amp;beat={}", id.as_str().unwrap()));
    assert!(text.contains(&format!("og:image\" content=\"{}{picture}\"", site.origin)) && text.contains(&challenge));
    assert!(!ada.page(&page).await.text.contains(&challenge));
    assert_eq!(site.page(&picture).await.header("content-type"), "image/png");
}
