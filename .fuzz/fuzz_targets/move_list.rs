//! Any text is a list that reads back and replays, or an error that points into the text.
#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../src/engine/mod.rs"]
mod engine;

use engine::{MoveList, NotationError, Size};

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<MoveList>() {
    Ok(list) => {
        assert_eq!(list.to_string().parse().as_ref(), Ok(&list));
        for size in [Size::Four, Size::Five, Size::Six] {
            if let Err(illegal) = engine::replay(&"fuzz".parse().unwrap(), size, &list) {
                assert_eq!(list.actions()[illegal.action_number - 1], illegal.action);
            }
        }
    }
    Err(NotationError::Unexpected { position, .. }) => assert!((1..=text.chars().count() + 1).contains(&position)),
    Err(NotationError::TooLong) => assert!(text.len() > 1_000_000),
});
