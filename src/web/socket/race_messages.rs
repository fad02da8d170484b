//! The messages of a race's socket. docs/bots/races.md describes each.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    ids::{GameId, PlayerId, ResultId},
    race::Strength,
    service::RawMoves,
    web::wire::{RaceGame, RaceRoom, RaceStanding},
};

/// As `parse_message` reads it.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Incoming {
    Join {},
    Ready {},
    Leave {},
    Rematch {},
    AddBot { strength: Strength },
    RemoveBot { strength: Strength },
    Remove { player: PlayerId },
    StartNow {},
    Pause {},
    Resume {},
    Moves { from: usize, moves: RawMoves },
    Ping {},
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outgoing<'a> {
    Room {
        #[serde(flatten)]
        room: RaceRoom,
        you: Option<Uuid>,
        server_time: DateTime<Utc>,
    },
    Start {
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<&'a str>,
        /// In a sealed room, for a seat.
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<GameId>,
        size: usize,
        rules: u32,
        moves: String,
    },
    Ack {
        move_count: usize,
    },
    /// Moves of this seat that came by another socket.
    Played {
        from: usize,
        moves: String,
    },
    Standings {
        standings: Vec<RaceStanding>,
        total: usize,
    },
    Finished {
        standings: Vec<RaceStanding>,
        total: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<&'a str>,
        result: Option<ResultId>,
        rated: bool,
        drawn: bool,
        games: Vec<RaceGame>,
    },
}
