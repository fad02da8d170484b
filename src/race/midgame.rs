//! Crowded boards to start a race from.
//!
//! From an empty board, two minutes measure only the fingers. These boards are from late in the climb to 2048, where
//! careless play dies within seconds and careful play can make the tile before time is up. Each is made afresh: the
//! large tiles are laid out as a player keeps them, and a solver plays on from there, so that the small ones lie as
//! they do in a real game.

use std::{array, ops::RangeInclusive};

use super::Strength;
use crate::{
    engine::{Board, Position, Size, Spawn},
    solver::random::SplitMix64,
};

/// The cells in the order in which a player lines up their tiles, from a corner.
const PATH: [usize; 16] = [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12];
/// The sum of the tiles that are laid out. After the solver's moves, 2048 is about 90 to 280 moves away.
const SUM: RangeInclusive<usize> = 1380..=1800;
const SOLVER_MOVES: usize = 24;
/// With fewer, the first new tile could decide the race.
const EMPTY_CELLS: RangeInclusive<usize> = 3..=5;

/// The same number gives the same board.
pub fn board(random: u64) -> Board {
    let mut random = SplitMix64(random);
    loop {
        if let Some(board) = played_on(laid_out(&mut random), &mut random).filter(is_fair) {
            return turned(&board, random.below(8));
        }
    }
}

/// One tile for each binary digit of a sum, in order along the path.
fn laid_out(random: &mut SplitMix64) -> Board {
    let (sum, mut board) = (SUM.start() + random.below(SUM.count()), Board::empty(Size::Four));
    for (cell, exponent) in PATH.into_iter().zip((1..=10).rev().filter(|exponent| sum >> exponent & 1 == 1)) {
        board.exponents_mut()[cell] = exponent;
    }
    board
}

fn played_on(board: Board, random: &mut SplitMix64) -> Option<Board> {
    let mut position = Position::at(board);
    for _ in 0..SOLVER_MOVES {
        position.play_with(Strength::Medium.choose(&position.board)?, |slid| Some(Spawn::pick(slid, random.words())));
    }
    Some(position.board)
}

/// It is crowded, and in the order that people know: the top tile in the corner, heading a full and falling row.
fn is_fair(board: &Board) -> bool {
    let (row, rest) = board.exponents().split_at(4);
    EMPTY_CELLS.contains(&rest.iter().filter(|&&exponent| exponent == 0).count())
        && row.is_sorted_by(|a, b| a > b && *b > 0)
        && rest.iter().all(|&exponent| exponent < row[1])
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn boards_are_crowded_and_varied_and_come_in_every_symmetry() {
        let (mut upright, mut symmetries) = (HashSet::new(), HashSet::new());
        for number in 0..100 {
            let board = board(number);
            let symmetry = (0..8).find(|&symmetry| is_fair(&turned(&board, symmetry))).expect("it is in order");
            assert_eq!((board.max_tile(), board.is_over()), (1024, false));
            assert!((1400..1900).contains(&board.tile_sum()), "{:?}", board.rows());
            upright.insert(turned(&board, symmetry));
            symmetries.insert(symmetry);
        }
        assert_eq!((upright.len(), symmetries.len()), (100, 8));
        assert_eq!(board(7), board(7));
    }
}
