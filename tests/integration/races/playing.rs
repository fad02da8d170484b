//! From the lobby to the rematch.

use serde_json::{Value, json};

use super::{Pair, ack, assert_refused, count_down, seated, seconds, standing};
use crate::support::{Site, column, race_game, race_moves};

#[tokio::test]
async fn two_race_to_the_end_of_the_time_while_a_third_watches() {
    let site = Site::start().await;
    let Pair { code, players, mut ada, mut bo, start } = Pair::on(&site).await;
    assert_eq!((&start["size"], &start["rules"], &start["moves"]), (&5.into(), &1.into(), &"".into()));
    let mut watcher = site.socket(&code.to_lowercase()).await;
    assert_eq!(watcher.room("running").await["you"], Value::Null);
    assert_eq!(ada.room("running").await["you"], *players[0].id);

    let moves = race_moves(&start, "", 50);
    site.advance(seconds(10));
    assert_eq!(bo.moves(0, &moves[..20]).await, ack(20));
    site.advance(seconds(10));
    assert_eq!(bo.moves(20, &moves[20..]).await, ack(50));
    assert_eq!(ada.moves(0, &moves[..3]).await, ack(3));
    let seen = watcher.until("standings", |now| standing(now, "Ada", "move_count") == 3).await;
    let mut first = json!(race_game(&start, &moves).outcome());
    (first["rank"], first["bot"], first["player"]) =
        (1.into(), false.into(), json!({"id": players[1].id, "name": "Bo"}));
    assert_eq!(seen["standings"][0], first);

    site.advance(seconds(40));
    let finished = ada.next("finished").await;
    assert_eq!((&finished["standings"], &finished["seed"]), (&seen["standings"], &start["seed"]));
    assert_eq!(column(&finished["games"], "/moves"), json!([moves, moves[..3]]));
    let early = race_game(&start, &moves[..20]).outcome().score;
    assert_eq!(finished["games"][0]["scores"], json!([[10.0, early], [20.0, first["score"]]]));
    assert_eq!(watcher.next("finished").await, finished);
    let report = site.get(&format!("/races/{code}")).await.expect(200);
    assert_eq!((&report["status"], &report["standings"]), (&"finished".into(), &seen["standings"]));

    assert_refused(&ada.moves(3, &moves[3..4]).await, "not_running", "finished", 3);
    assert_eq!(ada.moves(0, &moves[..3]).await, ack(3));
    assert_eq!(site.get("/leaderboards/all-time").await.expect(200)["total"], 0);
}

#[tokio::test]
async fn the_first_to_the_tile_ends_the_race_and_is_acknowledged_first() {
    let site = Site::start().await;
    let Pair { mut ada, mut bo, start, .. } = Pair::with(&site, &site, json!({"size": 5, "tile": 16})).await;
    let moves = race_moves(&start, "", 60);
    let needed = (1..=60).find(|&count| race_game(&start, &moves[..count]).outcome().max_tile >= 16).unwrap();
    assert_eq!(ada.moves(0, &moves[..needed - 1]).await, ack(needed - 1));
    bo.send(json!({"type": "moves", "from": 0, "moves": moves[..needed]})).await;
    assert_eq!(column(&bo.next("finished").await["standings"], "/player/name"), json!(["Bo", "Ada"]));
    assert!(bo.log.contains(&ack(needed)));
    assert_refused(&ada.moves(needed - 1, &moves[needed - 1..needed]).await, "not_running", "finished", needed - 1);
}

#[tokio::test]
async fn the_seed_does_not_exist_before_the_start() {
    let site = Site::start().await;
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    let code = ada.race(json!({"seconds": 60})).await;
    let (mut first, mut second) = (ada.socket(&code).await, bo.socket(&code).await);
    first.say("ready").await;
    second.say("ready").await;
    first.room("countdown").await;
    assert_refused(&first.moves(0, "L").await, "not_running", "not started", 0);
    let report = site.get(&format!("/races/{code}")).await.expect(200);
    assert_eq!((&report["status"], &report["standings"]), (&"countdown".into(), &json!([])));
    assert_eq!(site.database.count("races WHERE seed IS NULL").await, 1);
    assert!(first.log.iter().all(|message| message["type"] == "room" || message["type"] == "error"));
    site.advance(seconds(3));
    assert_eq!(first.next("start").await["seed"].as_str().map(str::len), Some(25));
}

