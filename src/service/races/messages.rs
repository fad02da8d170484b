//! The messages of a race's socket. docs/races.md describes each.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::view::{Game, Standing, Summary};
use crate::{
    engine::Direction,
    race::Strength,
    service::{Error, ErrorCode, RawMoves, Result},
};

/// The braces matter: serde lets unknown fields pass in a variant without them.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Incoming {
    Join {},
    Ready {},
    Leave {},
    Rematch {},
    AddBot { strength: Strength },
    RemoveBot { strength: Strength },
    Moves { from: usize, moves: RawMoves },
    Ping {},
}

impl Incoming {
    pub fn decode(text: &str) -> Result<Self> {
        // serde would also fill a variant from an array, by position.
        if !text.trim_start().starts_with('{') {
            return Err(ErrorCode::BadRequest.because("a message must be a JSON object"));
        }
        serde_json::from_str(text).map_err(|error| Error::unreadable("the message", &error))
    }
}

pub fn directions(moves: &RawMoves) -> Result<Vec<Direction>> {
    let list = moves.parse()?;
    list.directions().map_err(|number| Error::tool_in("a race", &list, number))
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outgoing<'a> {
    Room {
        #[serde(flatten)]
        room: &'a Summary,
        you: Option<Uuid>,
        server_time: DateTime<Utc>,
    },
    Start {
        seed: &'a str,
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
        standings: Vec<Standing>,
    },
    Finished {
        standings: Vec<Standing>,
        seed: &'a str,
        games: Vec<Game>,
    },
    Pong {
        server_time: DateTime<Utc>,
    },
    Error {
        code: ErrorCode,
        detail: &'a str,
        move_count: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        action_number: Option<usize>,
    },
}

impl<'a> Outgoing<'a> {
    pub fn error(error: &'a Error, move_count: usize) -> Self {
        let Error { code, ref detail, position, action_number, .. } = *error;
        Self::Error { code, detail, move_count, position, action_number }
    }

    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}
