//! A simulated player who never sees a coming tile.

use daily2048::engine::{Action, Board, Direction, Game, MoveList, Outcome, Size, replay};

/// Up to `most` moves of a date's run. Each `style` plays another game; most last several hundred moves.
pub fn daily(date: &str, style: u64, most: usize) -> String {
    continued(date, "", style, most)
}

/// Exactly `length` moves of a date's run that begin with `start`.
pub fn of_length(date: &str, start: &str, style: u64, length: usize) -> String {
    let mut games = (0..500).map(|retry| continued(date, start, style * 1000 + retry, length));
    games.find(|moves| moves.len() == length).expect("some style lasts that long")
}

pub fn outcome(date: &str, moves: &str) -> Outcome {
    replayed(date, moves).unwrap()
}

pub fn is_legal(date: &str, moves: &str) -> bool {
    replayed(date, moves).is_some()
}

fn replayed(date: &str, moves: &str) -> Option<Outcome> {
    replay(&format!("daily:{date}").parse().unwrap(), Size::Four, &moves.parse().unwrap()).ok()
}

fn continued(date: &str, start: &str, style: u64, most: usize) -> String {
    let mut game = Game::new(&format!("daily:{date}").parse().unwrap(), Size::Four);
    start.parse::<MoveList>().unwrap().actions().iter().for_each(|&action| game.apply(action).unwrap());
    let mut dice = style.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
    for _ in start.len()..most {
        let board = game.outcome().board;
        let mut judge = |direction| {
            dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            board.slide(direction).map(|(after, gained)| (gained + best_gain(&after, 2) + (dice >> 61), direction))
        };
        let Some((_, best)) = Direction::ALL.into_iter().filter_map(&mut judge).max_by_key(|&(gain, _)| gain) else {
            break;
        };
        game.apply(Action::Move(best)).unwrap();
    }
    game.moves().to_string()
}

/// The most points in a few more slides, with no tiles appearing.
fn best_gain(board: &Board, slides: u32) -> u64 {
    let gain = |direction| board.slide(direction).map(|(after, gained)| gained + best_gain(&after, slides - 1));
    if slides == 0 { 0 } else { Direction::ALL.into_iter().filter_map(gain).max().unwrap_or(0) }
}
