//! Expectimax: the best of the player's moves, and the mean over the spawns at their true odds.

use std::array;

use super::{
    MoveValues,
    budget::{Budget, OutOfBudget},
    grid::Grid,
    random::mix,
};
use crate::engine::{Direction, Spawn};

/// A line of play less likely than this is judged as it stands.
const MIN_ODDS: f32 = 1e-4;
const TABLE_BITS: u32 = 16;

/// Judges boards that have been slid and await their spawn.
pub trait Evaluator {
    type Grid: Grid;

    /// Boards come in batches, so that an evaluator can overlap their reads from memory.
    fn judge(&self, grids: &[Self::Grid], values: &mut [f32]);

    /// The value of a board on which no move is left.
    fn lost(&self, grid: Self::Grid) -> f32;

    /// For an evaluator whose values are negated risks: a later move is not searched if it is judged to have more than
    /// this many times the risk of the best one.
    fn cutoff(&self, _: Self::Grid) -> Option<f32> {
        None
    }
}

/// Values by board and depth. A new entry replaces whatever had its slot.
#[derive(Clone, Default)]
pub struct TranspositionTable {
    slots: Vec<(u64, f32)>,
    /// Part of every key, so that changing it empties the table.
    generation: u64,
}

impl TranspositionTable {
    pub fn clear(&mut self) {
        self.generation += 1;
    }

    /// The slot does not depend on the generation, so that a search loses the same entries each time it is run.
    #[inline(always)]
    fn find(&mut self, grid: impl Grid, depth: u8) -> (u64, &mut (u64, f32)) {
        let key = grid.key().wrapping_add(mix(depth.into()));
        (key ^ mix(self.generation), &mut self.slots[(key >> (64 - TABLE_BITS)) as usize])
    }
}

/// A board for each of [`Direction::ALL`] that is still in question.
type Slides<E> = [Option<<E as Evaluator>::Grid>; 4];

#[inline]
fn highest(values: MoveValues) -> Option<f32> {
    values.into_iter().flatten().reduce(f32::max)
}

pub struct Search<'a, 'b, E: Evaluator> {
    evaluator: E,
    table: &'a mut TranspositionTable,
    budget: &'a mut Budget<'b>,
    /// The batch being judged, with its values, and for each spawn its board, its odds and where its leaves end.
    leaves: Vec<E::Grid>,
    values: Vec<f32>,
    groups: Vec<(E::Grid, f32, usize)>,
}

impl<'a, 'b, E: Evaluator> Search<'a, 'b, E> {
    pub fn new(evaluator: E, table: &'a mut TranspositionTable, budget: &'a mut Budget<'b>) -> Self {
        Self { evaluator, table, budget, leaves: Vec::new(), values: Vec::new(), groups: Vec::new() }
    }

    pub fn values(&mut self, grid: E::Grid, depth: u8) -> Result<MoveValues, OutOfBudget> {
        let slides = grid.legal_slides();
        if depth == 1 {
            return self.judge(grid, slides);
        }
        let mut values = [None; 4];
        for (value, slid) in values.iter_mut().zip(slides) {
            *value = slid.map(|slid| self.mean(slid, depth - 1, 1.0)).transpose()?;
        }
        Ok(values)
    }

    /// Each spawn after a move, with its odds and the value of its board at `depth`.
    pub(super) fn spawns(
        &mut self,
        grid: E::Grid,
        direction: Direction,
        depth: u8,
    ) -> Result<Vec<(Spawn, f32, f32)>, OutOfBudget> {
        let [up, down, left, right] = grid.slid();
        let slid = match direction {
            Direction::Up => up,
            Direction::Down => down,
            Direction::Left => left,
            Direction::Right => right,
        };
        let mut spawns = Vec::new();
        slid.for_each_spawn(|spawn, odds| spawns.push((spawn, odds, 0.0)));
        for (spawn, odds, value) in &mut spawns {
            *value = self.best_move(slid.with_spawn(*spawn), depth, *odds)?;
        }
        Ok(spawns)
    }

