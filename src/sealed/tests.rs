use chrono::{DateTime, TimeDelta, Utc};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{game::MAX_MOVES, *};
use crate::{
    engine::{Direction, Position, Size},
    game::SealedSeed,
    ids::{GameId, GameSerial, PlayerId, PlayerSerial},
    player::Player,
    ranking::Division,
};

const START: DateTime<Utc> = DateTime::UNIX_EPOCH;

fn game(size: Size) -> SealedGame {
    let seed = SealedSeed::new("sealed".parse().unwrap());
    let (id, name) = (PlayerId::generate(), "Ada".to_owned());
    SealedGame {
        serial: GameSerial(1),
        id: GameId::generate(),
        version: 0,
        player: Player { serial: PlayerSerial(1), id, name, bot: false, banned: false, created_at: START },
        position: Position::at(seed.opening(size)),
        seed,
        rules: 1,
        race: None,
        recent: Vec::new(),
        splits: Vec::new(),
        milliseconds: 0,
        created_at: START,
        started_at: None,
        moved_at: START,
        controller: 0,
        finish: None,
        division: Division::People,
        reasons: Vec::new(),
        hidden: false,
        screening: None,
    }
}

fn any_move(game: &mut SealedGame, now: DateTime<Utc>) -> Option<DealtMove> {
    let in_turn = Direction::ALL.into_iter().cycle().skip(game.position.move_count as usize % 4);
    in_turn.take(4).find_map(|direction| game.play(None, direction, now).ok())
}

#[test]
fn the_clock_runs_from_the_first_move_and_never_back() {
    let mut game = game(Size::Four);
    let pauses = [60, 62, 1, 4].map(|second| any_move(&mut game, START + TimeDelta::seconds(second)).unwrap().pause);
    assert_eq!((pauses, game.milliseconds), ([0, 2000, 0, 3000], 5000));
    assert_eq!(game.started_at, Some(START + TimeDelta::seconds(60)));
}

#[test]
fn each_new_top_tile_from_256_is_a_split() {
    let mut game = game(Size::Six);
    for second in 0..1500 {
        any_move(&mut game, START + TimeDelta::seconds(second)).unwrap();
    }
    assert_eq!(Vec::from_iter(game.splits.iter().map(|split| split.tile)), [256, 512, 1024, 2048]);
    for split in &game.splits {
        let top = |moves| game.played(&game.recent).turns().nth(moves as usize).unwrap().board.max_tile();
        assert_eq!([top(split.move_count - 1), top(split.move_count)], [split.tile / 2, split.tile]);
        assert_eq!(split.milliseconds, u64::from(split.move_count - 1) * 1000);
    }
}

#[test]
fn a_game_ends_at_the_limit_or_after_thirty_days_and_only_then_shows_its_seed() {
    let mut long = game(Size::Six);
    long.position.move_count = MAX_MOVES - 2;
    any_move(&mut long, START).unwrap();
    assert_eq!(long.revealed_seed(), None);
    any_move(&mut long, START).unwrap();
    assert_eq!((long.finish.unwrap().ending, long.revealed_seed().unwrap().as_str()), (Ending::Limit, "sealed"));

    let (mut slow, last) = (game(Size::Four), START + TIME_TO_EXPIRE - TimeDelta::milliseconds(1));
    any_move(&mut slow, last).unwrap();
    assert_eq!(any_move(&mut slow, last + TIME_TO_EXPIRE * 2), None);
    slow.stop(Ending::Resigned, last + TIME_TO_EXPIRE * 3);
    assert_eq!(slow.finish, Some(Finish { ending: Ending::Expired, at: last + TIME_TO_EXPIRE }));
}

#[test]
fn seeds_are_long_and_differ() {
    let [one, two] = [(); 2].map(|()| SealedSeed::random());
    assert!(one != two && one.unseal().as_str().len() == 32);
    let abc = SealedSeed::new("abc".parse().unwrap()).commitment();
    assert_eq!(abc, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2048), failure_persistence: None, cases: 64, ..Default::default() })]

    #[test]
    fn a_refusal_changes_nothing_and_the_rest_is_the_seeds_game(
        moves in prop::collection::vec((-1..=1i32, any::<bool>(), prop::sample::select(&Direction::ALL[..]), 0..900i64), 0..600),
    ) {
        let (mut game, mut now) = (game(Size::Four), START);
        for (off_by, numbered, direction, pause) in moves {
            now += TimeDelta::milliseconds(pause);
            let (before, from) = (game.clone(), game.position.move_count.saturating_add_signed(off_by));
            match game.play(numbered.then_some(from), direction, now) {
                Ok(_) => prop_assert!(before.finish.is_none() && (!numbered || from == before.position.move_count)),
                Err(_) => prop_assert_eq!(&game, &before),
            }
            prop_assert_eq!(game.finish.is_some(), game.position.board.is_over());
        }
        prop_assert!(game.follows_from(&game.recent));
        let mut forged = game.recent.clone();
        if let Some(last) = forged.last_mut() {
            last.exponent = 3 - last.exponent;
            prop_assert!(!game.follows_from(&forged));
        }
    }
}
