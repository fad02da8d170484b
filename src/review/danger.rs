//! How near a board is to defeat for an ordinary player.
//!
//! The strongest solver escapes from almost any board, so its values show trouble only at the very end. This plays the
//! board out with `expectimax` at depth 1 and an occasional slip, whose games end at about 256 or 512.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::{
    engine::{Board, Spawn},
    solver::{
        expectimax::Evaluator,
        grid::Grid,
        lines::{ByCell, ByTable},
        nibbles::Nibbles,
    },
};

const TRIALS: u32 = 40;
/// One move in this many is made at random.
const MOVES_PER_SLIP: u32 = 8;
/// A trial is survived after this many moves, or once this many cells are empty.
const MAX_MOVES: u32 = 40;
const SAFE_EMPTY_CELLS: u32 = 9;

/// The share of the trials from this board that are lost. Their spawns follow from the board alone.
pub fn danger(board: &Board) -> f32 {
    match Nibbles::exact(board) {
        Some(grid) => share_lost(&ByTable::new(board), grid),
        None => share_lost(&ByCell::new(board), *board),
    }
}

fn share_lost<E: Evaluator>(evaluator: &E, grid: E::Grid) -> f32 {
    let mut random = ChaCha8Rng::seed_from_u64(grid.key());
    (0..TRIALS).filter(|_| is_lost(evaluator, grid, &mut random)).count() as f32 / TRIALS as f32
}

fn is_lost<E: Evaluator>(evaluator: &E, mut grid: E::Grid, random: &mut ChaCha8Rng) -> bool {
    for _ in 0..MAX_MOVES {
        if grid.vacancies().count_ones() >= SAFE_EMPTY_CELLS {
            return false;
        }
        let (slid, mut values) = (grid.slid(), [0.0; 4]);
        match below(MOVES_PER_SLIP, random) {
            0 => values.fill_with(|| random.next_u32() as f32),
            _ => evaluator.judge(&slid, &mut values),
        }
        let legal = slid.into_iter().zip(values).filter(|&(slid, _)| slid != grid);
        let Some((best, _)) = legal.max_by(|a, b| a.1.total_cmp(&b.1)) else { return true };
        grid = best.with_spawn(spawn(best, random));
    }
    false
}

fn spawn<G: Grid>(slid: G, random: &mut ChaCha8Rng) -> Spawn {
    let vacancies = slid.vacancies();
    let rest = (0..below(vacancies.count_ones(), random)).fold(vacancies, |rest, _| rest & (rest - 1));
    let exponent = if below(10, random) == 0 { 2 } else { 1 };
    Spawn { cell: (rest.trailing_zeros() / G::CELL_BITS) as usize, exponent }
}

fn below(limit: u32, random: &mut ChaCha8Rng) -> u64 {
    (u64::from(random.next_u32()) * u64::from(limit)) >> 32
}
