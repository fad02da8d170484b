use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use super::*;

fn vectors(kind: &str) -> Vec<Value> {
    let file = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/rules.json")).unwrap();
    serde_json::from_value(serde_json::from_slice::<Value>(&file).unwrap()[kind].take()).unwrap()
}

fn parsed<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &Value) -> T {
    text.as_str().unwrap().parse().unwrap()
}

fn position(rows: [[u64; 4]; 4]) -> (Position, Deal) {
    let board = Board::from_rows(&rows).unwrap();
    (Position { board, score: 0, move_count: 0, won: false }, Deal::new(&"a".parse().unwrap()))
}

#[test]
fn keystreams_match_the_vectors_in_any_order() {
    for case in vectors("keystreams") {
        let mut deal = Deal::new(&parsed(&case["seed"]));
        for k in (0..10).chain((0..10).rev()) {
            assert_eq!(json!(deal.words(k as u32)), json!([case["words"][2 * k], case["words"][2 * k + 1]]));
        }
    }
}

#[test]
fn slides_match_the_vectors() {
    for case in vectors("slides") {
        let row: Vec<u64> = serde_json::from_value(case["row"].clone()).unwrap();
        let mut rows = vec![vec![0; row.len()]; row.len()];
        rows[0] = row;
        let board = Board::from_rows(&rows).unwrap();
        let direction = parsed::<MoveList>(&case["move"]).directions().unwrap()[0];
        let (after, gained) = board.slide(direction).unwrap_or((board, 0));
        assert_eq!(json!([after.rows()[0], gained]), json!([case["after"], case["gained"]]), "{case}");
    }
}

#[test]
fn games_match_the_vectors() {
    for case in vectors("games") {
        let size = Size::try_from(case["size"].as_u64().unwrap()).unwrap();
        let outcome = replay(&parsed(&case["seed"]), size, &parsed(&case["moves"])).unwrap();
        assert_eq!(json!(outcome), case["outcome"], "{}", case["seed"]);
    }
}

#[test]
fn a_game_can_be_won_and_over_at_once() {
    let (mut game, mut deal) = position([[1024, 1024, 8, 16], [4, 32, 64, 128], [2, 4, 8, 16], [4, 2, 32, 64]]);
    game.play(Direction::Left, &mut deal).unwrap();
    assert!(game.outcome().won && game.outcome().over);
    game.apply(Action::Clear(2048), &mut deal).unwrap();
    assert!(game.outcome().won && !game.outcome().over);
}

#[test]
fn two_merges_worth_2048_do_not_win() {
    let (mut game, mut deal) = position([[512; 4], [0; 4], [0; 4], [0; 4]]);
    game.play(Direction::Left, &mut deal).unwrap();
    assert_eq!((game.score, game.won), (2048, false));
}

#[test]
fn the_largest_tiles_merge() {
    let mut rows = [[0; 6]; 6];
    rows[0] = [131072, 131072, 0, 0, 1 << 36, 1 << 36];
    let (after, gained) = Board::from_rows(&rows).unwrap().slide(Direction::Left).unwrap();
    assert_eq!((&after.rows()[0][..3], gained), (&[262144, 1 << 37, 0][..], 262144 + (1 << 37)));
}

#[test]
fn a_tool_that_does_nothing_says_why() {
    let (before, mut deal) = position([[2, 2, 0, 0], [0; 4], [0; 4], [0; 4]]);
    for (action, cause) in [
        (Action::Swap(0, 1), NoEffect::EqualTiles),
        (Action::Swap(0, 2), NoEffect::EmptyCell(2)),
        (Action::Swap(16, 0), NoEffect::NoSuchCell(16)),
        (Action::Clear(4), NoEffect::NoSuchTile(4)),
        (Action::Clear(0), NoEffect::NoSuchTile(0)),
        (Action::Clear(2), NoEffect::NothingLeft),
        (Action::Move(Direction::Up), NoEffect::Blocked(Direction::Up)),
    ] {
        let mut game = before;
        assert_eq!((game.apply(action, &mut deal), game), (Err(cause), before));
    }
    assert_eq!(Game::new(&"a".parse().unwrap(), Size::Four).undo(), Err(NoEffect::NothingToUndo));
}

#[test]
fn lists_are_read_generously() {
    for text in ["udlr", "Up DOWN left,right", "updownleftright", "↑↓←→", "\u{feff}U;\r\nD ,\tL\u{a0}R\n"] {
        assert_eq!(text.parse::<MoveList>().unwrap().to_string(), "UDLR", "{text:?}");
    }
    assert_eq!("SWAP ( 3, 7 ) Clear(8)d".parse::<MoveList>().unwrap().to_string(), "swap(3,7)clear(8)D");
    assert_eq!(MoveList::from_items(["up", "D", "←"].map(Some)).unwrap().to_string(), "UDL");
}

