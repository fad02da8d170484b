//! Any text is a board that reads back and slides without losing a tile, or a short error.
#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../src/engine/mod.rs"]
mod engine;

use engine::{Board, Direction};

fn sum(board: &Board) -> u64 {
    board.rows().iter().flatten().sum()
}

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<Board>() {
    Ok(board) => {
        assert_eq!(serde_json::to_string(&board).unwrap().parse(), Ok(board));
        for (after, _) in Direction::ALL.into_iter().filter_map(|direction| board.slide(direction)) {
            assert_eq!(sum(&after), sum(&board));
        }
    }
    Err(error) => assert!(error.to_string().len() < 400),
});
