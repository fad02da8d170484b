//! Which weights a board selects.
//!
//! There are four tuples of six cells, each read in all 8 symmetries of the board:
//!
//! ```text
//! A B C D    . . . .    A B e .    . . . .
//! e f . .    A B C D    C D f .    A B e .
//! . . . .    e f . .    . . . .    C D f .
//! . . . .    . . . .    . . . .    . . . .
//! ```
//!
//! A weight's index is the tuple's number followed by its six exponents as hexadecimal digits, `ABCDef`. The 256
//! weights that share `ABCD` are a *block*.

use crate::solver::nibbles::Nibbles;

/// Weights that one board selects.
pub const FEATURES: usize = 32;
/// Weights in one stage.
pub const WEIGHTS: usize = 4 << 24;
pub const BLOCK: usize = 256;
pub const BLOCKS: usize = WEIGHTS / BLOCK;
/// Sets of weights: for the game up to 16384, from there, from 16384 with 8192, and for the last stretch before 32768,
/// which begins when 4096 and 2048 have joined them.
pub const STAGES: usize = 4;

#[inline(always)]
pub fn stage(board: Nibbles) -> usize {
    let [first, second, last] = [board.has(14), board.has(13), board.has(12) & board.has(11)].map(usize::from);
    first * (1 + second * (1 + last))
}

/// The index of each selected weight within a stage. Written as loops over lanes so that it compiles to vector code.
#[inline(always)]
pub fn features(board: Nibbles) -> [u32; FEATURES] {
    let (plain, turned) = (board.0, board.transposed().0);
    // Every tuple lies within two neighbouring rows: the 16 such windows, first those at an edge.
    let mut windows = [0; 16];
    for (i, cells) in [plain, turned].into_iter().enumerate() {
        let (low, middle, high) = (cells as u32, (cells >> 16) as u32, (cells >> 32) as u32);
        [windows[2 * i], windows[2 * i + 1]] = [high, low.rotate_left(16)];
        [windows[8 + 2 * i], windows[8 + 2 * i + 1]] = [middle, middle.rotate_left(16)];
    }
    for i in [0, 1, 2, 3, 8, 9, 10, 11] {
        let pairs = (windows[i] & 0x0f0f_0f0f) << 4 | (windows[i] >> 4) & 0x0f0f_0f0f;
        windows[i + 4] = (pairs & 0x00ff_00ff) << 8 | (pairs >> 8) & 0x00ff_00ff;
    }
    let mut indices = [0; FEATURES];
    for (i, window) in windows.into_iter().enumerate() {
        let inner = (i as u32 / 8) << 24;
        indices[i] = inner | window >> 8;
        indices[16 + i] =
            2 << 24 | inner | (window >> 8) & 0xff_0000 | window & 0xff00 | (window >> 16) & 0xf0 | (window >> 4) & 0xf;
    }
    indices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_are_the_four_tuples_in_all_symmetries() {
        const TUPLES: [[usize; 6]; 4] =
            [[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 4, 5, 2, 6], [4, 5, 8, 9, 6, 10]];
        // Each cell holds its own number, so an index spells the cells that it reads.
        let mut found = features(Nibbles(0xfedc_ba98_7654_3210)).to_vec();
        let mut expected = Vec::new();
        for (number, tuple) in TUPLES.into_iter().enumerate() {
            for symmetry in 0..8 {
                let moved = |cell: usize| {
                    let [x, y] =
                        [(cell % 4, 1), (cell / 4, 2)].map(|(i, bit)| if symmetry & bit == 0 { i } else { 3 - i });
                    if symmetry & 4 == 0 { 4 * y + x } else { 4 * x + y }
                };
                expected.push(tuple.into_iter().fold(number, |index, cell| index << 4 | moved(cell)) as u32);
            }
        }
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
    }
}