#[test]
fn a_bad_list_names_the_character_and_its_position() {
    for (text, start) in [
        ("↑↓x", "'x' at position 3"),
        ("DDWA", "'W' at position 3"),
        ("lef", "'e' at position 2"),
        ("U\u{200b}", "'\\u{200b}' (U+200B) at position 2"),
        ("swap(,3)", "',' at position 6"),
        ("swap(3", "the list ends at position 7"),
        ("clear(99999999999999999999)", "'9' at position 7"),
    ] {
        let error = text.parse::<MoveList>().unwrap_err().to_string();
        assert!(error.starts_with(start), "{text}: {error}");
    }
    let error = MoveList::from_items(["left", "right", "sideways"].map(Some)).unwrap_err();
    assert!(matches!(error, NotationError::Unexpected { position: 3, .. }));
    assert!("U".repeat(1_000_000).parse::<MoveList>().is_ok());
    assert_eq!("U".repeat(1_000_001).parse::<MoveList>(), Err(NotationError::TooLong));
}

#[test]
fn seeds_are_counted_in_bytes_and_kept_as_given() {
    assert_eq!("".parse::<Seed>(), Err(SeedError::Length(0)));
    assert_eq!("数".repeat(11).parse::<Seed>(), Err(SeedError::Length(33)));
    assert_eq!("a\0".parse::<Seed>(), Err(SeedError::Control('\0')));
    assert_eq!(" a ".parse::<Seed>().unwrap().as_str(), " a ");
}

fn sizes() -> impl Strategy<Value = Size> {
    prop::sample::select(vec![Size::Four, Size::Five, Size::Six])
}

fn directions() -> impl Strategy<Value = Direction> {
    prop::sample::select(Direction::ALL.to_vec())
}

fn boards() -> impl Strategy<Value = Board> {
    let cell = prop_oneof![4 => Just(0u8), 8 => 1..4u8, 2 => 15..18u8, 1 => 4..20u8];
    (sizes(), prop::collection::vec(cell, 36)).prop_map(|(size, cells)| {
        let mut board = Board::empty(size);
        board.exponents_mut().copy_from_slice(&cells[..size.cells()]);
        board
    })
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        10 => directions().prop_map(Action::Move),
        1 => (0..36u16, 0..36u16).prop_map(|(a, b)| Action::Swap(a, b)),
        1 => (1..6).prop_map(|exponent| Action::Clear(1u64 << exponent)),
    ];
    prop::collection::vec(action, 0..150)
}

fn sum(board: Board) -> u64 {
    board.rows().iter().flatten().sum()
}

fn turned_clockwise(board: Board) -> Board {
    let (side, mut turned) = (board.size().side(), board);
    for (cell, &exponent) in board.exponents().iter().enumerate() {
        turned.exponents_mut()[cell % side * side + side - 1 - cell / side] = exponent;
    }
    turned
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_table_agrees_with_the_plain_slide(board in boards(), direction in directions()) {
        prop_assert_eq!(board.slide(direction), board.slide_by_cell(direction));
    }

    #[test]
    fn a_move_adds_only_its_spawn_to_the_tile_sum(board in boards(), direction in directions()) {
        let mut game = Position { board, score: 0, move_count: 0, won: false };
        let spawn = game.play(direction, &mut Deal::new(&"sum".parse().unwrap()));
        prop_assert_eq!(sum(game.board), sum(board) + spawn.map_or(0, |spawn| 1 << spawn.exponent));
    }

    #[test]
    fn the_four_directions_are_symmetric(board in boards()) {
        use Direction::*;
        for (direction, turned) in [(Left, Up), (Up, Right), (Right, Down), (Down, Left)] {
            let expected = board.slide(direction).map(|(after, gained)| (turned_clockwise(after), gained));
            prop_assert_eq!(turned_clockwise(board).slide(turned), expected);
        }
    }

    #[test]
    fn undo_then_redo_changes_nothing(size in sizes(), seed in "[a-z]{1,32}", actions in actions()) {
        let seed = seed.parse().unwrap();
        let mut game = Game::new(&seed, size);
        for action in actions {
            let before = game.outcome();
            if game.apply(action).is_ok() {
                let after = game.outcome();
                prop_assert_eq!((game.undo(), game.outcome()), (Ok(action), before));
                prop_assert_eq!((game.apply(action), game.outcome()), (Ok(()), after));
            }
        }
        prop_assert_eq!(replay(&seed, size, &game.moves()), Ok(game.outcome()));
    }

    #[test]
    fn a_written_list_reads_back(actions in actions()) {
        let list: MoveList = actions.into_iter().collect();
        prop_assert_eq!(list.to_string().parse(), Ok(list));
    }
}
