use std::{
    collections::HashSet,
    sync::{LazyLock, atomic::AtomicBool},
};

use super::*;
use crate::{
    engine::Size,
    review::{explained::Explained, risk::risk},
    solver::{Budget, Searcher, Solver},
};

fn date(days: i64) -> Date {
    "2026-02-27".parse::<Date>().unwrap().plus(days)
}

static NEVER: AtomicBool = AtomicBool::new(false);
static DAY: LazyLock<Vec<Puzzle>> = LazyLock::new(|| puzzles_of(date(0), &NEVER).unwrap());
/// Another day, whose search takes the first games that hold any puzzle at all.
static HURRIED: LazyLock<Vec<Puzzle>> = LazyLock::new(|| Search::new(date(1), 0, &NEVER).unwrap().run().unwrap());

/// The grades of the moves other than the answer.
fn grades(Puzzle { board, best, .. }: &Puzzle, solver: Solver, depth: i64) -> Vec<Grade> {
    let mut judge = Searcher::new(Size::Four, Some(solver), Some(depth)).unwrap();
    let options = Explained::new(board, judge.solve(board, &mut Budget::unlimited())).options;
    options.iter().filter(|option| option.direction != *best).map(|option| option.grade.unwrap()).collect()
}

#[test]
fn a_day_has_five_puzzles_of_its_own_from_easy_to_hard() {
    assert_eq!(DAY.len(), 5);
    assert!(DAY.is_sorted_by_key(|puzzle| puzzle.difficulty) && DAY[0].difficulty < DAY[4].difficulty);
    assert_eq!(DAY.iter().chain(&*HURRIED).map(|puzzle| puzzle.board).collect::<HashSet<_>>().len(), 10);
}

#[test]
fn both_judges_find_the_answer_clearly_best() {
    for puzzle in DAY.iter() {
        for (solver, depth) in [(Solver::Network, 4), (Solver::Expectimax, 4)] {
            let grades = grades(puzzle, solver, depth);
            assert!(grades.len() >= 2 && grades.iter().all(|&grade| grade >= CLEAR_MARGIN), "{solver}: {puzzle:?}");
        }
    }
}

#[test]
fn a_search_that_runs_out_of_games_still_has_five_on_which_the_judges_agree() {
    assert_eq!(HURRIED.len(), 5);
    for puzzle in HURRIED.iter() {
        assert!(grades(puzzle, Solver::Expectimax, 4).iter().all(|&grade| grade >= CLEAR_MARGIN));
        assert_eq!(grades(puzzle, Solver::Network, 4).into_iter().min(), Some(puzzle.margin));
        assert!(puzzle.margin > Grade::Best);
    }
}

#[test]
fn a_clear_margin_counts_before_a_fresh_theme_and_that_before_the_difficulty() {
    let fit = |margin, difficulty, alike| {
        let puzzle = Puzzle { margin, difficulty, ..HURRIED[0].clone() };
        Fit::of(&puzzle, &LEVELS[0], &vec![puzzle.clone(); alike])
    };
    assert!(fit(Grade::Blunder, 0, 1) == PERFECT_FIT);
    let worse_and_worse = [
        PERFECT_FIT,
        fit(CLEAR_MARGIN, 1, 0),
        fit(CLEAR_MARGIN, 4, 0),
        fit(CLEAR_MARGIN, 0, 2),
        fit(Grade::Good, 0, 0),
    ];
    assert!(worse_and_worse.is_sorted_by(|a, b| a > b));
}

#[test]
fn a_fact_speaks_against_every_other_move_and_none_is_safer() {
    for puzzle @ Puzzle { board, best, .. } in DAY.iter().chain(&*HURRIED) {
        assert!(puzzle.others().any(|(other, _)| other == puzzle.runner_up));
        for (other, reasons) in puzzle.others() {
            assert!(!reasons.is_empty() && risk(board, other) >= risk(board, *best));
        }
    }
}

#[test]
fn no_simulated_game_has_a_daily_seed() {
    for date in [date(0), "0000-01-01".parse().unwrap(), "9999-12-31".parse().unwrap()] {
        assert_eq!(Date::of_seed(&seed(date, LEVELS.len(), MAX_GAMES)), None);
    }
}

#[test]
fn a_cancelled_search_stops() {
    assert_eq!(puzzles_of(date(0), &AtomicBool::new(true)), Err(PuzzleError::Cancelled));
}
