//! Positions to practise from, filed by the sum of their tiles.
//!
//! A game is hardest when that sum has many ones in binary, since each is a tile that cannot merge yet. Whole games
//! spend little time there, and without search they almost never reach the hardest such stretch, just before 32768.

use super::Step;
use crate::solver::{dice::Dice, nibbles::Nibbles};

/// A level is this much of tile sum, and the levels go up to 32768.
const LEVEL: u32 = 512;
const LEVELS: usize = 64;
const SLOTS: usize = 256;

/// Recent boards of each level, as [`Nibbles`], with 0 in a slot not yet filled.
pub struct Drills(pub Vec<u64>);

impl Drills {
    pub fn new() -> Self {
        Self(vec![0; LEVELS * SLOTS])
    }

    /// Keeps a board from near the start of each level that a game entered.
    pub fn collect(&mut self, steps: &[Step], dice: &mut Dice) {
        let mut last = level(steps[0].0);
        for &(board, _) in steps.iter().step_by(32) {
            if level(board) != last {
                last = level(board);
                self.0[last * SLOTS + dice.words()[0] as usize % SLOTS] = board.0;
            }
        }
    }

    /// Each bit of the level is a one three times in four. A lower level stands in for one that nobody has reached.
    pub fn draw(&self, dice: &mut Dice) -> Option<Nibbles> {
        let [bits, slot] = dice.words().map(|word| word as usize);
        let levels = (0..=(bits | bits >> 16) % LEVELS).rev();
        levels.map(|level| self.0[level * SLOTS + slot % SLOTS]).find(|&cells| cells != 0).map(Nibbles)
    }
}

fn level(board: Nibbles) -> usize {
    let sum: u32 = (0..16).map(|cell| (1 << (board.0 >> (4 * cell) & 0xf)) & !1).sum();
    ((sum / LEVEL) as usize).min(LEVELS - 1)
}
