//! The evaluator of the `network` solver: a small neural network that predicts the risk of defeat on 4×4.

mod features;
mod layers;
mod memory;
mod packing;
mod shape;
pub mod train;
mod weights;

#[cfg(test)]
mod tests;

use std::cell::Cell;

use self::weights::{SHIPPED, Weights};
pub(super) use self::{shape::root, weights::reserve};
use super::{MoveValues, expectimax::Evaluator, grid::Grid, nibbles::Nibbles};

/// The value of a board without any risk: about the points that the solver goes on to make from a safe one.
const SAFE: f32 = 400_000.0;
const MEMO_BITS: u32 = 14;

/// The value that the solver reports, from a search's, which is the negated risk.
///
/// It falls with the fourth root of the risk. A board that is a little risky for the network is far riskier for a person, and
/// in plain chances a game's last ten moves would outweigh all the others.
pub(super) fn value(searched: f32) -> f32 {
    SAFE * (1.0 - (-searched).clamp(0.0, 1.0).sqrt().sqrt())
}

/// The risk of defeat that a reported value stands for.
fn risk(value: f32) -> f32 {
    (1.0 - value / SAFE).powi(4)
}

/// Boards that were judged lately. Most leaves of a search are reached in several ways, and again at the next move.
#[derive(Clone, Default)]
pub struct Memo(Vec<(Nibbles, f32)>);

pub struct Network<'a> {
    weights: &'a Weights,
    memo: &'a [Cell<(Nibbles, f32)>],
}

impl<'a> Network<'a> {
    pub(super) fn new(Memo(memo): &'a mut Memo) -> Self {
        if memo.is_empty() {
            *memo = vec![(Nibbles(0), 0.0); 1 << MEMO_BITS];
        }
        Self { weights: &SHIPPED, memo: Cell::from_mut(&mut memo[..]).as_slice_of_cells() }
    }
}

impl Evaluator for Network<'_> {
    type Grid = Nibbles;

    fn judge(&self, grids: &[Nibbles], values: &mut [f32]) {
        const BATCH: usize = 12;
        let slot = |grid: Nibbles| &self.memo[(grid.key() >> (64 - MEMO_BITS)) as usize];
        let mut selections = [None; BATCH];
        for (grids, values) in grids.chunks(BATCH).zip(values.chunks_mut(BATCH)) {
            // A new board claims its slot at once, so that its rows are loaded only once, and early.
            for (selection, &grid) in selections.iter_mut().zip(grids) {
                if slot(grid).get().0 != grid {
                    slot(grid).set((grid, f32::NAN));
                    *selection = Some(self.weights.select(grid));
                }
            }
            for ((value, selection), &grid) in values.iter_mut().zip(&mut selections).zip(grids) {
                *value = match (&*selection, slot(grid).get()) {
                    (Some(rows), _) => -self.weights.risk(rows),
                    (None, (found, value)) if found == grid && !value.is_nan() => value,
                    (None, _) => -self.weights.risk(&self.weights.select(grid)),
                };
                *selection = None;
                slot(grid).set((grid, *value));
            }
        }
    }

    fn lost(&self, _: Nibbles) -> f32 {
        -1.0
    }

    /// On an open board each move is dear to search, and the choice matters little.
    fn cutoff(&self, grid: Nibbles) -> Option<f32> {
        Some(if grid.empty_cells().count_ones() >= 4 { 1.0 } else { 1.3 })
    }
}

/// The adaptive depth: whether to look one move further, after a search of `boards` boards.
///
/// A deeper search saves about the same share of any risk, so the effort follows the risk.
pub(super) fn is_worth_deepening(values: MoveValues, boards: u64) -> bool {
    const BOARDS_FOR_A_CERTAIN_DEFEAT: f32 = 600_000.0;
    const BOARDS: (f32, f32) = (600.0, 180_000.0);
    /// A move with this many times the best one's risk hardly ever overtakes it.
    const FAR_BEHIND: f32 = 1.4;
    let mut risks = values.map(|value| value.map_or(f32::INFINITY, risk));
    risks.sort_unstable_by(f32::total_cmp);
    let [best, second, ..] = risks;
    second <= FAR_BEHIND * best && (boards as f32) < (BOARDS_FOR_A_CERTAIN_DEFEAT * best).clamp(BOARDS.0, BOARDS.1)
}
