//! What the leaderboards are and where a player's runs put them, worked out with no database and no clock.

mod ledger;
mod place;
mod streak;

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use ledger::{Ledger, RankedRun, Standing};
pub use place::{Place, score_band};
pub use streak::{Streak, Streaks};

use crate::daily::{Date, Period};

/// Each division has its own leaderboards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Division {
    #[default]
    People = 0,
    Bots = 1,
    Freestyle = 2,
}

impl Division {
    pub const ALL: [Self; 3] = [Self::People, Self::Bots, Self::Freestyle];

    pub const fn as_str(self) -> &'static str {
        ["people", "bots", "freestyle"][self as usize]
    }
}

impl FromStr for Division {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|division| division.as_str() == text);
        found.ok_or_else(|| format!("{text:?} is not people, bots or freestyle"))
    }
}

/// Why a run is in `freestyle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Foresight,
    Duplicate,
    Operator,
}

/// Which of a member's attempts a league ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Counts {
    #[default]
    First,
    Best,
}

/// What a leaderboard ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Day(Date),
    Period(Period),
    /// The streaks alive on one UTC date. Each date has a board, so that streaks lapse at midnight without a timer.
    Streaks(Date),
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(date) => date.fmt(f),
            Self::Period(period) => period.fmt(f),
            Self::Streaks(_) => f.write_str("streaks"),
        }
    }
}

/// One leaderboard as a stored number, the same in every release: a digit for the kind of scope, eight for its date,
/// week or month, and one for the division.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoardId(pub i64);

impl BoardId {
    const KIND: i64 = 1_000_000_000;
    pub const DAYS: RangeInclusive<Self> = Self(Self::KIND)..=Self(2 * Self::KIND - 1);
    pub const STREAKS: RangeInclusive<Self> = Self(5 * Self::KIND)..=Self(6 * Self::KIND - 1);

    pub fn new(scope: Scope, division: Division) -> Self {
        let (kind, number) = match scope {
            Scope::Day(date) => (1, date.number()),
            Scope::Period(Period::Week { year, week }) => (2, i64::from(year) * 100 + i64::from(week)),
            Scope::Period(Period::Month { year, month }) => (3, i64::from(year) * 100 + i64::from(month)),
            Scope::Period(Period::AllTime) => (4, 0),
            Scope::Streaks(date) => (5, date.number()),
        };
        Self(kind * Self::KIND + number * 10 + division as i64)
    }

    /// The board of a run's date, then those of the periods that sum it.
    pub fn of_run(date: Date, division: Division) -> [Self; 4] {
        let [week, month, ever] = [date.week(), date.month(), Period::AllTime].map(Scope::Period);
        [Scope::Day(date), week, month, ever].map(|scope| Self::new(scope, division))
    }
}
