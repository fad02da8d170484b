//! A simulated player of a sealed game, on its socket.

use std::{collections::VecDeque, time::Duration};

use daily2048::engine::{Board, Direction};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::json;
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;

use crate::live::{Server, Socket};

/// What is read of a message.
#[derive(Deserialize)]
struct Received<'a> {
    r#type: &'a str,
    code: Option<&'a str>,
    board: Option<Vec<Vec<u64>>>,
    spawn: Option<Spawn>,
}

#[derive(Deserialize)]
struct Spawn {
    cell: usize,
    value: u64,
}

pub struct Player {
    pub socket: Socket,
    board: Board,
    pub moves: usize,
    /// Of all the messages so far.
    pub bytes: usize,
    pub unanswered: VecDeque<(Direction, Instant)>,
}

impl Player {
    pub async fn connect(server: &Server, token: &str, game: &str) -> Self {
        let mut socket = server.socket(&format!("/games/{game}/socket"), token).await;
        let first = socket.next().await.unwrap().unwrap().into_text().unwrap();
        let board = Board::from_rows(&serde_json::from_str::<Received>(&first).unwrap().board.unwrap()).unwrap();
        Self { socket, board, moves: 0, bytes: first.len(), unanswered: VecDeque::new() }
    }

    /// Takes whatever scores most on the last board it knows, and with a tile still to come that is a guess.
    pub async fn send(&mut self, due: Instant) {
        let ways = (0..4).map(|way| Direction::ALL[(way + self.moves + self.unanswered.len()) % 4]);
        let best = ways.filter_map(|way| Some((self.board.slide(way)?.1, way))).max_by_key(|&(gain, _)| gain);
        self.press(best.map_or(Direction::Left, |(_, way)| way), due).await;
    }

    pub async fn press(&mut self, direction: Direction, due: Instant) {
        let message = format!(r#"{{"type":"move","move":"{}"}}"#, direction.letter());
        self.socket.send(Message::text(message)).await.unwrap();
        self.unanswered.push_back((direction, due));
    }

    /// The delay of the next answer, or `None` once the game has ended. Safe to cancel.
    pub async fn answer(&mut self) -> Option<Duration> {
        loop {
            let Message::Text(text) = self.socket.next().await.expect("it stays open").unwrap() else { continue };
            self.bytes += text.len();
            let received: Received = serde_json::from_str(&text).unwrap();
            if received.r#type == "finished" || received.code == Some("not_running") {
                return None;
            }
            assert_eq!(received.r#type, "dealt", "{text}");
            let (direction, due) = self.unanswered.pop_front().unwrap();
            if let Some(Spawn { cell, value }) = received.spawn {
                let (mut rows, side) = (self.board.slide(direction).unwrap().0.rows(), self.board.size().side());
                rows[cell / side][cell % side] = value;
                (self.board, self.moves) = (Board::from_rows(&rows).unwrap(), self.moves + 1);
            }
            return Some(due.elapsed());
        }
    }
}

/// Returns the token.
pub async fn register(server: &Server, name: String) -> String {
    server.post("/players", None, json!({"name": name})).await["token"].as_str().unwrap().to_owned()
}
