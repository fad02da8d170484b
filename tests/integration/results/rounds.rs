//! One round's result, for each source of tiles.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::*;

/// Asserts that a game of a result, played again from this description of its tiles, leads to its standing.
async fn assert_replays(site: &Site, game: Value, standing: &Value) {
    let outcome = site.post("/replay", game).await.expect(200);
    for field in ["board", "score", "max_tile", "move_count", "over"] {
        assert_eq!(outcome[field], standing[field], "{field}");
    }
}

#[tokio::test]
async fn a_race_on_shared_tiles_keeps_its_seed_and_every_move() {
    let site = Site::start().await;
    let [cy, ada, bo] = players(&site, ["Cy", "Ada", "Bo"]).await;
    let path = race(&site, shared(), &[cy, ada.clone(), bo], &[4, 400, 100]).await;
    let result = site.get(&path).await.expect(200);
    assert_eq!(places(&result["standings"]), ["1 Ada", "2 Bo", "3 Cy"]);
    let terms = ["format", "tiles", "begin", "round", "rounds", "seconds", "total", "rated", "table", "winner"];
    let expected = json!(["casual", "shared", "opening", 1, 1, 20, 3, false, [], ada.id]);
    assert_eq!(json!(terms.map(|field| &result[field])), expected);
    for index in 0..3 {
        let (game, standing) = (&result["games"][index], &result["standings"][index]);
        assert_replays(&site, json!({"seed": result["seed"], "size": 5, "moves": game["moves"]}), standing).await;
        assert_eq!((&game["scores"], &game["game"]), (&json!([[5.0, standing["score"]]]), &Value::Null));
        assert_eq!(&site.get(&format!("{path}/games/{}", index + 1)).await.expect(200), game);
    }
}

#[tokio::test]
async fn a_sealed_games_scores_are_timed_from_the_rounds_start_and_a_house_bot_has_spawns_for_its_seed() {
    let site = Site::start().await;
    let [ada] = players(&site, ["Ada"]).await;
    let mut room =
        Room::open(&site, json!({"seconds": 20, "tiles": "sealed", "begin": "midgame"}), std::slice::from_ref(&ada))
            .await;
    room.host().send(json!({"type": "add_bot", "strength": "easy"})).await;
    let id = room.start().await[0]["game"].as_str().unwrap().to_owned();
    for count in [1, 2] {
        site.advance(seconds(4));
        play_sealed(&ada, &id, |game| game["move_count"] == count || game["over"] == true).await;
    }
    site.advance(seconds(12));
    let answer = site.get(&result_of(room.host()).await).await;
    let (result, secret) = (answer.expect(200), site.database.sql("SELECT seed FROM races").await.remove(0));
    assert!(result.get("seed").is_none() && !answer.text.contains(&secret));
    assert_eq!(site.database.count("results WHERE seed IS NOT NULL").await, 0);

    let own = usize::from(result["games"][1]["game"] == id);
    let (game, bot) = (&result["games"][own], &result["games"][1 - own]);
    let transcript = site.get(&format!("/games/{id}/transcript")).await.expect(200);
    assert_eq!([&game["start"], &bot["start"], &game["moves"]], ["board", "board", "moves"].map(|it| &transcript[it]));
    let made = transcript["times"].as_array().unwrap().len();
    assert_eq!(column(&game["scores"], "/0"), json!([4.0, 8.0][..made]));
    assert_eq!(game["scores"][made - 1][1], result["standings"][own]["score"]);

    let standing = &result["standings"][1 - own];
    assert_eq!((&standing["strength"], &bot["game"]), (&json!("easy"), &Value::Null));
    assert_replays(&site, json!({"board": bot["start"], "moves": bot["moves"], "spawns": bot["spawns"]}), standing)
        .await;
}

