//! The server's own bots: their names, solvers, pace and ratings.

use std::{cell::RefCell, collections::HashMap, sync::atomic::AtomicBool};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Rating;
use crate::{
    engine::{Board, Direction, Size},
    ids::PlayerId,
    solver::{Budget, Searcher, Solver, random::mix},
};

/// Milliseconds spent looking at the opening tiles.
const FIRST_LOOK: u32 = 700;
/// The pauses between moves, in hundredths of the usual one: flurries and hesitations, as a person has.
const RHYTHM: [u32; 11] = [70, 60, 110, 65, 190, 80, 60, 75, 150, 70, 170];
/// Bounds the work of one move on the larger boards.
const BOARDS_A_MOVE: u64 = 4000;
/// Of every bot's rating.
const DEVIATION: f64 = 50.0;

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Novice,
    Beginner,
    Easy,
    Steady,
    Keen,
    Medium,
    Sharp,
    Hard,
    Expert,
    Master,
}

struct Bot {
    name: &'static str,
    /// For its id.
    number: u128,
    solver: Solver,
    depth: i64,
    /// The percentage of boards on which it makes the second-best move.
    slips: u64,
    /// The usual milliseconds between moves.
    pause: u32,
    /// From the `ladder` of `benches/matches`, to the nearest ten. Measure again after a change to a bot or to the boards.
    rating: f64,
}

impl Strength {
    pub const ALL: [Self; 10] = {
        use Strength::*;
        [Novice, Beginner, Easy, Steady, Keen, Medium, Sharp, Hard, Expert, Master]
    };

    fn bot(self) -> Bot {
        use Solver::{Expectimax, Snake};
        let (name, number, solver, depth, slips, pause, rating) = match self {
            Self::Novice => ("Acorn", 4, Snake, 1, 100, 2400, 1180.0),
            Self::Beginner => ("Clover", 5, Snake, 1, 20, 1200, 1340.0),
            Self::Easy => ("Pebble", 1, Snake, 1, 0, 800, 1500.0),
            Self::Steady => ("Fern", 6, Expectimax, 1, 0, 580, 1800.0),
            Self::Keen => ("Brook", 7, Expectimax, 2, 10, 460, 1960.0),
            Self::Medium => ("Ripple", 2, Expectimax, 2, 0, 400, 2270.0),
            Self::Sharp => ("Gale", 8, Expectimax, 2, 2, 295, 2410.0),
            Self::Hard => ("Comet", 3, Expectimax, 3, 0, 250, 2740.0),
            Self::Expert => ("Nova", 9, Expectimax, 3, 3, 185, 2930.0),
            Self::Master => ("Quasar", 10, Expectimax, 3, 0, 125, 3410.0),
        };
        Bot { name, number, solver, depth, slips, pause, rating }
    }

    pub fn name(self) -> &'static str {
        self.bot().name
    }

    /// Stands where a player's id would. No player has it, since theirs hold the time they registered.
    pub fn id(self) -> PlayerId {
        PlayerId(uuid::Builder::from_custom_bytes(self.bot().number.to_be_bytes()).into_uuid())
    }

    pub fn rating(self) -> Rating {
        Rating::fixed(self.bot().rating, DEVIATION)
    }

    pub fn nearest(value: f64) -> Self {
        let distance = |strength: &Self| (strength.bot().rating - value).abs();
        Self::ALL.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("there are bots")
    }

    /// The moves made by this many milliseconds into a race.
    pub(super) fn moves_by(self, elapsed: u32) -> usize {
        let Some(playing) = elapsed.checked_sub(FIRST_LOOK) else { return 0 };
        let beat = u64::from(playing) * 100 / u64::from(self.bot().pause);
        let bar = u64::from(RHYTHM.iter().sum::<u32>());
        let beats = RHYTHM.iter().scan(0, |sum, &pause| Some(std::mem::replace(sum, *sum + u64::from(pause))));
        (beat / bar) as usize * RHYTHM.len() + beats.take_while(|&start| start <= beat % bar).count()
    }

    /// Sees the board and nothing else.
    pub(super) fn choose(self, board: &Board) -> Option<Direction> {
        thread_local!(static SEARCHERS: RefCell<HashMap<(&'static str, i64), Searcher>> = RefCell::default());
        let (Bot { solver, depth, slips, .. }, never) = (self.bot(), AtomicBool::new(false));
        let advice = SEARCHERS.with_borrow_mut(|all| {
            let new = || Searcher::new(Size::Four, Some(solver), Some(depth)).expect("these play every size");
            all.entry((solver.name(), depth)).or_insert_with(new).solve(board, &mut Budget::new(BOARDS_A_MOVE, &never))
        });
        let hash = board.exponents().iter().fold(0, |hash, &exponent| mix(hash ^ (u64::from(exponent) + 1)));
        let others = advice.options.iter().filter(|option| Some(option.direction) != advice.best);
        let second = others.max_by(|a, b| a.value.total_cmp(&b.value)).filter(|_| hash % 100 < slips);
        second.map(|option| option.direction).or(advice.best)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{
        engine::{Deal, Position},
        solver::Solver::{Expectimax, Snake},
    };

    /// The boards of a short game.
    fn boards(size: Size) -> impl Iterator<Item = Board> {
        let mut deal = Deal::new(&"ladder".parse().unwrap());
        let mut position = Position::opening(size, &mut deal);
        (0..60).map_while(move |_| {
            position.play(Strength::Easy.choose(&position.board)?, &mut deal).map(|_| position.board)
        })
    }

    #[test]
    fn each_bot_is_its_own_and_is_the_nearest_to_its_rating() {
        assert!(Strength::ALL.is_sorted_by(|a, b| a.rating().value + 100.0 < b.rating().value));
        assert_eq!(Strength::ALL.map(|strength| Strength::nearest(strength.rating().value + 70.0)), Strength::ALL);
        let ends = [-100.0, Rating::default().value, 9000.0].map(Strength::nearest);
        assert_eq!(ends, [Strength::Novice, Strength::Easy, Strength::Master]);
        assert_eq!(HashSet::from(Strength::ALL.map(Strength::id)).len(), Strength::ALL.len());
        assert_eq!(HashSet::from(Strength::ALL.map(Strength::name)).len(), Strength::ALL.len());
    }

    #[test]
    fn easy_medium_and_hard_make_their_solvers_best_moves() {
        for (strength, solver, depth) in
            [(Strength::Easy, Snake, 1), (Strength::Medium, Expectimax, 2), (Strength::Hard, Expectimax, 3)]
        {
            let (mut searcher, never) =
                (Searcher::new(Size::Four, Some(solver), Some(depth)).unwrap(), AtomicBool::new(false));
            for board in boards(Size::Four) {
                assert_eq!(strength.choose(&board), searcher.solve(&board, &mut Budget::new(4000, &never)).best);
            }
        }
    }

    #[test]
    fn a_slip_is_legal_and_follows_from_the_board_alone() {
        for size in [Size::Four, Size::Six] {
            let moves = |strength: Strength| Vec::from_iter(boards(size).map(|board| strength.choose(&board).unwrap()));
            let (slipping, steady) = (moves(Strength::Beginner), moves(Strength::Easy));
            assert_eq!(slipping, moves(Strength::Beginner));
            assert!(boards(size).zip(&slipping).all(|(board, &direction)| board.slide(direction).is_some()));
            assert!((5..20).contains(&slipping.iter().zip(steady).filter(|&(&own, best)| own != best).count()));
        }
    }
}
