use std::sync::atomic::AtomicBool;

use super::*;
use crate::{
    engine::{Board, Direction},
    solver::{Budget, Searcher},
};

/// The first game, over a few seeds, in which `choose` lasts `length` moves. It is given the moves made so far.
fn play(size: Size, length: usize, mut choose: impl FnMut(&Board, usize) -> Option<Direction>) -> PlayedGame {
    let mut attempt = |seed| {
        let mut game = PlayedGame::of_seed(format!("following-{seed}").parse().unwrap(), size);
        for made in 0..length {
            game.play(&[choose(&game.position().board, made)?]).unwrap();
        }
        Some(game)
    };
    (0..200).find_map(&mut attempt).expect("some game lasts that long")
}

/// The legal moves, best first, each with how far it falls short.
fn ranking(size: Size, solver: Solver, depth: Option<u8>) -> impl FnMut(&Board) -> Vec<(Direction, f32)> {
    let mut searcher = Searcher::new(size, Some(solver), depth.map(i64::from)).unwrap();
    move |board| {
        let mut options = searcher.solve(board, &mut Budget::unlimited()).options;
        options.sort_by(|a, b| b.value.total_cmp(&a.value));
        options.iter().map(|option| (option.direction, options[0].value - option.value)).collect()
    }
}

fn follower(size: Size, solver: Solver, depth: Option<u8>) -> impl FnMut(&Board, usize) -> Option<Direction> {
    let mut ranking = ranking(size, solver, depth);
    move |board, _| Some(ranking(board).first()?.0)
}

/// Owes nothing to the solvers: large tiles to the top left and equal tiles together, over two slides with no spawn.
fn by_habit(board: &Board, _: usize) -> Option<Direction> {
    fn value(board: &Board, slides: u32) -> u64 {
        let side = board.size().side();
        let cell =
            |(i, &exponent): (usize, &u8)| ((1u64 << exponent) & !1) * (2 * side - i / side - i % side).pow(2) as u64;
        let slid = Direction::ALL.into_iter().filter(|_| slides > 0).filter_map(|way| board.slide(way));
        let later = slid.map(|(next, points)| 8 * points + value(&next, slides - 1)).max();
        later.unwrap_or_else(|| board.exponents().iter().enumerate().map(cell).sum())
    }
    let options = Direction::ALL.into_iter().filter_map(|way| Some((way, board.slide(way)?)));
    options.max_by_key(|(_, (next, points))| 16 * points + value(next, 0) + value(next, 2)).map(|(way, _)| way)
}

fn screened(game: &PlayedGame, effort: Effort) -> Following {
    Jury::new(game.size(), effort).unwrap().screen(game, &AtomicBool::new(false)).unwrap()
}

#[test]
fn a_steady_follower_of_each_solver_is_named_within_600_moves() {
    for (solver, depth) in
        [(Solver::Network, Some(2)), (Solver::Network, None), (Solver::Expectimax, Some(3)), (Solver::Snake, Some(3))]
    {
        let found = screened(&play(Size::Four, 600, follower(Size::Four, solver, depth)), Effort::Full);
        assert!(found.is_overwhelming() && found.solver == solver, "{solver} {depth:?}: {found:?}");
    }
}

#[test]
fn the_quick_judges_know_depth_1_and_the_larger_boards_are_judged_too() {
    for (size, solver) in [(Size::Four, Solver::Network), (Size::Five, Solver::Expectimax)] {
        let found = screened(&play(size, 600, follower(size, solver, Some(1))), Effort::Quick);
        assert!(found.is_overwhelming() && (found.solver, found.depth) == (solver, Some(1)), "{found:?}");
    }
}

#[test]
fn a_player_by_habit_raises_no_doubt() {
    for size in [Size::Four, Size::Five] {
        let found = screened(&play(size, 500, by_habit), Effort::Full);
        assert!(!found.is_doubtful(), "{size:?}: {found:?}");
    }
}

#[test]
fn help_late_in_a_game_or_only_on_crowded_boards_is_noticed() {
    let is_crowded = |board: &Board, _| board.exponents().iter().filter(|&&exponent| exponent == 0).count() <= 4;
    let helped: [fn(&Board, usize) -> bool; 2] = [|_, made| made >= 400, is_crowded];
    for is_helped in helped {
        let mut solver = follower(Size::Four, Solver::Expectimax, Some(2));
        let choose =
            |board: &Board, made| if is_helped(board, made) { solver(board, made) } else { by_habit(board, made) };
        let found = screened(&play(Size::Four, 1000, choose), Effort::Full);
        assert!(found.is_doubtful() && found.solver == Solver::Expectimax, "{found:?}");
    }
}

/// A player who loses next to nothing, but shares no solver's taste in near ties, may simply be very good.
#[test]
fn small_losses_alone_raise_a_doubt_and_never_move_a_game() {
    let mut ranking = ranking(Size::Four, Solver::Expectimax, Some(2));
    let choose = |board: &Board, made: usize| match ranking(board)[..] {
        [_, (second, loss), ..] if loss < 150.0 && made.is_multiple_of(2) => Some(second),
        ref options => Some(options.first()?.0),
    };
    let found = screened(&play(Size::Four, 1400, choose), Effort::Full);
    assert!(found.is_doubtful() && !found.is_overwhelming() && found.losses > found.picks, "{found:?}");
}

#[test]
fn a_game_without_moves_has_no_evidence_and_cancelled_work_has_no_result() {
    assert_eq!(screened(&play(Size::Four, 0, by_habit), Effort::Full).strength(), 0.0);
    let jury = Jury::new(Size::Four, Effort::Full).unwrap();
    assert_eq!(jury.screen(&play(Size::Four, 5, by_habit), &AtomicBool::new(true)), None);
}
