//! Leaderboards and leagues.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{PlayerRef, Rating};
use crate::{
    daily::Date,
    player::Code,
    ranking::{self, Achieved, Counts, LeaderboardPage, Membership, Scope},
};

/// Consecutive rows of a leaderboard.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Leaderboard {
    /// On a day's leaderboard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// Players on the whole leaderboard.
    pub total: u64,
    pub offset: u64,
    pub entries: Vec<Entry>,
}

impl From<&LeaderboardPage> for Leaderboard {
    fn from(page: &LeaderboardPage) -> Self {
        let date = if let Scope::Day(date) = page.scope { Some(date) } else { None };
        Self { date, total: page.total, offset: page.offset, entries: page.entries.iter().map(Entry::from).collect() }
    }
}

/// A day's entry has the run's fields. A period's has `score` and `days`, a streak's `days` alone, and a rating's
/// `rating`.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Entry {
    pub rank: u64,
    pub player: PlayerRef,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tile: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submitted_at: Option<DateTime<Utc>>,
    /// On a day's leaderboard: the highest tile of the player's finished sealed 4×4 games in `people`, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u64>)]
    pub sealed_tile: Option<Option<u64>>,
    /// As the player's last match left it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
}

impl From<&ranking::Entry> for Entry {
    fn from(entry: &ranking::Entry) -> Self {
        let named = Self { rank: entry.rank, player: entry.player.clone().into(), ..Self::default() };
        match entry.achieved {
            Achieved::Run { id, score, max_tile, move_count, attempt, submitted_at, sealed_tile } => Self {
                score: Some(score),
                run_id: Some(id.0),
                max_tile: Some(max_tile),
                move_count: Some(move_count),
                attempt: Some(attempt),
                submitted_at: Some(submitted_at),
                sealed_tile: Some(sealed_tile),
                ..named
            },
            Achieved::Sum { score, days } => Self { score: Some(score), days: Some(days), ..named },
            Achieved::Streak { days } => Self { days: Some(days), ..named },
            Achieved::Rating { value, deviation, games } => {
                Self { rating: Some(Rating { value, deviation, games, provisional: false }), ..named }
            }
            // Records have entries of their own.
            Achieved::Game { .. } | Achieved::Average(_) => named,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Rank {
    pub rank: u64,
    /// Players on the leaderboard.
    pub total: u64,
}

/// How a day's best runs are spread.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DayStats {
    pub date: Date,
    pub total: u64,
    /// From the lowest score's band to the highest's, with none left out.
    pub histogram: Vec<Band>,
    /// From the lowest top tile to the highest.
    pub tiles: Vec<TileShare>,
}

impl DayStats {
    pub fn new(date: Date, stats: &ranking::DayStats) -> Self {
        Self {
            date,
            total: stats.total(),
            histogram: stats
                .histogram()
                .map(|(band, players)| Band { from: band.start, to: band.end, players })
                .collect(),
            tiles: stats.tiles().map(|(tile, players)| TileShare { tile, players }).collect(),
        }
    }
}

/// The players whose score is at least `from` and less than `to`.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Band {
    pub from: u64,
    pub to: u64,
    pub players: u64,
}

/// The players who reached a tile or a higher one.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct TileShare {
    pub tile: u64,
    pub players: u64,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct League {
    pub code: Code,
    pub name: String,
    pub counts: Counts,
    /// In the order they joined. The first runs the league.
    pub members: Vec<PlayerRef>,
}

impl From<ranking::League> for League {
    fn from(ranking::League { code, name, counts, members, .. }: ranking::League) -> Self {
        Self { code, name, counts, members: members.into_iter().map(PlayerRef::from).collect() }
    }
}

/// A league that a player belongs to.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LeagueSummary {
    pub code: String,
    pub name: String,
    pub counts: Counts,
    pub member_count: u64,
    pub joined_at: DateTime<Utc>,
}

impl From<Membership> for LeagueSummary {
    fn from(Membership { code, name, counts, member_count, joined_at }: Membership) -> Self {
        Self { code: code.to_string(), name, counts, member_count, joined_at }
    }
}
