//! The leaderboards of sealed games.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_json::Number;
use utoipa::ToSchema;
use uuid::Uuid;

use super::PlayerRef;
use crate::ranking::{Achieved, Entry, LeaderboardPage};

/// Consecutive rows of a record's leaderboard.
#[derive(Serialize, ToSchema)]
pub struct Records {
    /// Players on the whole leaderboard.
    total: u64,
    offset: u64,
    entries: Vec<RecordEntry>,
}

impl From<&LeaderboardPage> for Records {
    fn from(page: &LeaderboardPage) -> Self {
        Self {
            total: page.total,
            offset: page.offset,
            entries: page.entries.iter().filter_map(RecordEntry::of).collect(),
        }
    }
}

/// An average has `games` and `margin`. Any other record has the fields of its game.
#[derive(Serialize, ToSchema)]
pub struct RecordEntry {
    rank: u64,
    player: PlayerRef,
    /// The game's, or the mean.
    #[schema(value_type = f64)]
    score: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    game_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_tile: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_count: Option<u32>,
    /// The time to 2048 in `fastest-2048`, and else the whole game's.
    #[serde(skip_serializing_if = "Option::is_none")]
    milliseconds: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finished_at: Option<DateTime<Utc>>,
    /// Whether a moderator has looked at the game and approved it.
    #[serde(skip_serializing_if = "Option::is_none")]
    checked: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u64>,
    /// Half the width of the mean's 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<f64>,
}

impl RecordEntry {
    /// `None` for an entry of any other leaderboard.
    pub fn of(entry: &Entry) -> Option<Self> {
        let scoring = |score| Self {
            rank: entry.rank,
            player: entry.player.clone().into(),
            score,
            game_id: None,
            max_tile: None,
            move_count: None,
            milliseconds: None,
            finished_at: None,
            checked: None,
            games: None,
            margin: None,
        };
        match entry.achieved {
            Achieved::Game { id, score, max_tile, move_count, milliseconds, finished_at, checked } => Some(Self {
                game_id: Some(id.0),
                max_tile: Some(max_tile),
                move_count: Some(move_count),
                milliseconds: Some(milliseconds),
                finished_at: Some(finished_at),
                checked: Some(checked),
                ..scoring(score.into())
            }),
            Achieved::Average(average) => Some(Self {
                games: Some(average.games),
                margin: Some(average.margin()),
                ..scoring(Number::from_f64(average.mean())?)
            }),
            Achieved::Run { .. } | Achieved::Sum { .. } | Achieved::Streak { .. } | Achieved::Rating { .. } => None,
        }
    }
}
