//! A room's socket, as a phone or the projector follows it.

use std::{collections::HashMap, ops::Range};

use chrono::{DateTime, Utc};
use futures_util::{SinkExt, StreamExt};
use serde::{Deserialize, de::IgnoredAny};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;

use crate::{live::Socket, traffic::Traffic};

/// What is read of a message. Every part that a page would draw is parsed, if only to be passed over.
#[derive(Deserialize)]
struct Received<'a> {
    r#type: &'a str,
    status: Option<&'a str>,
    starts_at: Option<DateTime<Utc>>,
    seats: Option<Vec<IgnoredAny>>,
    game: Option<&'a str>,
    result: Option<&'a str>,
    standings: Option<Vec<Standing<'a>>>,
}

#[derive(Deserialize)]
struct Standing<'a> {
    #[serde(borrow)]
    player: Named<'a>,
    move_count: usize,
}

#[derive(Deserialize)]
struct Named<'a> {
    name: &'a str,
}

/// Some moves of one racer, when they first showed in the standings.
pub struct Sighting {
    pub racer: usize,
    pub moves: Range<usize>,
    pub at: Instant,
}

pub struct Screen {
    socket: Socket,
    pub seats: usize,
    pub starts_at: Option<Instant>,
    pub is_running: bool,
    pub game: Option<String>,
    /// Once `finished` has come.
    pub result: Option<String>,
    /// The move count of each racer in the latest standings.
    shown: Option<HashMap<usize, usize>>,
    pub sightings: Vec<Sighting>,
    pub traffic: Traffic,
}

impl Screen {
    pub fn new(socket: Socket) -> Self {
        Self {
            socket,
            seats: 0,
            starts_at: None,
            is_running: false,
            game: None,
            result: None,
            shown: None,
            sightings: Vec::new(),
            traffic: Traffic::default(),
        }
    }

    pub fn close(self) -> Traffic {
        self.traffic
    }

    pub async fn say(&mut self, kind: &str) {
        self.socket.send(Message::text(format!(r#"{{"type":"{kind}"}}"#))).await.unwrap();
    }

    /// Safe to cancel.
    pub async fn follow_until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            if let Message::Text(text) = self.socket.next().await.expect("the socket stays open").unwrap() {
                self.traffic.add(text.len());
                self.take(&text);
            }
        }
    }

    fn take(&mut self, text: &str) {
        let (received, at): (Received, _) = (serde_json::from_str(text).unwrap(), Instant::now());
        match received.r#type {
            "room" => {
                let ahead = received.starts_at.and_then(|start| (start - Utc::now()).to_std().ok());
                self.starts_at = self.starts_at.or(ahead.map(|ahead| at + ahead));
                (self.seats, self.is_running) = (received.seats.unwrap().len(), received.status == Some("running"));
            }
            "start" => self.game = received.game.map(String::from),
            "finished" => self.result = received.result.map(String::from),
            kind => assert_eq!(kind, "standings", "{text}"),
        }
        let Some(standings) = received.standings else { return };
        let number = |name: &str| name.trim_start_matches("Racer ").parse().unwrap();
        let now: HashMap<usize, usize> = standings.iter().map(|it| (number(it.player.name), it.move_count)).collect();
        for (&racer, &count) in &now {
            // The moves that brought a rival into a phone's view were not late: they were not for it until now.
            let before = self.shown.as_ref().map_or(Some(0), |shown| shown.get(&racer).copied());
            if let Some(before) = before.filter(|&before| before != count) {
                assert!(before < count, "a move has been taken back");
                self.sightings.push(Sighting { racer, moves: before..count, at });
            }
        }
        self.shown = Some(now);
    }
}
