//! Which leaderboards there are.

use std::{fmt, ops::RangeInclusive};

use super::{Division, RankedGame, Record, RecordPeriod};
use crate::daily::{Date, Period};

/// What a leaderboard ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Day(Date),
    Period(Period),
    /// The streaks alive on one UTC date. Each date has a leaderboard, so that streaks lapse at midnight without a timer.
    Streaks(Date),
    /// Sealed games.
    Record(Record, RecordPeriod),
    /// The settled ratings on one UTC date. Each month has a leaderboard, so that idle players leave without a timer.
    Ratings(Date),
}

impl Scope {
    /// The division that is meant when none is named.
    pub fn usual_division(self) -> Division {
        if matches!(self, Self::Record(Record::Average, _)) { Division::Bots } else { Division::People }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(date) => date.fmt(f),
            Self::Period(period) => period.fmt(f),
            Self::Streaks(_) => f.write_str("streaks"),
            Self::Ratings(_) => f.write_str("ratings"),
            Self::Record(record, period) => write!(f, "{}-{period}", record.as_str()),
        }
    }
}

/// One leaderboard as a stored number, the same in every release: a digit for the record if it has one, a digit for
/// the kind of period, eight for its date, week or month, and one for the division.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LeaderboardId(pub i64);

impl LeaderboardId {
    const KIND: i64 = 1_000_000_000;
    pub const DAYS: RangeInclusive<Self> = Self(Self::KIND)..=Self(2 * Self::KIND - 1);
    pub const STREAKS: RangeInclusive<Self> = Self(5 * Self::KIND)..=Self(6 * Self::KIND - 1);
    pub const RATINGS: RangeInclusive<Self> = Self(6 * Self::KIND)..=Self(7 * Self::KIND - 1);

    pub fn new(scope: Scope, division: Division) -> Self {
        let of_period = |period| match period {
            Period::Week { year, week } => (2, i64::from(year) * 100 + i64::from(week)),
            Period::Month { year, month } => (3, i64::from(year) * 100 + i64::from(month)),
            Period::AllTime => (4, 0),
        };
        let (kind, number) = match scope {
            Scope::Day(date) | Scope::Record(_, RecordPeriod::Day(date)) => (1, date.number()),
            Scope::Period(period) | Scope::Record(_, RecordPeriod::Longer(period)) => of_period(period),
            Scope::Streaks(date) => (5, date.number()),
            Scope::Ratings(date) => (6, of_period(date.month()).1),
        };
        let record = match scope {
            Scope::Day(_) | Scope::Period(_) | Scope::Streaks(_) | Scope::Ratings(_) => 0,
            Scope::Record(Record::Score4, _) => 1,
            Scope::Record(Record::Score5, _) => 2,
            Scope::Record(Record::Fastest2048, _) => 3,
            Scope::Record(Record::Average, _) => 4,
        };
        let division = match division {
            Division::People => 0,
            Division::Bots => 1,
            Division::Freestyle => 2,
        };
        Self((record * 10 + kind) * Self::KIND + number * 10 + division)
    }

    /// Those of one record on which a game is ranked.
    pub fn of_game(game: &RankedGame, record: Record) -> [Self; 4] {
        RecordPeriod::containing(game.ended_on).map(|period| Self::new(Scope::Record(record, period), game.division))
    }

    /// The one whose average the game counts for, if any.
    pub fn of_average(game: &RankedGame) -> Option<Self> {
        let scope = Scope::Record(Record::Average, RecordPeriod::Longer(game.ended_on.month()));
        game.counts_for_average().then(|| Self::new(scope, game.division))
    }

    /// The leaderboard of a run's date, then those of the periods that sum it.
    pub fn of_run(date: Date, division: Division) -> [Self; 4] {
        let [week, month, ever] = [date.week(), date.month(), Period::AllTime].map(Scope::Period);
        [Scope::Day(date), week, month, ever].map(|scope| Self::new(scope, division))
    }
}