#[tokio::test]
async fn of_a_crowd_only_the_leaders_and_the_caller_come_with_their_moves() {
    let site = Site::start().await;
    let crowd = players(&site, ["A", "B", "C", "D", "E", "F", "G", "H", "I"]).await;
    let path = race(&site, json!({"size": 5, "seconds": 20, "tiles": "sealed", "seats": 9}), &crowd, &PODIUM).await;
    // All at once, as when a round ends. A visitor is last.
    let viewers = crowd.iter().map(|player| &**player).chain([&*site]);
    for (answer, own) in join_all(viewers.map(|viewer| viewer.get(&path))).await.iter().zip(1..) {
        let games = answer.expect(200)["games"].take();
        for rank in 1..=9 {
            assert_eq!(games[rank - 1]["scores"].is_array(), rank <= 5 || rank == own, "{rank} for {own}");
            assert!(games[rank - 1]["game"].is_string());
        }
    }
    assert_eq!(site.get(&format!("{path}/games/9")).await.expect(200)["moves"], "");
    assert_says(&words(&crowd[7], &path).await, &["A wins", "You made no move."]);
}

#[tokio::test]
async fn names_stay_text_in_the_page_its_preview_and_the_csv() {
    let site = Site::start().await;
    let racers = players(&site, ["<b>x</b>\"'", "=1+1", "{name}, Jr"]).await;
    let path = race(&site, shared(), &racers, &PODIUM).await;
    for page in [path.clone(), format!("{path}/games/1"), format!("/players/{}", racers[1].id)] {
        let html = site.page(&page).await.text;
        assert!(html.contains("&#60;b&#62;x") && !html.contains("<b>x"), "{page}");
    }
    let html = site.page(&path).await.text;
    assert!(html.contains("og:title\" content=\"&#60;b&#62;x&#60;/b&#62;&#34;&#39; wins\""));
    assert!(html.contains("Race · Top score in 20 seconds · 1st ") && html.contains("3rd {name}, Jr: "));
    assert_says(&words(&racers[1], &path).await, &["You came 2nd of 3.", "Review my game"]);

    let lines = csv(&site, &format!("{path}/csv"), 10).await;
    assert_eq!(lines, ["rank,name", "1,\"<b>x</b>\"\"'\"", "2,'=1+1", "3,\"{name}, Jr\""]);
    let first = site.get(&path).await.expect(200)["standings"][0].take();
    let figures =
        format!(",{},{},{},,false,false,,,,{}", first["score"], first["max_tile"], first["move_count"], racers[0].id);
    assert!(csv(&site, &format!("{path}/csv"), 0).await[1].ends_with(&figures));
}

#[tokio::test]
async fn nobody_wins_by_not_moving_or_by_leaving_while_ahead() {
    let site = Site::start().await;
    let racers = players(&site, ["Ada", "Bo"]).await;
    let idle = race(&site, shared(), &racers, &[]).await;
    assert_says(&words(&site, &idle).await, &["Nobody made a move"]);

    let mut room = Room::open(&site, shared(), &racers).await;
    let start = room.start().await.remove(0);
    room.host().moves(0, &race_moves(&start, "", 40)).await;
    room.host().say("leave").await;
    room.host().until("room", |room| room["seats"][0]["left"] == true).await;
    site.advance(seconds(20));
    let left = result_of(room.host()).await;
    assert_says(&words(&racers[0], &left).await, &["Ada left while ahead", "You left, and came 1st of 2."]);
    for path in [idle, left] {
        assert_eq!(site.get(&path).await.expect(200)["winner"], Value::Null);
    }
}

#[tokio::test]
async fn a_wrong_address_is_told_what_is_wrong() {
    let site = Site::start().await;
    let racers = players(&site, ["Ada", "Bo"]).await;
    let (path, nothing) = (race(&site, shared(), &racers, &[4]).await, format!("/results/{}", racers[0].id));
    site.get(&nothing).await.refused(404, "not_found", "no result");
    site.get(&format!("{path}/games/3")).await.refused(404, "not_found", "no game in place 3");
    site.get(&format!("{path}/table/csv")).await.refused(404, "not_found", "not part of a tournament");
    site.get(&format!("/players/{}/results?limit=0", racers[0].id)).await.refused(400, "bad_request", "limit");
    let pages = ["/games/0", "/games/first", "/table", "/table/card.png", "x"].map(|rest| format!("{path}{rest}"));
    for page in pages.iter().chain([&nothing]) {
        assert_eq!(site.page(page).await.status, 404, "{page}");
    }
}
