//! Crowded boards to start a race from.

use std::array;

use crate::{
    engine::{Board, Size, Spawn},
    solver::random::SplitMix64,
};

/// The cells in the order in which a player lines up their tiles, from a corner.
const PATH: [usize; 16] = [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12];

/// The same number gives the same board.
pub fn board(random: u64) -> Board {
    let mut random = SplitMix64(random);
    let mut board = Board::empty(Size::Four);
    for (cell, exponent) in PATH.into_iter().zip((3..=11).rev()) {
        board.exponents_mut()[cell] = exponent;
    }
    for _ in 0..3 {
        board = board.with(Spawn::pick(&board, random.words()));
    }
    turned(&board, random.below(8))
}

/// One of the eight symmetries of the square.
fn turned(board: &Board, symmetry: usize) -> Board {
    let cells: [u8; 16] = array::from_fn(|cell| {
        let cell = if symmetry & 1 == 0 { cell } else { cell % 4 * 4 + cell / 4 };
        board.exponents()[cell ^ [0, 3, 12, 15][symmetry >> 1]]
    });
    let mut turned = *board;
    turned.exponents_mut().copy_from_slice(&cells);
    turned
}
