//! One player's row on every leaderboard.

use std::collections::BTreeMap;

use super::{Average, Division, LeaderboardId, RankedGame, Scope, SortKey, Streaks};
use crate::{
    daily::Date,
    engine::{Outcome, Size},
    ids::{PlayerSerial, RunSerial},
};

/// Moves that make an unfinished run count for a streak.
const MOVES_FOR_A_STREAK: u32 = 100;
/// A rating stays on the leaderboard until the end of the month in which this many days have passed since its last match.
const DAYS_FOR_A_RATING: i64 = 60;

fn feeds_streak(outcome: &Outcome) -> bool {
    outcome.over || outcome.move_count >= MOVES_FOR_A_STREAK
}

/// What ranking needs to know of a run.
#[derive(Clone, Copy, Debug)]
pub struct RankedRun {
    pub date: Date,
    /// The UTC date of the submission.
    pub submitted_on: Date,
    pub division: Division,
    pub attempt: u32,
    pub serial: RunSerial,
    pub outcome: Outcome,
}

/// What ranking needs to know of a settled rating.
#[derive(Clone, Copy, Debug)]
pub struct RankedRating {
    pub division: Division,
    pub value: f64,
    pub games: u64,
    /// The UTC date of the last match.
    pub played_on: Date,
}

/// A player's row of one leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub best: SortKey,
    /// By first attempts alone, for the leagues that count those.
    pub first: Option<SortKey>,
}

/// Adding all of a player's runs to an empty ledger, in the order submitted, gives all their standings. Adding one run
/// needs only those it can change: [`LeaderboardId::of_run`], the streak leaderboards, and the stretches that are still alive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub standings: BTreeMap<LeaderboardId, Standing>,
    pub streaks: Streaks,
    /// Also of months with too few games to be ranked.
    pub averages: BTreeMap<LeaderboardId, Average>,
    /// The highest tile of the sealed 4×4 games in `people`.
    pub sealed_tile: Option<u64>,
}

impl Ledger {
    pub fn add(&mut self, player: PlayerSerial, run: &RankedRun) {
        let [day, periods @ ..] = LeaderboardId::of_run(run.date, run.division);
        let (key, old) = (SortKey::of_run(run.serial, &run.outcome), self.standings.get(&day).copied());
        let (old_best, old_first) = (old.map(|old| old.best), old.and_then(|old| old.first));
        let best = old_best.map_or(key, |old| old.min(key));
        let first = old_first.into_iter().chain((run.attempt == 1).then_some(key)).min();
        self.standings.insert(day, Standing { best, first });

        let replace = |total: Option<SortKey>, old: Option<SortKey>, new: SortKey| SortKey {
            score: total.map_or(0, |total| total.score) + new.score - old.map_or(0, |old| old.score),
            tie: total.map_or(0, |total| total.tie) + u32::from(old.is_none()),
            serial: player.0,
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

        if feeds_streak(&run.outcome) {
            self.streaks.feed(run.date);
        }
        self.rank_streak(player, run);
    }

    /// Games may be added in any order. A league ranks the best game, whichever attempts of the daily it counts.
    pub fn add_game(&mut self, player: PlayerSerial, game: &RankedGame) {
        for (record, key) in game.keys() {
            for id in LeaderboardId::of_game(game, record) {
                let best = self.standings.get(&id).map_or(key, |old| old.best.min(key));
                self.standings.insert(id, Standing { best, first: Some(best) });
            }
        }
        if game.division == Division::People && game.position.board.size() == Size::Four {
            self.sealed_tile = self.sealed_tile.max(Some(game.position.board.max_tile()));
        }
        if let Some(id) = LeaderboardId::of_average(game) {
            let average = self.averages.entry(id).or_default();
            average.add(game.position.score);
            self.standings.extend(average.key(player).map(|best| (id, Standing { best, first: Some(best) })));
        }
    }

    pub fn add_rating(&mut self, player: PlayerSerial, rating: &RankedRating) {
        let best = SortKey::of_average(rating.value, rating.games, player);
        for days in 0..=DAYS_FOR_A_RATING {
            let id = LeaderboardId::new(Scope::Ratings(rating.played_on.plus(days)), rating.division);
            self.standings.insert(id, Standing { best, first: Some(best) });
        }
    }

    /// Enters the streak on the leaderboard of each date from the run's submission until it would lapse.
    fn rank_streak(&mut self, player: PlayerSerial, run: &RankedRun) {
        let division = if run.division == Division::Bots { Division::Bots } else { Division::People };
        let stale: Vec<_> = self.standings.range(LeaderboardId::STREAKS).map(|(&id, _)| id).collect();
        for id in stale {
            self.standings.remove(&id);
        }
        for today in (0..).map(|days| run.submitted_on.plus(days)) {
            let days = self.streaks.on(today).current;
            if days == 0 {
                break;
            }
            let best = SortKey { score: days.into(), tie: 0, serial: player.0, tile: 0 };
            self.standings
                .insert(LeaderboardId::new(Scope::Streaks(today), division), Standing { best, first: Some(best) });
        }
    }
}
