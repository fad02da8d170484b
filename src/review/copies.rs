//! Finding runs that copy a stretch of another.
//!
//! A copy shares 256 consecutive moves from the same board and move number. Any such stretch covers one whole block of
//! 128 that starts at a multiple of 128, so the blocks' fingerprints find every candidate, and a replay decides.

use sha2::{Digest, Sha256};

use crate::engine::{Board, Deal, Direction, Position, Seed, Size};

const COPIED_MOVES: usize = 256;
const BLOCK: usize = COPIED_MOVES / 2;

/// Each move of a legal daily run with the board it was made on.
fn turns<'a>(seed: &Seed, moves: &'a [Direction]) -> impl Iterator<Item = (Board, Direction)> + use<'a> {
    let mut deal = Deal::new(seed);
    let mut position = Position::opening(Size::Four, &mut deal);
    moves.iter().map(move |&direction| {
        let board = position.board;
        position.play(direction, &mut deal);
        (board, direction)
    })
}

/// One number for each whole block. They are stored while the date is open, so every release must agree on them.
pub fn fingerprints(seed: &Seed, moves: &[Direction]) -> Vec<i64> {
    if moves.len() < COPIED_MOVES {
        return Vec::new();
    }
    let blocks = turns(seed, moves).step_by(BLOCK).zip(moves.chunks_exact(BLOCK)).zip(0u32..);
    let fingerprint = |(((board, _), block), index): (((Board, _), &[Direction]), u32)| {
        let letters: String = block.iter().map(|direction| direction.letter()).collect();
        let parts = [seed.as_str().as_bytes(), &index.to_be_bytes(), board.exponents(), letters.as_bytes()];
        i64::from_be_bytes(*Sha256::digest(parts.concat()).first_chunk().expect("a digest has 32 bytes"))
    };
    blocks.map(fingerprint).collect()
}

/// Whether two legal runs on one seed share enough to count as copies.
pub fn is_copy(seed: &Seed, one: &[Direction], other: &[Direction]) -> bool {
    let mut shared = 0;
    turns(seed, one).zip(turns(seed, other)).any(|(a, b)| {
        shared = if a == b { shared + 1 } else { 0 };
        shared == COPIED_MOVES
    })
}
