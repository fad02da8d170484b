//! Whether a board has one right move. Two solvers with unrelated evaluators must both find all the others worse.

use crate::{
    engine::{Board, Direction, Size},
    review::{grade::Grade, reasons::against, risk::risk},
    solver::{Advice, Budget, Searcher, Solver, SolverError},
};

/// An answer wins clearly when a judge gives every other move this grade or a worse one. The grades are the review's.
pub const CLEAR_MARGIN: Grade = Grade::Mistake;
/// With fewer, a guess would too often be right.
const MIN_LEGAL_MOVES: usize = 3;
/// On an open board little hangs on a move, and a search is dear.
const MAX_EMPTY_CELLS: usize = 5;
/// Of defeat within three moves of the answer. A game that is nearly lost whatever is played teaches little.
const MAX_RISK: f32 = 0.1;

/// A judge's best and second best moves.
#[derive(Clone, Copy)]
pub struct Opinion {
    pub best: Direction,
    pub runner_up: Direction,
    /// The grade of the second.
    pub margin: Grade,
}

pub struct Judges {
    /// A shallower `expectimax`, which passes over most boards cheaply.
    scout: Searcher,
    network: Searcher,
    expectimax: Searcher,
}

impl Judges {
    pub fn new() -> Result<Self, SolverError> {
        let at = |solver, depth| Searcher::new(Size::Four, Some(solver), Some(depth));
        Ok(Self {
            scout: at(Solver::Expectimax, 3)?,
            network: at(Solver::Network, 4)?,
            expectimax: at(Solver::Expectimax, 4)?,
        })
    }

    /// The move that looks like the only right one, if the board could be a puzzle.
    pub fn first_opinion(&mut self, board: &Board) -> Option<Direction> {
        let empty = board.exponents().iter().filter(|&&exponent| exponent == 0).count();
        if empty > MAX_EMPTY_CELLS || legal_moves(board).count() < MIN_LEGAL_MOVES {
            return None;
        }
        legal_moves(board).find(|&direction| leaves_it_tidy(board, direction))?;
        clear_winner(&mut self.scout, board).filter(|&best| leaves_it_tidy(board, best) && is_explicable(board, best))
    }

    /// What `network` thinks, if it too finds `best` better than any other move, by whatever margin.
    pub fn second_opinion(&mut self, board: &Board, best: Direction) -> Option<Opinion> {
        opinion(&mut self.network, board).filter(|opinion| opinion.best == best && opinion.margin > Grade::Best)
    }

    /// Whether the first opinion stands when `expectimax` looks further.
    pub fn confirms(&mut self, board: &Board, best: Direction) -> bool {
        clear_winner(&mut self.expectimax, board) == Some(best)
    }
}

pub fn legal_moves(board: &Board) -> impl Iterator<Item = Direction> + Clone {
    Direction::ALL.into_iter().filter(|&direction| board.slide(direction).is_some())
}

/// Whether the largest tile is then in a corner, with the next beside it, as people try to have them. On a board that
/// stays in disorder, the judges' answer does little better than the other moves when it is played out.
fn leaves_it_tidy(board: &Board, direction: Direction) -> bool {
    const CORNERS_AND_NEIGHBOURS: [(usize, usize); 8] =
        [(0, 1), (0, 4), (3, 2), (3, 7), (12, 8), (12, 13), (15, 11), (15, 14)];
    board.slide(direction).is_some_and(|(slid, _)| {
        let cells = slid.exponents();
        let larger_than = |cell: usize| cells.iter().filter(|&&other| other > cells[cell]).count();
        CORNERS_AND_NEIGHBOURS.into_iter().any(|(corner, beside)| larger_than(corner) == 0 && larger_than(beside) <= 1)
    })
}

/// Whether a fact speaks against each other move, and none of them is safer.
fn is_explicable(board: &Board, best: Direction) -> bool {
    let own_risk = risk(board, best);
    let mut others = legal_moves(board).filter(|&other| other != best);
    own_risk <= Some(MAX_RISK)
        && others.all(|other| !against(board, other, best).is_empty() && risk(board, other) >= own_risk)
}

fn clear_winner(judge: &mut Searcher, board: &Board) -> Option<Direction> {
    opinion(judge, board).filter(|opinion| opinion.margin >= CLEAR_MARGIN).map(|opinion| opinion.best)
}

fn opinion(judge: &mut Searcher, board: &Board) -> Option<Opinion> {
    let Advice { mut options, solver, .. } = judge.solve(board, &mut Budget::unlimited());
    options.sort_by(|a, b| b.value.total_cmp(&a.value));
    let [first, second] = options.first_chunk()?;
    let margin = Grade::of(board, solver, first.value, first.value - second.value)?;
    Some(Opinion { best: first.direction, runner_up: second.direction, margin })
}
