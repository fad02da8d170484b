//! Pages of leaderboards: which rows to read, and what they hold.

use chrono::{DateTime, Utc};

use super::{Average, Division, LeaderboardId, League, Scope, SortKey};
use crate::{
    ids::{GameId, PlayerId, RunId},
    player::PlayerRef,
};

/// Which rows of which leaderboard to read.
#[derive(Clone, Debug)]
pub struct Selection {
    pub scope: Scope,
    pub division: Division,
    pub league: Option<League>,
    pub start: PageStart,
    pub limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageStart {
    Offset(u64),
    /// With this player as near the middle as a full page allows.
    Around(PlayerId),
}

impl Selection {
    pub fn leaderboard(&self) -> LeaderboardId {
        LeaderboardId::new(self.scope, self.division)
    }

    pub fn offset_around(&self, rank: u64, total: u64) -> u64 {
        let limit = u64::from(self.limit);
        (rank - 1).saturating_sub(limit / 2).min(total.saturating_sub(limit))
    }
}

/// Consecutive rows of a leaderboard.
#[derive(Clone, Debug)]
pub struct LeaderboardPage {
    pub scope: Scope,
    /// Players on the whole leaderboard.
    pub total: u64,
    pub offset: u64,
    pub entries: Vec<Entry>,
    /// The database's version when the page was read.
    pub version: i64,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub rank: u64,
    pub player: PlayerRef,
    pub key: SortKey,
    pub achieved: Achieved,
}

/// What a player is ranked for, which depends on the leaderboard's scope.
#[derive(Clone, Copy, Debug)]
pub enum Achieved {
    Run {
        id: RunId,
        score: u64,
        max_tile: u64,
        move_count: u32,
        attempt: u32,
        submitted_at: DateTime<Utc>,
        /// The player's, from another game.
        sealed_tile: Option<u64>,
    },
    Sum {
        score: u64,
        days: u64,
    },
    Streak {
        days: u64,
    },
    /// `milliseconds` is the time to 2048 where that is ranked, and else the whole game's.
    Game {
        id: GameId,
        score: u64,
        max_tile: u64,
        move_count: u32,
        milliseconds: u64,
        finished_at: DateTime<Utc>,
        /// A moderator has approved it.
        checked: bool,
    },
    Average(Average),
    /// In whole points, as the last match left it.
    Rating {
        value: i32,
        deviation: u32,
        games: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Rank {
    pub rank: u64,
    /// Players on the leaderboard.
    pub total: u64,
}
