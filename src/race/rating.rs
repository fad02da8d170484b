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

impl Encounter {
    pub fn new(ended_at: DateTime<Utc>, rival: Rating, outcome: Outcomes, weight: f64) -> Self {
        let Rating { value: rival_value, deviation: rival_deviation, .. } = rival.at(ended_at);
        Self { ended_at, rival_value, rival_deviation, outcome, weight, forfeited: false, refunded: false }
    }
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

#[cfg(test)]
mod tests {
    use Outcomes::{DRAW, LOSS, WIN};

    use super::*;

    const START: DateTime<Utc> = DateTime::UNIX_EPOCH;

    fn against(value: f64, outcome: Outcomes) -> Encounter {
        Encounter::new(START, Rating::fixed(value, 50.0), outcome, 1.0)
    }

    fn figures(rating: Rating) -> (f64, f64) {
        (rating.value.round(), rating.deviation.round())
    }

    #[test]
    fn two_newcomers_move_as_glicko_2_has_it() {
        let after = |outcome| Rating::default().after(&Encounter::new(START, Rating::default(), outcome, 1.0));
        assert_eq!([WIN, DRAW, LOSS].map(after).map(figures), [(1662.0, 290.0), (1500.0, 290.0), (1338.0, 290.0)]);
    }

    #[test]
    fn a_rating_settles_among_equals_and_also_for_one_who_always_wins() {
        let matches_to_settle = |outcome: fn(u32) -> Outcomes| {
            let mut rating = Rating::default();
            while rating.is_provisional() {
                rating = rating.after(&against(1500.0, outcome(rating.games)));
            }
            rating.games
        };
        assert_eq!(matches_to_settle(|games| if games % 2 == 0 { WIN } else { LOSS }), 10);
        assert_eq!(matches_to_settle(|_| WIN), SETTLED_GAMES);
    }

    #[test]
    fn idle_days_widen_the_deviation_and_the_next_step() {
        let rating = Rating { played_at: Some(START), ..Rating::fixed(1500.0, 60.0) };
        let later = [-1, 0, 90, 10_000].map(|days| START + TimeDelta::days(days));
        assert_eq!(later.map(|now| rating.at(now).deviation.round()), [60.0, 60.0, 112.0, 350.0]);
        let [_, soon, returning, _] =
            later.map(|ended_at| rating.after(&Encounter { ended_at, ..against(1500.0, WIN) }));
        assert_eq!([soon.value.round(), returning.value.round()], [1510.0, 1533.0]);
        assert!(!returning.is_provisional());
    }

    #[test]
    fn only_a_result_that_widens_a_lead_counts_for_less() {
        let weights = |lead, with_house_bot| [WIN, DRAW, LOSS].map(|end| Meetings { lead, with_house_bot }.weight(end));
        assert_eq!([0, 1, -3].map(|lead| weights(lead, false)), [[1.0; 3], [0.5, 1.0, 1.0], [1.0, 1.0, 0.25]]);
        assert_eq!([2, 100].map(|lead| weights(lead, true)[0]), [0.8, 0.5]);
        let gain = |weight| Rating::default().after(&Encounter { weight, ..against(1500.0, WIN) }).value - 1500.0;
        assert!((gain(1.0) - 4.0 * gain(0.25)).abs() < 1e-9);
    }

    #[test]
    fn a_game_that_is_set_apart_gains_nothing_and_costs_its_rival_nothing() {
        let steps = |forfeited, refunded| {
            let after =
                |outcome| Rating::default().after(&Encounter { forfeited, refunded, ..against(1500.0, outcome) });
            [WIN, LOSS].map(|outcome| after(outcome).value.round() - 1500.0)
        };
        assert_eq!(
            [steps(true, false), steps(false, true), steps(true, true)],
            [[0.0, -175.0], [175.0, 0.0], [0.0; 2]]
        );
    }

    #[test]
    fn less_than_a_point_of_a_match_is_left_after_two_hundred_more() {
        let outcomes = || [WIN, LOSS].into_iter().cycle().take(200);
        let [low, high] = [1500.0, 1520.0].map(|value| {
            outcomes().fold(Rating::fixed(value, 60.0), |rating, outcome| rating.after(&against(1500.0, outcome))).value
        });
        assert!((high - low).abs() < 1.0);
    }
}
