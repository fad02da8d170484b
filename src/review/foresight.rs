//! Screening for foresight, by betting.
//!
//! Before each spawn, every bettor values the spawns that could come and bets that the real one will be kind. Each bet
//! is fair under the true odds and uses only what was known before the spawn. So for a player who cannot see the spawn,
//! however well they play, the bettors' mean wealth is a martingale, and by Ville's inequality it ever reaches 10⁶ with
//! probability at most 10⁻⁶.

use super::{
    analysis::{Turn, turns},
    spread::Spread,
};
use crate::{
    engine::{Action, Direction, Seed, Size},
    solver::{Searcher, Solver},
};

/// The version of the method, stored with each verdict.
pub const METHOD: u32 = 1;
/// The evidence from which a run counts as played with foresight.
pub const THRESHOLD: f64 = 6.0;
/// A player may know this many moves' tiles by heart from an earlier attempt.
const KNOWN_BY_HEART: usize = 200;
const STAKES: usize = 6;

/// The base-10 logarithm of the peak evidence in a legal list. It stops rising once it passes [`THRESHOLD`].
pub fn screen(seed: &Seed, size: Size, moves: &[Direction]) -> f64 {
    if moves.len() <= KNOWN_BY_HEART {
        return 0.0;
    }
    let list = moves.iter().copied().map(Action::Move).collect();
    turns(seed, size, &list, 0..moves.len()).map_or(0.0, |(_, turns)| evidence(&turns))
}

/// As [`screen`], for all the turns of a game.
pub fn evidence(turns: &[Turn]) -> f64 {
    let Some(first) = turns.first() else { return 0.0 };
    let size = first.board.size();
    let judge = |solver| Searcher::new(size, Some(solver), Some(1)).ok();
    let mut judges: Vec<_> = [Solver::Expectimax, Solver::Network].into_iter().filter_map(judge).collect();
    let (mut wealth, mut peak) = (vec![[1.0; STAKES]; judges.len()], 1.0f64);
    for turn in turns.iter().skip(KNOWN_BY_HEART) {
        for (judge, wealth) in judges.iter_mut().zip(&mut wealth) {
            let spawns = judge.spawns(&turn.board, turn.played, 1);
            let spread = Spread::of(spawns.iter().map(|&(_, odds, value)| (odds, value)));
            let (mut fair, mut dealt) = ([0.0; STAKES], [1.0; STAKES]);
            for &(spawn, odds, value) in &spawns {
                let mut payout = ((f64::from(value) - spread.mean) / (spread.deviation + 100.0) / 32.0).exp();
                for stake in 0..STAKES {
                    fair[stake] += f64::from(odds) * payout;
                    if spawn == turn.spawn {
                        dealt[stake] = payout;
                    }
                    payout *= payout;
                }
            }
            (0..STAKES).for_each(|stake| wealth[stake] *= dealt[stake] / fair[stake]);
        }
        peak = peak.max(wealth.as_flattened().iter().sum::<f64>() / wealth.as_flattened().len() as f64);
        if peak.log10() >= THRESHOLD {
            break;
        }
    }
    peak.log10()
}
