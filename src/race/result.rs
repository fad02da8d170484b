//! What is kept of a round once it has ended.

use chrono::{DateTime, Utc};

use super::{Play, RaceSettings, Racer};
use crate::{
    engine::Position,
    ids::{GameId, ResultId},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundResult {
    pub id: ResultId,
    pub settings: RaceSettings,
    pub round: u32,
    pub started_at: DateTime<Utc>,
    pub ended_at: DateTime<Utc>,
    /// It is a match in which someone played, and which the server did not spoil.
    pub rated: bool,
    /// The two of a match have the same score, and neither walked out alone.
    pub drawn: bool,
    /// In rank order.
    pub places: Vec<Place>,
    /// A tournament's table after this round, in rank order. Other rooms have none.
    pub table: Vec<Total>,
}

/// A line of a tournament's table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Total {
    pub rank: u32,
    pub racer: Racer,
    /// In millionths of a point.
    pub points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub racer: Racer,
    pub played: Played,
    /// They left or resigned while they could still move.
    pub walked_out: bool,
    /// What the place earned in a tournament, in millionths of a point.
    pub points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Played {
    /// The room took the moves: those of a shared seed, and those of the server's own bots.
    InRoom(Play),
    /// A finished sealed game has the moves and their times.
    Sealed { game: GameId, position: Position },
}

/// Millionths of a point as they are shown: to the nearest hundredth.
pub fn points(millionths: u32) -> f64 {
    f64::from((millionths + 5000) / 10_000) / 100.0
}