#[tokio::test]
async fn a_third_is_seated_in_the_countdown_and_a_latecomer_in_the_rematch() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let code = ada.race(json!({"seconds": 5})).await;
    let (mut ada, mut bo) = (ada.socket(&code).await, site.player("Bo").await.socket(&code).await);
    ada.say("ready").await;
    bo.say("ready").await;
    ada.room("countdown").await;
    site.advance(seconds(2));
    let mut cy = site.player("Cy").await.socket(&code).await;
    assert_eq!(seated(&cy.room("countdown").await), json!(["Ada", "Bo", "Cy"]));
    site.advance(seconds(1));
    let start = cy.next("start").await;
    assert_eq!(cy.moves(0, &race_moves(&start, "", 4)).await, ack(4));

    let mut di = site.player("Di").await.socket(&code).await;
    assert_eq!(di.room("running").await["you"], Value::Null);
    assert_refused(&di.moves(0, "L").await, "forbidden", "watching", 0);
    cy.say("rematch").await;
    assert_refused(&cy.next("error").await, "bad_request", "still running", 4);
    drop(bo);
    ada.until("room", |room| room["seats"][1]["away"] == true).await;
    site.advance(seconds(6));
    cy.next("finished").await;
    cy.say("rematch").await;
    let lobby = di.until("room", |room| room["you"].is_string()).await;
    assert_eq!((seated(&lobby), &lobby["round"]), (json!(["Ada", "Cy", "Di"]), &2.into()));
    assert_eq!(column(&lobby["seats"], "/ready"), json!([false, false, false]));

    // Ada never gets ready.
    cy.say("ready").await;
    di.say("ready").await;
    di.until("room", |room| room["starts_at"].is_string() && room["status"] == "lobby").await;
    site.advance(seconds(30));
    let again = count_down(&site, &mut cy).await;
    assert!(again["seed"] != start["seed"] && again["moves"] == "");
}

#[tokio::test]
async fn the_ninth_watches_until_a_seat_is_free() {
    let site = Site::start().await;
    let maker = site.player("Maker").await;
    let code = maker.race(json!({"seconds": 60})).await;
    assert_eq!(maker.try_socket(&code, "?watch", &[]).await.unwrap().log[0]["seats"], json!([]));
    let mut sockets = Vec::new();
    for number in 1..=8 {
        sockets.push(site.player(&format!("Racer {number}")).await.socket(&code).await);
    }
    let mut ninth = maker.socket(&code).await;
    assert_eq!(ninth.next("room").await["you"], Value::Null);
    ninth.say("join").await;
    assert_refused(&ninth.next("error").await, "forbidden", "all 8 seats", 0);
    sockets[0].say("leave").await;
    sockets[0].until("room", |room| room["you"].is_null()).await;
    ninth.say("join").await;
    assert_eq!(ninth.until("room", |room| room["you"].is_string()).await["host"], *maker.id);
}

#[tokio::test]
async fn moves_are_all_or_nothing_and_a_repeat_is_harmless() {
    let site = Site::start().await;
    let Pair { mut ada, start, .. } = Pair::on(&site).await;
    let moves = race_moves(&start, "", 90);
    assert_eq!(ada.moves(0, &moves[..10]).await, ack(10));
    assert_eq!(ada.moves(2, &moves[2..5]).await, ack(10));
    assert_eq!(ada.moves(8, &moves[8..12].to_lowercase()).await, ack(12));
    assert_refused(&ada.moves(13, "L").await, "out_of_order", "12 are accepted", 12);
    assert_refused(&ada.moves(usize::MAX, "LL").await, "out_of_order", "12 are accepted", 12);
    let other = if moves.starts_with('L') { "R" } else { "L" };
    assert_refused(&ada.moves(0, other).await, "out_of_order", "move 1 is accepted", 12);
    assert_refused(&ada.moves(12, &moves[12..61]).await, "too_fast", "60 moves", 12);
    assert_refused(&ada.moves(12, "L swap(1,2)").await, "tools_not_allowed", "action 2", 12);
    assert_eq!(ada.moves(12, "LX").await["position"], 2);
    site.advance(seconds(1));
    assert_eq!(ada.moves(12, &moves[12..]).await, ack(90));

    // Long before this many, every tile is against the wall.
    site.advance(seconds(50));
    let illegal = ada.moves(90, &"L".repeat(1000)).await;
    assert_refused(&illegal, "illegal_move", "no tile can move left", 90);
    assert!(illegal["action_number"].is_u64());
}

#[tokio::test]
async fn one_visitor_races_a_bot_and_can_end_the_race() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let code = ada.race(json!({"seconds": 60})).await;
    let (mut ada, mut bo) = (ada.socket(&code).await, site.bot("Bo").await.socket(&code).await);
    assert_eq!(column(&bo.next("room").await["seats"], "/bot"), json!([false, true]));
    bo.send(json!({"type": "add_bot", "strength": "easy"})).await;
    assert_refused(&bo.next("error").await, "forbidden", "host", 0);
    bo.say("leave").await;
    bo.until("room", |room| room["you"].is_null()).await;
    for (kind, strength) in [("add_bot", "easy"), ("add_bot", "hard"), ("add_bot", "hard"), ("remove_bot", "easy")] {
        ada.send(json!({"type": kind, "strength": strength})).await;
    }
    ada.say("ready").await;
    count_down(&site, &mut ada).await;
    assert_eq!(column(&ada.room("running").await["seats"], "/strength"), json!([null, "hard"]));

    site.advance(seconds(10));
    let standings = ada.until("standings", |now| standing(now, "Comet", "move_count") == 38).await;
    assert_eq!(standing(&standings, "Comet", "bot"), true);
    ada.say("leave").await;
    assert_eq!(ada.next("finished").await["standings"], standings["standings"]);
}