    /// The values of a board's legal slides as they stand.
    #[inline]
    fn judge(&mut self, grid: E::Grid, slides: Slides<E>) -> Result<MoveValues, OutOfBudget> {
        let (mut legal, mut values, mut count) = ([grid; 4], [0.0; 4], 0);
        for slid in slides.into_iter().flatten() {
            legal[count] = slid;
            count += 1;
        }
        self.budget.spend(count)?;
        self.evaluator.judge(&legal[..count], &mut values[..count]);
        let mut values = values.into_iter();
        Ok(slides.map(|slid| slid.and_then(|_| values.next())))
    }

    /// The value of a board after its spawn, looking `depth` moves on. `odds` are those of reaching it.
    fn best_move(&mut self, grid: E::Grid, depth: u8, odds: f32) -> Result<f32, OutOfBudget> {
        let slides = grid.legal_slides();
        let mut best = None;
        if depth == 1 || odds < MIN_ODDS {
            best = highest(self.judge(grid, slides)?);
        } else {
            for slid in self.pruned(grid, slides)?.into_iter().flatten() {
                let value = self.mean(slid, depth - 1, odds)?;
                best = Some(best.map_or(value, |best| value.max(best)));
            }
        }
        Ok(best.unwrap_or_else(|| self.evaluator.lost(grid)))
    }

    /// The slides that are worth searching, by the evaluator's [cutoff](Evaluator::cutoff).
    #[inline]
    fn pruned(&mut self, grid: E::Grid, slides: Slides<E>) -> Result<Slides<E>, OutOfBudget> {
        let Some(cutoff) = self.evaluator.cutoff(grid) else { return Ok(slides) };
        let values = self.judge(grid, slides)?;
        let least = highest(values).map(|best| best * cutoff);
        Ok(array::from_fn(|index| slides[index].filter(|_| values[index] >= least)))
    }

    /// The value of a slid board, looking `depth` moves past its spawn. `odds` are those of reaching it.
    fn mean(&mut self, slid: E::Grid, depth: u8, odds: f32) -> Result<f32, OutOfBudget> {
        self.table.slots.resize(1 << TABLE_BITS, (0, 0.0));
        let (key, &mut (found, value)) = self.table.find(slid, depth);
        if found == key {
            return Ok(value);
        }
        let value = if depth == 1 {
            self.last_mean(slid)?
        } else {
            let mut sum = Ok(0.0);
            slid.for_each_spawn(|spawn, share| {
                if let Ok(so_far) = sum {
                    let best = self.best_move(slid.with_spawn(spawn), depth, odds * share);
                    sum = best.map(|value| so_far + share * value);
                }
            });
            sum?
        };
        *self.table.find(slid, depth).1 = (key, value);
        Ok(value)
    }

    /// [`Self::mean`] at depth 1, where nearly all the time goes: every leaf is judged in one batch.
    fn last_mean(&mut self, slid: E::Grid) -> Result<f32, OutOfBudget> {
        let Self { leaves, values, groups, .. } = self;
        let most = 8 * slid.vacancies().count_ones() as usize;
        if leaves.len() < most {
            leaves.resize(most, slid);
            values.resize(most, 0.0);
        }
        groups.clear();
        let mut count = 0;
        slid.for_each_spawn(|spawn, odds| {
            let grid = slid.with_spawn(spawn);
            for leaf in grid.slid() {
                // Written whether or not it is legal, since a branch here is hard to predict.
                leaves[count] = leaf;
                count += usize::from(leaf != grid);
            }
            groups.push((grid, odds, count));
        });
        self.budget.spend(count)?;
        self.evaluator.judge(&leaves[..count], &mut values[..count]);
        let (mut sum, mut start) = (0.0, 0);
        for &(grid, odds, end) in &*groups {
            let best = values[start..end].iter().copied().reduce(f32::max);
            sum += odds * best.unwrap_or_else(|| self.evaluator.lost(grid));
            start = end;
        }
        Ok(sum)
    }
}
