//! Rooms in which each seat plays a sealed game.

use serde_json::{Value, json};

use super::{assert_refused, count_down, play_sealed, seconds, standing};
use crate::support::{Player, Site, Socket, column, eventually};

/// A room with so many players, P0 and up, whose round has started; and their `start` messages.
async fn started(site: &Site, terms: Value, count: usize) -> Vec<(Player, Socket, Value)> {
    let (mut seats, mut code) = (Vec::new(), None);
    for number in 0..count {
        let player = site.player(&format!("P{number}")).await;
        code = Some(match code {
            Some(code) => code,
            None => player.race(terms.clone()).await,
        });
        seats.push((player.clone(), player.socket(code.as_ref().unwrap()).await, Value::Null));
    }
    for (_, socket, _) in &mut seats {
        socket.say("ready").await;
    }
    seats[0].2 = count_down(site, &mut seats[0].1).await;
    for (_, socket, start) in &mut seats[1..] {
        *start = socket.next("start").await;
    }
    seats
}

fn game_path(start: &Value) -> String {
    format!("/games/{}", start["game"].as_str().unwrap())
}

#[tokio::test]
async fn both_begin_on_one_board_and_the_round_ends_their_games_without_ranking_them() {
    let site = Site::start().await;
    let terms = json!({"seconds": 60, "tiles": "sealed", "begin": "midgame"});
    let [(ada, mut room, start), (bo, _other, other_start)] = started(&site, terms, 2).await.try_into().ok().unwrap();
    let (one, other) = (play_sealed(&ada, &start, 0).await, play_sealed(&bo, &other_start, 0).await);
    assert!(one["start"].is_array() && one["commitment"] != other["commitment"]);
    assert_eq!([&one["board"], &other["board"], &other["start"]], [&one["start"]; 3]);
    assert_refused(&room.moves(0, "L").await, "bad_request", "your game's route", 0);
    // It is not the player's one open game of its size.
    ada.post("/games", json!({})).await.expect(201);

    let played = play_sealed(&ada, &start, 2).await;
    room.until("standings", |now| standing(now, "P0", "board") == played["board"]).await;
    site.advance(seconds(60));
    let finished = room.next("finished").await;
    assert_eq!(standing(&finished, "P0", "score"), played["score"]);
    assert!(finished["result"].is_string() && room.log.iter().all(|message| !message.to_string().contains("seed")));

    let ended = site.get(&game_path(&other_start)).await.expect(200);
    assert_eq!((&ended["ending"], &ended["finished_at"]), (&json!("time"), &ended["ends_at"]));
    let late = json!({"from": 0, "move": "L"});
    bo.post(&format!("{}/moves", game_path(&other_start)), late).await.refused(409, "not_running", "finished");
    let transcript = site.get(&format!("{}/transcript", game_path(&start))).await.expect(200);
    assert_eq!(site.post("/replay", transcript).await.expect(200)["board"], played["board"]);
    assert_eq!(site.get("/records/4x4").await.expect(200)["total"], 0);
    assert!(!ada.get("/me/export").await.text.contains("race:"));
    site.database.admin(&["check"]).await;
}

#[tokio::test]
async fn a_result_is_kept_although_everyone_has_gone_and_stays_with_the_next_lobby() {
    let site = Site::start().await;
    let seats = started(&site, json!({"seconds": 60, "tiles": "sealed"}), 2).await;
    let (ada, code) = (seats[0].0.clone(), seats[0].1.log[0]["code"].as_str().unwrap().to_owned());
    drop(seats);
    let next = site.another().await;
    site.stop().await;
    next.advance(seconds(600));
    eventually("the result is stored", async || next.database.count("results").await == 1).await;

    let mut room = ada.at(&next).socket(&code).await;
    let result = room.next("finished").await["result"].take();
    room.say("rematch").await;
    assert_eq!(room.until("room", |room| room["round"] == 2).await["result"], result);
}

#[tokio::test]
async fn the_first_to_the_tile_ends_every_game() {
    let site = Site::start().await;
    let mut seats = started(&site, json!({"tile": 8, "tiles": "sealed"}), 2).await;
    while play_sealed(&seats[1].0, &seats[1].2, 1).await["max_tile"] != 8 {}
    assert_eq!(column(&seats[0].1.next("finished").await["standings"], "/player/name"), json!(["P1", "P0"]));
    assert_eq!(site.get(&game_path(&seats[0].2)).await.expect(200)["ending"], "time");
}

