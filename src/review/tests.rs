use std::sync::atomic::AtomicBool;

use serde::Deserialize;

use super::{
    analysis::{Reviewer, Totals, Turn, turns},
    foresight::{THRESHOLD, screen},
};
use crate::{
    engine::{Board, Direction, MoveList, Seed, Size},
    solver::grid::Grid,
};

#[derive(Deserialize)]
struct Simulated {
    player: String,
    seed: String,
    moves: String,
}

/// The vectors' runs by players whose names start with one of `kinds`.
fn simulated(kinds: &[&str]) -> Vec<(Seed, MoveList)> {
    let file = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/runs.json")).unwrap();
    let runs = serde_json::from_slice::<serde_json::Value>(&file).unwrap()["runs"].take();
    let runs = serde_json::from_value::<Vec<Simulated>>(runs).unwrap().into_iter();
    let wanted = runs.filter(|run| kinds.iter().any(|kind| run.player.starts_with(kind)));
    wanted.map(|run| (run.seed.parse().unwrap(), run.moves.parse().unwrap())).collect()
}

/// How many of those runs are caught, and how many there are.
fn caught(kinds: &[&str]) -> (usize, usize) {
    let runs = simulated(kinds);
    let evidence = runs.iter().map(|(seed, list)| screen(seed, Size::Four, &list.directions().unwrap()));
    (evidence.filter(|&evidence| evidence >= THRESHOLD).count(), runs.len())
}

#[test]
fn honest_runs_pass_also_with_the_opening_known_by_heart() {
    assert_eq!(caught(&["honest", "sloppy", "recall"]), (0, 18));
}

#[test]
fn peekers_and_most_subtler_cheats_are_caught() {
    assert_eq!(caught(&["peek"]), (8, 8));
    assert!(matches!(caught(&["glance", "beam"]), (9.., 10)));
}

#[test]
fn the_first_200_moves_are_not_judged() {
    let (seed, list) = &simulated(&["peek"])[0];
    let moves = list.directions().unwrap();
    assert_eq!(screen(seed, Size::Four, &moves[..200]), 0.0);
    assert!(screen(seed, Size::Four, &moves[..300]) > 0.0);
}

#[test]
fn luck_averages_zero_over_the_spawns_that_could_come() {
    for text in ["256 64 4 0 / 128 32 8 2 / 16 4 0 0 / 2 0 0 0", "64 32 8 4 2/4 16 2 8 4/2 8 4 2 0/4 2 0 0 0/0 0 0 0 2"]
    {
        let (board, played): (Board, _) = (text.parse().unwrap(), Direction::Right);
        let mut reviewer = Reviewer::new(board.size(), None).unwrap();
        let (mut mean, mut variance) = (0.0, 0.0);
        board.slide(played).unwrap().0.for_each_spawn(|spawn, odds| {
            let luck = reviewer.step(&Turn { board, played, spawn }).luck;
            mean += odds * luck;
            variance += odds * luck * luck;
        });
        assert!(mean.abs() < 1e-4 && (variance - 1.0).abs() < 1e-4, "{text}: {mean}, {variance}");
    }
}

#[test]
fn tools_are_not_moves_and_a_page_is_a_slice_of_the_whole() {
    let (seed, list) = ("tools".parse().unwrap(), "RULDRULDRULD clear(4) RULD".parse().unwrap());
    let review = |range| {
        let (total, turns) = turns(&seed, Size::Five, &list, range).unwrap();
        (total, Reviewer::new(Size::Five, None).unwrap().steps(&turns, &AtomicBool::new(false)).unwrap())
    };
    let (total, whole) = review(0..100);
    assert_eq!((total, whole.len()), (16, 16));
    assert_eq!(review(10..14), (16, whole[10..14].to_vec()));
    assert!(whole.iter().all(|step| step.loss >= 0.0 && (step.played != step.best || step.loss == 0.0)));
    assert_eq!((Totals::of(&[]).accuracy(), Totals::of(&[]).luck()), (100.0, 0.0));
}

#[test]
fn a_cancelled_review_stops() {
    let (_, turns) = turns(&"a".parse().unwrap(), Size::Five, &"LDRU".parse().unwrap(), 0..4).unwrap();
    assert_eq!(Reviewer::new(Size::Five, None).unwrap().steps(&turns, &AtomicBool::new(true)), None);
}

#[test]
fn accuracy_rises_with_skill() {
    let accuracy = |kind| {
        let mut totals = Totals::default();
        for (seed, list) in simulated(&[kind]) {
            let (_, turns) = turns(&seed, Size::Four, &list, 0..600).unwrap();
            let steps = Reviewer::new(Size::Four, Some(2)).unwrap().steps(&turns, &AtomicBool::new(false));
            totals += Totals::of(&steps.unwrap());
        }
        totals.accuracy()
    };
    let found = ["honest-1", "sloppy", "honest-2"].map(accuracy);
    assert!(found[0] < found[1] && found[1] < found[2], "{found:?}");
}
