//! One player's place on every leaderboard.

use std::collections::BTreeMap;

use super::{BoardId, Division, Place, Scope, Streaks};
use crate::daily::Date;

/// Moves that make an unfinished run count for a streak.
const MOVES_FOR_A_STREAK: u32 = 100;

/// What ranking needs to know of a run.
#[derive(Clone, Copy, Debug)]
pub struct RankedRun {
    pub date: Date,
    /// The UTC date of the submission.
    pub submitted_on: Date,
    pub division: Division,
    pub attempt: u32,
    pub over: bool,
    pub place: Place,
}

/// A player's row of one leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub best: Place,
    /// By first attempts alone, for the leagues that count those.
    pub first: Option<Place>,
}

/// Adding all of a player's runs to an empty ledger, in the order submitted, gives all their standings. Adding one run
/// needs only those it can change: [`BoardId::of_run`], the streak boards, and the stretches that are still alive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub standings: BTreeMap<BoardId, Standing>,
    pub streaks: Streaks,
}

impl Ledger {
    pub fn add(&mut self, player: i64, run: &RankedRun) {
        let [day, periods @ ..] = BoardId::of_run(run.date, run.division);
        let old = self.standings.get(&day).copied();
        let (old_best, old_first) = (old.map(|old| old.best), old.and_then(|old| old.first));
        let best = old_best.map_or(run.place, |old| old.min(run.place));
        let first = old_first.into_iter().chain((run.attempt == 1).then_some(run.place)).min();
        self.standings.insert(day, Standing { best, first });

        let replace = |total: Option<Place>, old: Option<Place>, new: Place| Place {
            score: total.map_or(0, |total| total.score) + new.score - old.map_or(0, |old| old.score),
            tie: total.map_or(0, |total| total.tie) + u32::from(old.is_none()),
            serial: player,
            tile: 0,
        };
        for period in periods {
            let total = self.standings.get(&period);
            let first_total = total.and_then(|total| total.first);
            let standing = Standing {
                best: replace(total.map(|total| total.best), old_best, best),
                first: first.map(|first| replace(first_total, old_first, first)).or(first_total),
            };
            self.standings.insert(period, standing);
        }

        if run.over || run.place.tie >= MOVES_FOR_A_STREAK {
            self.streaks.feed(run.date);
        }
        self.place_streak(player, run);
    }

    /// Enters the streak on the board of each date from the run's submission until it would lapse.
    fn place_streak(&mut self, player: i64, run: &RankedRun) {
        let division = if run.division == Division::Bots { Division::Bots } else { Division::People };
        let stale: Vec<_> = self.standings.range(BoardId::STREAKS).map(|(&board, _)| board).collect();
        for board in stale {
            self.standings.remove(&board);
        }
        for today in (0..).map(|days| run.submitted_on.plus(days)) {
            let days = self.streaks.on(today).current;
            if days == 0 {
                break;
            }
            let best = Place { score: days.into(), tie: 0, serial: player, tile: 0 };
            self.standings.insert(BoardId::new(Scope::Streaks(today), division), Standing { best, first: Some(best) });
        }
    }
}
