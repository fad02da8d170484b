//! Three computer players behind one interface. Each is given a board and nothing else, so none can know a spawn.

mod budget;
pub mod endgame;
pub mod expectimax;
pub mod grid;
pub mod lines;
pub mod network;
pub mod nibbles;
pub mod random;
pub mod snake;

#[cfg(test)]
mod tests;

use std::{fmt, str::FromStr};

use serde::Serialize;

pub use self::budget::{Budget, Interrupt};
use self::{
    budget::OutOfBudget,
    expectimax::{Search, TranspositionTable},
    network::{Memo, Network},
    nibbles::Nibbles,
};
use crate::engine::{Board, Direction, Size, Spawn};

pub const MAX_DEPTH: u8 = 8;

/// A value for each of [`Direction::ALL`] that is legal.
pub type MoveValues = [Option<f32>; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Solver {
    Snake,
    Expectimax,
    Network,
}

/// Why a solver cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolverError {
    #[error("the solver is snake, expectimax or network, not {0:?}")]
    Unknown(String),
    #[error("network plays only 4×4, and this board is {0}×{0}: use expectimax or snake")]
    Size(usize),
    #[error("the depth is 1 to {MAX_DEPTH}, not {0}")]
    Depth(i64),
    #[error("there is too little free memory for the network solver, which needs 60 MB")]
    NoMemory,
}

impl Solver {
    pub const ALL: [Self; 3] = [Self::Snake, Self::Expectimax, Self::Network];

    pub fn strongest(size: Size) -> Self {
        if size == Size::Four { Self::Network } else { Self::Expectimax }
    }

    pub fn plays(self, size: Size) -> bool {
        self != Self::Network || size == Size::Four
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Snake => "snake",
            Self::Expectimax => "expectimax",
            Self::Network => "network",
        }
    }
}

impl FromStr for Solver {
    type Err = SolverError;

    fn from_str(name: &str) -> Result<Self, SolverError> {
        let found = Self::ALL.into_iter().find(|solver| solver.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| SolverError::Unknown(name.chars().take(32).collect()))
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A legal move, and what a solver makes of it. Higher is better; the scale is the solver's own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct MoveValue {
    #[serde(rename = "move")]
    pub direction: Direction,
    pub value: f32,
}

/// A solver's answer for one board.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Advice {
    /// `None` when the game is over.
    pub best: Option<Direction>,
    pub options: Vec<MoveValue>,
    pub solver: Solver,
    /// The depth of the search that gave the values.
    pub depth: u8,
}

/// A solver set up for boards of one size. It keeps its memory between calls, but no answer depends on an earlier one.
#[derive(Clone)]
pub struct Searcher {
    solver: Solver,
    /// `None` lets each position decide.
    depth: Option<u8>,
    table: TranspositionTable,
    memo: Memo,
}

impl Searcher {
    /// Without a `solver`, the strongest for the size; without a `depth`, the solver's default.
    pub fn new(size: Size, solver: Option<Solver>, depth: Option<i64>) -> Result<Self, SolverError> {
        let solver = solver.unwrap_or(Solver::strongest(size));
        if !solver.plays(size) {
            return Err(SolverError::Size(size.side()));
        }
        let depth = match depth {
            None => (solver == Solver::Snake).then_some(snake::DEFAULT_DEPTH),
            Some(depth) if (1..=MAX_DEPTH.into()).contains(&depth) => Some(depth as u8),
            Some(depth) => return Err(SolverError::Depth(depth)),
        };
        if solver == Solver::Network {
            network::reserve()?;
        }
        Ok(Self { solver, depth, table: TranspositionTable::default(), memo: Memo::default() })
    }

    pub fn solver(&self) -> Solver {
        self.solver
    }

    /// Searches as deep as was asked, or as `budget` allows. Depth 1 is free, so there is always an answer.
    pub fn solve(&mut self, board: &Board, budget: &mut Budget) -> Advice {
        self.table.clear();
        // A search that may be cut short works up to its depth, so that it has a shallower answer to fall back on.
        let mut depth = self.depth.filter(|_| budget.is_unlimited()).unwrap_or(1);
        let mut values = self.values(board, depth, &mut Budget::unlimited()).expect("nothing limits it");
        let start = budget.used();
        while depth < self.depth.unwrap_or(MAX_DEPTH)
            && (self.depth.is_some() || self.is_worth_deepening(depth, values, budget.used() - start))
        {
            let Ok(deeper) = self.values(board, depth + 1, budget) else { break };
            (depth, values) = (depth + 1, deeper);
        }
        let choice = |(direction, value): (Direction, Option<f32>)| Some(MoveValue { direction, value: value? });
        let options: Vec<_> = Direction::ALL.into_iter().zip(values).filter_map(choice).collect();
        let best = options.iter().reduce(|best, next| if next.value > best.value { next } else { best });
        Advice { best: best.map(|choice| choice.direction), options, solver: self.solver, depth }
    }

    /// What a move leads to: each spawn that can follow it, with its odds and the value of the board it makes, searched
    /// `depth` moves further. Not for `snake`, which knows no odds.
    pub fn spawns(&mut self, board: &Board, direction: Direction, depth: u8) -> Vec<(Spawn, f32, f32)> {
        let (table, budget) = (&mut self.table, &mut Budget::unlimited());
        let spawns = match BoardForm::of(board, self.solver) {
            BoardForm::Network(grid) => {
                let spawns = Search::new(Network::new(&mut self.memo), table, budget).spawns(grid, direction, depth);
                spawns.map(|all| all.into_iter().map(|(spawn, odds, v)| (spawn, odds, network::value(v))).collect())
            }
            BoardForm::Narrow(grid) => {
                Search::new(lines::ByTable::new(board), table, budget).spawns(grid, direction, depth)
            }
            BoardForm::Wide => Search::new(lines::ByCell::new(board), table, budget).spawns(*board, direction, depth),
        };
        spawns.expect("nothing limits it")
    }

    fn values(&mut self, board: &Board, depth: u8, budget: &mut Budget) -> Result<MoveValues, OutOfBudget> {
        if self.solver == Solver::Snake {
            return snake::values(board, depth, &snake::WEIGHTS, budget);
        }
        let table = &mut self.table;
        match BoardForm::of(board, self.solver) {
            BoardForm::Network(grid) => {
                let values = Search::new(Network::new(&mut self.memo), table, budget).values(grid, depth)?;
                Ok(values.map(|value| value.map(network::value)))
            }
            BoardForm::Narrow(grid) => Search::new(lines::ByTable::new(board), table, budget).values(grid, depth),
            BoardForm::Wide => Search::new(lines::ByCell::new(board), table, budget).values(*board, depth),
        }
    }

    /// The adaptive depth: whether to look further than `depth`, given the answer so far and the boards it took.
    fn is_worth_deepening(&self, depth: u8, values: MoveValues, boards: u64) -> bool {
        match self.solver {
            _ if values.iter().flatten().count() < 2 => false,
            _ if depth == 1 => true,
            Solver::Network => network::is_worth_deepening(values, boards),
            Solver::Snake | Solver::Expectimax => boards < lines::ENOUGH_BOARDS,
        }
    }
}

/// The form in which expectimax searches a board.
enum BoardForm {
    Network(Nibbles),
    Narrow(Nibbles),
    Wide,
}

impl BoardForm {
    fn of(board: &Board, solver: Solver) -> Self {
        match solver {
            Solver::Network if board.size() == Size::Four => Self::Network(network::root(board)),
            _ => Nibbles::exact(board).map_or(Self::Wide, Self::Narrow),
        }
    }
}
