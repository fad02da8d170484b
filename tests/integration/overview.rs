//! A day at a glance.

use chrono::TimeDelta;
use serde_json::{Value, json};

use crate::support::{Client, Player, Site, TODAY, games, race_moves};

async fn overview(client: &Client) -> Value {
    client.get(&format!("/daily/{TODAY}/overview")).await.expect(200)
}

#[tokio::test]
async fn it_names_the_leader_and_only_the_callers_own_place() {
    let site = Site::start().await;
    assert_eq!(overview(&site).await, json!({"total": 0, "leader": null, "own": null, "streak": 0, "playing": 0}));
    let (ada, bo, bot) = (site.player("Ada").await, site.player("Bo").await, site.bot("Tin").await);
    for (player, moves) in [(&ada, 40), (&bo, 100), (&bot, 20)] {
        player.submit(TODAY, &games::daily(TODAY, 1, moves)).await.expect(201);
    }
    let seen = overview(&site).await;
    assert_eq!((&seen["total"], &seen["leader"]["player"]["name"]), (&json!(2), &json!("Bo")));
    assert!(seen["own"].is_null());
    for (player, expected) in
        [(&ada, json!(["people", 2, 2, 0])), (&bo, json!(["people", 1, 2, 1])), (&bot, json!(["bots", 1, 1, 0]))]
    {
        let seen = overview(player).await;
        assert_eq!(
            json!([seen["own"]["division"], seen["own"]["rank"], seen["own"]["total"], seen["streak"]]),
            expected
        );
    }
}

/// Starts a sealed game and makes one move in it.
async fn make_a_move(player: &Player, size: u32) {
    let game = player.post("/games", json!({"size": size})).await.expect(201);
    let path = format!("/games/{}/moves", game["id"].as_str().unwrap());
    for direction in ["L", "R", "U"] {
        if player.post(&path, json!({"from": 0, "move": direction})).await.status == 200 {
            return;
        }
    }
    panic!("no move was legal");
}

#[tokio::test]
async fn each_person_in_a_game_or_a_race_counts_once_and_only_while_playing() {
    let site = Site::start().await;
    let playing_after = async |seconds| {
        site.advance(TimeDelta::seconds(seconds));
        overview(&site).await["playing"].clone()
    };
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    bo.post("/games", json!({})).await.expect(201);
    make_a_move(&site.bot("Tin").await, 4).await;
    assert_eq!(playing_after(0).await, 0);
    for size in [4, 5] {
        make_a_move(&ada, size).await;
    }
    assert_eq!(playing_after(0).await, 0, "the count is kept for a while");
    assert_eq!(playing_after(10).await, 1);

    let code = ada.race(json!({"seconds": 60})).await;
    let mut sockets = [ada.socket(&code).await, bo.socket(&code).await];
    for socket in &mut sockets {
        socket.say("ready").await;
    }
    sockets[0].room("countdown").await;
    site.advance(TimeDelta::seconds(3));
    for socket in &mut sockets {
        let start = socket.next("start").await;
        assert_eq!(socket.moves(0, &race_moves(&start, "", 1)).await["type"], "ack");
    }
    assert_eq!(playing_after(10).await, 2);
    site.advance(TimeDelta::seconds(60));
    sockets[0].next("finished").await;
    assert_eq!(playing_after(0).await, 1);
    assert_eq!(playing_after(120).await, 0);
}
