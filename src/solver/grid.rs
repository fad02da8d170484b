//! What a search needs of a board, so that one search serves both the plain board and the narrow one.

use super::{nibbles::Nibbles, random::mix};
use crate::engine::{Board, Direction, Spawn};

/// Room for every exponent: a typed board of the largest tiles can merge up to 2⁴².
pub const EXPONENTS: usize = 64;

/// The exponent of each tile that can spawn, with its odds.
const SPAWNS: [(u8, f32); 2] = [(1, 0.9), (2, 0.1)];

pub trait Grid: Copy + PartialEq {
    /// The board and the points after each of [`Direction::ALL`]. A blocked move gives the same board back.
    fn moves(self) -> [(Self, f32); 4];

    /// The boards of [`Self::moves`]. No search needs the points.
    #[inline(always)]
    fn slid(self) -> [Self; 4] {
        self.moves().map(|(slid, _)| slid)
    }

    /// As [`Self::slid`], with `None` for a blocked move.
    #[inline(always)]
    fn legal_slides(self) -> [Option<Self>; 4] {
        self.slid().map(|slid| (slid != self).then_some(slid))
    }

    /// A bit for each empty cell, `CELL_BITS` apart.
    fn vacancies(self) -> u64;
    const CELL_BITS: u32;

    fn with_spawn(self, spawn: Spawn) -> Self;

    /// A well-mixed hash.
    fn key(self) -> u64;

    /// Calls `visit` with every spawn that could come, and its odds.
    #[inline(always)]
    fn for_each_spawn(self, mut visit: impl FnMut(Spawn, f32)) {
        let mut vacancies = self.vacancies();
        let share = 1.0 / vacancies.count_ones() as f32;
        while vacancies != 0 {
            let cell = (vacancies.trailing_zeros() / Self::CELL_BITS) as usize;
            vacancies &= vacancies - 1;
            for (exponent, odds) in SPAWNS {
                visit(Spawn { cell, exponent }, odds * share);
            }
        }
    }
}

impl Grid for Board {
    const CELL_BITS: u32 = 1;

    #[inline]
    fn moves(self) -> [(Self, f32); 4] {
        Direction::ALL
            .map(|direction| self.slide(direction).map_or((self, 0.0), |(after, points)| (after, points as f32)))
    }

    #[inline]
    fn vacancies(self) -> u64 {
        self.exponents().iter().rev().fold(0, |bits, &exponent| bits << 1 | u64::from(exponent == 0))
    }

    #[inline]
    fn with_spawn(self, spawn: Spawn) -> Self {
        self.with(spawn)
    }

    #[inline]
    fn key(self) -> u64 {
        let (words, rest) = self.exponents().as_chunks();
        let rest = rest.iter().fold(0, |word, &exponent| word << 8 | u64::from(exponent));
        words.iter().fold(mix(rest), |key, &word| mix(key ^ u64::from_le_bytes(word)))
    }
}

impl Grid for Nibbles {
    const CELL_BITS: u32 = 4;

    #[inline(always)]
    fn moves(self) -> [(Self, f32); 4] {
        self.slides().map(|(after, points)| (after, points as f32))
    }

    #[inline(always)]
    fn vacancies(self) -> u64 {
        self.empty_cells()
    }

    #[inline(always)]
    fn with_spawn(self, spawn: Spawn) -> Self {
        Self(self.0 | u64::from(spawn.exponent) << (4 * spawn.cell))
    }

    #[inline(always)]
    fn key(self) -> u64 {
        mix(self.0)
    }
}
