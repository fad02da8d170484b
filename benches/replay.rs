//! Replays the longest game of the test vectors with the engine, and with a plain loop over cells.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use daily2048::engine::{Action, Direction, MoveList, Seed, Size, replay};
use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};

const ROUNDS: usize = 200;

/// The rules written the obvious way, for 4×4 alone and without allocating. Returns the score.
fn plain_replay(seed: &str, moves: &MoveList) -> u64 {
    let mut key = [0; 32];
    key[..seed.len()].copy_from_slice(seed.as_bytes());
    let mut stream = ChaCha20Rng::from_seed(key);
    let mut spawn = |cells: &mut [u32; 16]| {
        let empty = cells.iter().filter(|&&tile| tile == 0).count() as u64;
        let index = (u64::from(stream.next_u32()) * empty) >> 32;
        let value = if (u64::from(stream.next_u32()) * 10) >> 32 == 0 { 4 } else { 2 };
        *cells.iter_mut().filter(|tile| **tile == 0).nth(index as usize).unwrap() = value;
    };
    let (mut cells, mut score) = ([0; 16], 0);
    spawn(&mut cells);
    spawn(&mut cells);
    for &action in moves.actions() {
        let Action::Move(direction) = action else { panic!("the game has no tools") };
        let (wall, along, across): (i32, i32, i32) = match direction {
            Direction::Up => (0, 4, 1),
            Direction::Down => (12, -4, 1),
            Direction::Left => (0, 1, 4),
            Direction::Right => (3, -1, 4),
        };
        let mut after = [0; 16];
        for line in 0..4 {
            let cell = |step: i32| (wall + line * across + step * along) as usize;
            let (mut settled, mut mergeable) = (0, 0);
            for tile in (0..4).map(|step| cells[cell(step)]).filter(|&tile| tile != 0) {
                if tile == mergeable {
                    after[cell(settled - 1)] = 2 * tile;
                    score += u64::from(2 * tile);
                    mergeable = 0;
                } else {
                    after[cell(settled)] = tile;
                    (settled, mergeable) = (settled + 1, tile);
                }
            }
        }
        assert_ne!(after, cells, "an illegal move");
        cells = after;
        spawn(&mut cells);
    }
    score
}

fn main() {
    let vectors: serde_json::Value = serde_json::from_str(include_str!("../tests/data/rules.json")).unwrap();
    let game =
        vectors["games"].as_array().unwrap().iter().max_by_key(|game| game["outcome"]["move_count"].as_u64()).unwrap();
    let seed: Seed = game["seed"].as_str().unwrap().parse().unwrap();
    let moves: MoveList = game["moves"].as_str().unwrap().parse().unwrap();
    let time = |replay: &dyn Fn() -> u64| {
        let started = Instant::now();
        assert_eq!(black_box(replay()), game["outcome"]["score"]);
        started.elapsed()
    };
    // Turn about, so that both meet the same machine.
    let (mut engine, mut plain): (Vec<_>, Vec<_>) = (0..ROUNDS)
        .map(|_| {
            (
                time(&|| replay(&seed, Size::Four, black_box(&moves)).unwrap().score),
                time(&|| plain_replay(seed.as_str(), black_box(&moves))),
            )
        })
        .unzip();
    let [engine, plain] = [&mut engine, &mut plain].map(|times: &mut Vec<Duration>| {
        times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e9 / moves.actions().len() as f64
    });
    println!("engine {engine:.1} ns a move, plain loop {plain:.1} ns: {:.2}× as fast", plain / engine);
}
