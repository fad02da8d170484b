//! The `snake` solver, after Aaron Strauss's player of 2014.
//!
//! It keeps its tiles in descending order along a path: down the first column, up the second, and so on. It searches
//! the whole tree, but in place of a mean over the spawns it tries two, one random and one unlucky, and fears the worse.

use super::{
    Values,
    budget::{Budget, Spent},
    dice::Dice,
    grid::Grid,
};
use crate::engine::{Board, Direction, Spawn};

pub const DEFAULT_DEPTH: u8 = 4;
const WINNING_TILE: u64 = 2048;
/// The value of a lost game, for each move of the search that it did not last: below that of any board.
const LOST: f32 = -1e12;

/// What a board earns and pays. The figures come from self-play.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// A tile's height is its exponent to this power.
    pub power: f32,
    /// Earned for the height of each tile that stands where the perfect snake of the tiles present would have it.
    pub placed: f32,
    /// Paid for each rise in height from one tile to the next along the path.
    pub disorder: f32,
    /// Paid for each tile beyond the second of its value.
    pub surplus: f32,
    pub empty: f32,
    /// Earned for the height of the top tile.
    pub top: f32,
    /// Earned for each two equal neighbours.
    pub pair: f32,
}

/// While building, and once the board holds enough to make 2048.
pub const WEIGHTS: [Weights; 2] = [
    Weights { power: 2.0, placed: 1.0, disorder: 1.0, surplus: 3.0, empty: 10.0, top: 1.0, pair: 2.0 },
    Weights { power: 2.0, placed: 0.5, disorder: 0.5, surplus: 3.0, empty: 20.0, top: 3.0, pair: 5.0 },
];

pub fn values(board: &Board, depth: u8, weights: &[Weights; 2], budget: &mut Budget) -> Result<Values, Spent> {
    let sum: u64 = board.exponents().iter().filter(|&&exponent| exponent != 0).map(|&exponent| 1 << exponent).sum();
    let weights = weights[usize::from(sum >= WINNING_TILE)];
    let heights = std::array::from_fn(|exponent| (exponent as f32).powf(weights.power) as u32);
    match board.size().side() {
        4 => Search::<4> { weights, heights, budget }.each_move(board, depth),
        5 => Search::<5> { weights, heights, budget }.each_move(board, depth),
        _ => Search::<6> { weights, heights, budget }.each_move(board, depth),
    }
}

struct Search<'a, 'b, const SIDE: usize> {
    weights: Weights,
    heights: [u32; 64],
    budget: &'a mut Budget<'b>,
}

impl<const SIDE: usize> Search<'_, '_, SIDE> {
    /// The cell at each step of the path.
    const PATH: [[u8; SIDE]; SIDE] = {
        let mut path = [[0; SIDE]; SIDE];
        let mut step = 0;
        while step < SIDE * SIDE {
            let (column, along) = (step / SIDE, step % SIDE);
            let row = if column % 2 == 0 { along } else { SIDE - 1 - along };
            path[column][along] = (row * SIDE + column) as u8;
            step += 1;
        }
        path
    };

    fn path() -> impl Iterator<Item = usize> {
        Self::PATH.as_flattened().iter().map(|&cell| usize::from(cell))
    }

    fn each_move(&mut self, board: &Board, depth: u8) -> Result<Values, Spent> {
        let mut values = [None; 4];
        for (value, direction) in values.iter_mut().zip(Direction::ALL) {
            if let Some((slid, _)) = board.slide(direction) {
                *value = Some(self.worse_spawn(&slid, depth - 1)?);
            }
        }
        Ok(values)
    }

    fn worse_spawn(&mut self, slid: &Board, depth: u8) -> Result<f32, Spent> {
        if depth == 0 {
            return self.budget.spend(1).map(|()| self.judge(slid));
        }
        // The dice are seeded by the board, so that the same question always gets the same answer.
        let (random, unlucky) = (Spawn::pick(slid, Dice(slid.key()).words()), Self::unlucky(slid));
        let mut after = |spawn| {
            let best = self.each_move(&slid.with(spawn), depth)?.into_iter().flatten().reduce(f32::max);
            Ok(best.unwrap_or(LOST * f32::from(depth)))
        };
        let value = after(random)?;
        Ok(if unlucky == random { value } else { value.min(after(unlucky)?) })
    }

    /// A 2 in the empty cell nearest the snake's head, where it is most in the way.
    fn unlucky(slid: &Board) -> Spawn {
        let cell = Self::path().find(|&cell| slid.exponents()[cell] == 0).expect("a move leaves an empty cell");
        Spawn { cell, exponent: 1 }
    }

    fn judge(&self, board: &Board) -> f32 {
        let cells = &board.exponents()[..SIDE * SIDE];
        let height = |exponent: u8| self.heights[usize::from(exponent) % 64];
        // A typed board of the largest tiles can merge up to 2⁴².
        let (mut counts, mut present) = ([0u8; 64], 0u64);
        let (mut disorder, mut last) = (0, u32::MAX);
        for exponent in Self::path().map(|cell| cells[cell] % 64) {
            counts[usize::from(exponent)] += 1;
            present |= 1 << exponent;
            disorder += height(exponent).saturating_sub(last);
            last = std::hint::select_unpredictable(exponent == 0, last, height(exponent));
        }
        // In the perfect snake each value takes up the steps after those of all higher tiles, whatever values are missing.
        let (mut first_step, mut steps, mut surplus) = ([0u8; 64], 0, 0);
        let mut values = present & !1;
        while let Some(exponent) = values.checked_ilog2() {
            values ^= 1 << exponent;
            first_step[exponent as usize] = steps;
            steps += counts[exponent as usize];
            surplus += counts[exponent as usize].saturating_sub(2);
        }
        let (mut placed, mut pairs) = (0, 0);
        for (step, cell) in Self::path().enumerate() {
            let exponent = cells[cell] % 64;
            let nth = (step as u8).wrapping_sub(first_step[usize::from(exponent)]);
            placed += u32::from(nth < counts[usize::from(exponent)]) * height(exponent);
            let right = cell % SIDE + 1 < SIDE && cells[cell + 1] == exponent;
            let below = cell / SIDE + 1 < SIDE && cells[cell + SIDE] == exponent;
            pairs += u32::from(exponent != 0) * (u32::from(right) + u32::from(below));
        }
        let w = &self.weights;
        w.placed * placed as f32 - w.disorder * disorder as f32 - w.surplus * f32::from(surplus)
            + w.empty * f32::from(counts[0])
            + w.top * height(present.ilog2() as u8) as f32
            + w.pair * pairs as f32
    }
}