#[tokio::test]
async fn a_seat_of_a_large_room_hears_of_the_leaders_and_its_neighbours_and_a_watcher_of_all() {
    let site = Site::start().await;
    let mut seats = started(&site, json!({"seconds": 60, "tiles": "sealed", "seats": 12}), 12).await;
    let standings = seats[8].1.next("standings").await;
    assert_eq!(
        (column(&standings["standings"], "/rank"), &standings["total"]),
        (json!([1, 2, 3, 7, 8, 9, 10, 11]), &json!(12))
    );
    let code = seats[0].1.log[0]["code"].as_str().unwrap().to_owned();
    assert_eq!(site.socket(&code).await.next("standings").await["standings"].as_array().unwrap().len(), 12);

    // News that had to wait still comes.
    let score = play_sealed(&seats[11].0, &seats[11].2, 12).await["score"].take();
    seats[8].1.until("standings", |now| standing(now, "P11", "score") == score).await;
}

#[tokio::test]
async fn a_brief_socket_is_told_only_its_part_of_a_tournament_unless_it_hosts() {
    let site = Site::start().await;
    let host = site.player("Host").await;
    let code = host.race(json!({"seconds": 60, "tiles": "sealed", "seats": 50, "rounds": 2})).await;
    let mut seats = vec![(host.clone(), host.socket(&code).await)];
    for number in 2..=50 {
        let player = site.player(&format!("P{number}")).await;
        seats.push((player.clone(), player.socket(&code).await));
    }
    let fifteenth = &seats[14].0;
    let room = fifteenth.try_socket(&code, "?brief", &[]).await.unwrap().next("room").await;
    let names = Vec::from_iter([15].into_iter().chain(19..=50).map(|number| format!("P{number}")));
    assert_eq!((column(&room["seats"], "/player/name"), &room["seat_count"]), (json!(names), &json!(50)));
    assert_eq!(column(&room["table"], "/rank"), json!(Vec::from_iter((1..=10).chain(13..=17))));

    let lengths = |room: &Value| ["seats", "table"].map(|list| room[list].as_array().unwrap().len());
    let mut watcher = site.try_socket(&code, "?brief&watch", &[]).await.unwrap();
    assert_eq!(lengths(&watcher.next("room").await), [32, 10]);
    for (player, query) in [(fifteenth, ""), (fifteenth, "?watch"), (&host, "?brief")] {
        let room = player.try_socket(&code, query, &[]).await.unwrap().next("room").await;
        assert_eq!(lengths(&room), [50; 2], "{query}");
    }

    let mut phone = fifteenth.try_socket(&code, "?brief", &[]).await.unwrap();
    let mut desk = host.try_socket(&code, "?brief&watch", &[]).await.unwrap();
    desk.say("start_now").await;
    count_down(&site, &mut phone).await;
    assert_eq!(column(&phone.room("running").await["seats"], "/player/name"), json!(["P15"]));
    assert_eq!(column(&watcher.next("standings").await["standings"], "/rank"), json!(Vec::from_iter(1..=8)));

    // That someone whom the phone does not list has left is no news to it.
    seats[39].1.say("leave").await;
    desk.until("room", |room| room["seats"][39]["left"] == true).await;
    // A request of its own lets through whatever the pace was holding back.
    phone.say("ready").await;
    phone.catch_up().await;
    site.advance(seconds(60));
    assert_eq!(phone.next("room").await["status"], "finished");
}

#[tokio::test]
async fn terms_that_do_not_fit_are_named() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    for (terms, cause) in [
        (json!({"seconds": 60, "seats": 9}), "sealed"),
        (json!({"seconds": 60, "seats": 1}), "2 to 200"),
        (json!({"seconds": 60, "seats": 201, "tiles": "sealed"}), "2 to 200"),
        (json!({"seconds": 60, "rounds": 0}), "1 to 10"),
        (json!({"seconds": 60, "rounds": 11}), "1 to 10"),
        (json!({"seconds": 60, "begin": "midgame"}), "sealed 4×4"),
        (json!({"seconds": 60, "begin": "midgame", "tiles": "sealed", "size": 5}), "sealed 4×4"),
        (json!({"tile": 2048, "begin": "midgame", "tiles": "sealed"}), "for a time"),
        (json!({"seconds": 60, "starts_at": "2026-12-16T11:59:00Z"}), "past"),
        (json!({"seconds": 60, "starts_at": "2062-12-16T12:00:00Z"}), "a year"),
        (json!({"seconds": 60, "starts_at": "tomorrow"}), "starts_at"),
    ] {
        ada.post("/races", terms).await.refused(400, "bad_request", cause);
    }
}
