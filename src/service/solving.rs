//! Asking a solver about a board, within a budget.

use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{App, Error, ErrorCode, Lane, Result};
use crate::{
    engine::{Board, BoardTextError, Direction, Spawn},
    solver::{Advice, Budget, Choice, Searcher, Solver, SolverError},
};

/// The boards that one move's search may judge: a tenth of a second on 4×4, and up to three on 6×6.
const BOARDS_FOR_A_MOVE: u64 = 1_000_000;
/// A batch begins no further move once it has judged this many.
const BOARDS_FOR_A_BATCH: u64 = 400_000;
const DEFAULT_BATCH: u32 = 100;
const LONGEST_BATCH: u32 = 2000;

/// A board as it arrived: rows of tile values, or typed text.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub enum RawBoard {
    Rows(Vec<Value>),
    Text(String),
}

impl TryFrom<Value> for RawBoard {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Array(rows) => Ok(Self::Rows(rows)),
            Value::String(text) => Ok(Self::Text(text)),
            _ => Err("expected an array of rows, or the rows as text"),
        }
    }
}

impl RawBoard {
    fn parse(&self) -> Result<Board> {
        let rows = match self {
            Self::Text(text) => return Ok(text.parse()?),
            Self::Rows(rows) => rows,
        };
        let row = |(y, row): (usize, &Value)| {
            let tile = |(x, cell): (usize, &Value)| {
                cell.as_u64().ok_or_else(|| BoardTextError::cell(y, x, &cell.to_string()).into())
            };
            let cells =
                row.as_array().ok_or_else(|| ErrorCode::BadBoard.because(format!("row {} is not an array", y + 1)));
            cells?.iter().enumerate().map(tile).collect::<Result<Vec<_>>>()
        };
        Ok(Board::from_rows(&rows.iter().enumerate().map(row).collect::<Result<Vec<_>>>()?)?)
    }
}

/// A board, and a solver set up for it.
pub struct Question {
    board: Board,
    searcher: Searcher,
}

impl Question {
    pub fn new(board: &RawBoard, solver: Option<&str>, depth: Option<i64>) -> Result<Self> {
        let board = board.parse()?;
        Ok(Self { board, searcher: Searcher::new(board.size(), solver.map(str::parse).transpose()?, depth)? })
    }
}

/// Moves that a solver made, one after another.
#[derive(Debug, Serialize)]
pub struct Batch {
    solver: Solver,
    steps: Vec<Played>,
}

#[derive(Debug, Serialize)]
struct Played {
    best: Direction,
    options: Vec<Choice>,
    depth: u8,
    spawn: NewTile,
}

#[derive(Debug, Serialize)]
struct NewTile {
    cell: usize,
    value: u64,
}

impl App {
    pub async fn solve(&self, Question { board, mut searcher }: Question) -> Result<Advice> {
        self.compute(Lane::Analysis, move |cancelled| {
            Ok(searcher.solve(&board, &mut Budget::new(BOARDS_FOR_A_MOVE, cancelled)))
        })
        .await
    }

    /// Plays up to `moves` moves, and at least one unless the game is over. The spawns belong to no seed.
    pub async fn autoplay(&self, Question { mut board, mut searcher }: Question, moves: Option<u32>) -> Result<Batch> {
        let moves = moves.unwrap_or(DEFAULT_BATCH);
        if !(1..=LONGEST_BATCH).contains(&moves) {
            return Err(ErrorCode::BadRequest.because(format!("moves is 1 to {LONGEST_BATCH}, not {moves}")));
        }
        self.compute(Lane::Analysis, move |cancelled| {
            let (mut steps, mut judged) = (Vec::new(), 0);
            while steps.len() < moves as usize && judged < BOARDS_FOR_A_BATCH && !cancelled.load(Ordering::Relaxed) {
                let mut budget = Budget::new(BOARDS_FOR_A_MOVE, cancelled);
                let Advice { best: Some(best), options, depth, .. } = searcher.solve(&board, &mut budget) else {
                    break;
                };
                let (slid, _) = board.slide(best).expect("a solver's move is legal");
                let random = getrandom::u64().map_err(Error::internal)?;
                let spawn = Spawn::pick(&slid, [random as u32, (random >> 32) as u32]);
                steps.push(Played {
                    best,
                    options,
                    depth,
                    spawn: NewTile { cell: spawn.cell, value: 1 << spawn.exponent },
                });
                board = slid.with(spawn);
                judged += budget.used();
            }
            Ok(Batch { solver: searcher.solver(), steps })
        })
        .await
    }
}

impl From<BoardTextError> for Error {
    fn from(error: BoardTextError) -> Self {
        ErrorCode::BadBoard.because(error)
    }
}

impl From<SolverError> for Error {
    fn from(error: SolverError) -> Self {
        match error {
            SolverError::Unknown(_) => ErrorCode::BadRequest.because(error),
            SolverError::Size(_) => ErrorCode::BadBoard.because(error),
            SolverError::Depth(_) => ErrorCode::BadDepth.because(error),
        }
    }
}
