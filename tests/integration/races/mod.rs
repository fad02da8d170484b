//! Races. The tiles are random, so the races that need long games are on 5×5, where none ends early.

mod crashes;
mod guards;
mod lasting;
mod matches;
mod pages;
mod playing;
mod postgres;
mod ratings;
mod sealed;
mod seats;
mod tournaments;

use chrono::TimeDelta;
use daily2048::engine::{Board, Direction};
use serde_json::{Value, json};

use crate::support::{Client, Player, Site, Socket, column};

/// Ada and Bo in a race that has just started.
struct Pair {
    code: String,
    players: [Player; 2],
    ada: Socket,
    bo: Socket,
    start: Value,
}

impl Pair {
    async fn on(site: &Site) -> Self {
        Self::with(site, site, json!({"size": 5, "seconds": 60})).await
    }

    /// Bo connects to `other`.
    async fn with(site: &Site, other: &Site, terms: Value) -> Self {
        let players = [site.player("Ada").await, other.player("Bo").await];
        let code = players[0].race(terms).await;
        let (mut ada, mut bo) = (players[0].socket(&code).await, players[1].socket(&code).await);
        ada.say("ready").await;
        bo.say("ready").await;
        let start = count_down(site, &mut ada).await;
        assert_eq!(bo.next("start").await, start);
        Self { code, players, ada, bo, start }
    }
}

/// Waits for the countdown, lets it run out, and returns the `start`.
async fn count_down(site: &Site, socket: &mut Socket) -> Value {
    socket.room("countdown").await;
    site.advance(seconds(3));
    socket.next("start").await
}

/// Makes up to so many moves in the sealed game of a `start` message, and returns how it then stands.
async fn play_sealed(player: &Client, start: &Value, moves: usize) -> Value {
    let path = format!("/games/{}", start["game"].as_str().unwrap());
    let mut game = player.get(&path).await.expect(200);
    for _ in 0..moves {
        let board = Board::from_rows(&serde_json::from_value::<Vec<Vec<u64>>>(game["board"].clone()).unwrap()).unwrap();
        let slides = Direction::ALL.into_iter().filter_map(|way| Some((way, board.slide(way)?)));
        let Some((way, _)) = slides.max_by_key(|(_, (_, points))| *points) else { break };
        let next = json!({"from": game["move_count"], "move": way.letter()});
        game = player.post(&format!("{path}/moves"), next).await.expect(200);
    }
    game
}

fn seconds(count: i64) -> TimeDelta {
    TimeDelta::seconds(count)
}

fn ack(move_count: usize) -> Value {
    json!({"type": "ack", "move_count": move_count})
}

/// One field of a named racer's standing, or null.
fn standing(message: &Value, name: &str, field: &str) -> Value {
    let standings = message["standings"].as_array().unwrap();
    standings.iter().find(|standing| standing["player"]["name"] == name).map_or(Value::Null, |s| s[field].clone())
}

fn seated(room: &Value) -> Value {
    column(&room["seats"], "/player/name")
}

#[track_caller]
fn assert_refused(error: &Value, code: &str, cause: &str, move_count: usize) {
    assert_eq!(
        (&error["type"], &error["code"], &error["move_count"]),
        (&"error".into(), &code.into(), &move_count.into())
    );
    assert!(error["detail"].as_str().unwrap().contains(cause), "{error} does not name {cause:?}");
}
