//! Glicko-2 ratings, in which each match is a rating period of its own.

use chrono::{DateTime, TimeDelta, Utc};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::ids::ResultId;

const NEWCOMER: Glicko2Rating = Glicko2Rating::new();
/// A rating settles when its deviation first falls to this, which takes about ten matches against equals.
const SETTLED_DEVIATION: f64 = 110.0;
/// It also settles after this many matches, since one who beats all comers learns little from any of them.
const SETTLED_GAMES: u32 = 30;
/// What an idle day adds to the square of the deviation. From 60, it reaches 110 in three months.
const VARIANCE_A_DAY: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: u32,
    pub settled: bool,
    /// When the last match ended.
    pub played_at: Option<DateTime<Utc>>,
}

impl Default for Rating {
    fn default() -> Self {
        let Glicko2Rating { rating: value, deviation, volatility } = NEWCOMER;
        Self { value, deviation, volatility, games: 0, settled: false, played_at: None }
    }
}

/// One player's side of a match: with their rating before it, all that decides their rating after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encounter {
    pub ended_at: DateTime<Utc>,
    pub rival_value: f64,
    pub rival_deviation: f64,
    pub outcome: Outcomes,
    /// From 0 to 1; see [`Meetings::weight`].
    pub weight: f64,
    /// The player's own game has been set apart, so it gains nothing.
    pub forfeited: bool,
    /// The rival's game has been set apart, or the rival banned, so it costs nothing.
    pub refunded: bool,
}

/// A match in a player's history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatedMatch {
    pub result: ResultId,
    pub encounter: Encounter,
    /// The values as they were at the time.
    pub before: f64,
    pub after: f64,
    /// After the match, with every refund and forfeit since then taken into account.
    pub rating: Rating,
}

impl Rating {
    /// One that no match changes.
    pub(super) fn fixed(value: f64, deviation: f64) -> Self {
        Self { value, deviation, settled: true, ..Self::default() }
    }

    pub fn is_provisional(&self) -> bool {
        !self.settled
    }

    /// With the deviation that the whole days since the last match have added.
    pub fn at(self, now: DateTime<Utc>) -> Self {
        let days = self.played_at.map_or(0, |then| (now - then).num_days().max(0));
        let deviation = self.deviation.hypot((VARIANCE_A_DAY * days as f64).sqrt());
        Self { deviation: deviation.min(NEWCOMER.deviation), ..self }
    }

    pub fn after(self, encounter: &Encounter) -> Self {
        let Self { value, deviation, volatility, games, settled, .. } = self.at(encounter.ended_at);
        let own = Glicko2Rating { rating: value, deviation, volatility };
        let rival = Glicko2Rating { rating: encounter.rival_value, deviation: encounter.rival_deviation, ..NEWCOMER };
        let (full, _) = glicko2(&own, &rival, &encounter.outcome, &Glicko2Config::new());
        let weighted = |from: f64, to: f64| from + encounter.weight * (to - from);
        let (gain, deviation) = (weighted(0.0, full.rating - value), weighted(deviation, full.deviation));
        let counts = if gain > 0.0 { !encounter.forfeited } else { !encounter.refunded };
        Self {
            value: if counts { value + gain } else { value },
            deviation,
            volatility: weighted(volatility, full.volatility),
            games: games + 1,
            settled: settled || deviation <= SETTLED_DEVIATION || games + 1 >= SETTLED_GAMES,
            played_at: Some(encounter.ended_at),
        }
    }
}

/// A player's latest matches against one rival.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meetings {
    /// Wins less losses.
    pub lead: i64,
    pub with_house_bot: bool,
}

impl Meetings {
    /// A match counts if it ended within this time, and is among this many latest of the player's.
    pub const WITHIN: TimeDelta = TimeDelta::days(7);
    pub const AMONG: u32 = 100;

    /// A win counts for less the further its winner is already ahead, and so does the loss that goes with it. Against a
    /// house bot it falls slowly and never below half: there may be nobody else to play.
    pub fn weight(self, outcome: Outcomes) -> f64 {
        let ahead = match outcome {
            Outcomes::WIN => self.lead.max(0) as f64,
            Outcomes::LOSS => (-self.lead).max(0) as f64,
            Outcomes::DRAW => 0.0,
        };
        if self.with_house_bot { (1.0 + ahead / 8.0).recip().max(0.5) } else { (1.0 + ahead).recip() }
    }
}
