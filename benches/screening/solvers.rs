//! The screening for solvers, measured on their followers and on honest players.

use std::sync::atomic::AtomicBool;

use cpu_time::ThreadTime;

use crate::{
    engine::{Board, Direction, Size, Spawn},
    followers::{Disguise, Follower, LATE},
    game::{PlayedGame, Turn},
    games::{cached, honest_games, play},
    honest::Honest,
    review::{
        following::{Effort, Following, Jury},
        foresight,
    },
    solver::Solver::{self, Expectimax, Network, Snake},
};

/// The moves with help that a follower's game has. One that ends sooner is played again on another seed.
const STEADY_MOVES: usize = 600;
const DISGUISED_MOVES: usize = 1000;

#[derive(Default)]
struct Counts {
    games: usize,
    moved: usize,
    queued: usize,
}

fn heading() {
    println!(
        "player                                   games  moves  moved queued  picks: least most  losses: most  µs a move"
    );
}

fn report(name: &str, games: &[PlayedGame], total: &mut Counts) {
    let start = ThreadTime::now();
    let found: Vec<_> = games.iter().map(|game| jury().screen(game, &AtomicBool::new(false)).unwrap()).collect();
    let moves: usize = games.iter().map(|game| game.moves().len()).sum();
    let moved = found.iter().filter(|found| found.is_overwhelming()).count();
    let queued = found.iter().filter(|found| found.is_doubtful()).count() - moved;
    let fold =
        |part: fn(&Following) -> f64, pick: fn(f64, f64) -> f64| found.iter().map(part).reduce(pick).unwrap_or(0.0);
    println!(
        "{name:40} {:5} {:6} {moved:6} {queued:6} {:13.1} {:4.1} {:13.1} {:10.1}",
        games.len(),
        moves / games.len().max(1),
        fold(|found| found.picks, f64::min),
        fold(|found| found.picks, f64::max),
        fold(|found| found.losses, f64::max),
        1e6 * start.elapsed().as_secs_f64() / moves.max(1) as f64,
    );
    *total = Counts { games: total.games + games.len(), moved: total.moved + moved, queued: total.queued + queued };
}

fn print_total(name: &str, Counts { games, moved, queued }: &Counts) {
    println!("{name}: of {games} games, {moved} moved and {queued} queued\n");
}

pub fn honest(name: &str, kinds: &[Honest], series: &str, games: u32) {
    heading();
    let mut total = Counts::default();
    let mut foresight = Vec::new();
    for &kind in kinds {
        let games = honest_games(kind, series, games);
        report(&format!("{kind:?}"), &games, &mut total);
        foresight.extend(games.iter().map(foresight::screen));
    }
    println!("the highest evidence of foresight: {:.1}", foresight.into_iter().fold(0.0, f64::max));
    print_total(name, &total);
}

pub fn boards(file: &str) {
    #[derive(serde::Deserialize)]
    struct Played {
        cells: [u32; 16],
        r#move: String,
    }
    let played: Vec<Played> = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let turn = |Played { cells, r#move }: &Played| {
        let mut board = Board::empty(Size::Four);
        board.exponents_mut().copy_from_slice(&cells.map(|tile| tile.max(1).ilog2() as u8));
        let played = Direction::ALL.into_iter().find(|way| r#move.starts_with(way.letter())).expect("a direction");
        // No judge looks at the spawn.
        Turn { board, played, spawn: Spawn { cell: 0, exponent: 1 } }
    };
    let found = jury().screen_turns(played.len(), played.iter().map(turn), &AtomicBool::new(false));
    println!("{} moves: {:.1?}", played.len(), found.unwrap());
}

fn jury() -> Jury {
    Jury::new(Size::Four, Effort::Full).unwrap()
}

pub fn steady(series: &str, games: u32) {
    let judges =
        Solver::ALL.into_iter().flat_map(|solver| [Some(1), Some(2), Some(3), None].map(|depth| (solver, depth)));
    followers(&Vec::from_iter(judges), Disguise::Steady, series, games);
}

pub fn disguised(disguises: &[Disguise], series: &str, games: u32) {
    let judges = [
        (Network, Some(1)),
        (Network, Some(2)),
        (Network, None),
        (Expectimax, Some(2)),
        (Expectimax, None),
        (Snake, None),
    ];
    disguises.iter().for_each(|&disguise| followers(&judges, disguise, series, games));
}

fn followers(judges: &[(Solver, Option<i64>)], disguise: Disguise, series: &str, games: u32) {
    let (least, most) = match disguise {
        Disguise::Steady => (STEADY_MOVES, STEADY_MOVES),
        Disguise::Late => (LATE + STEADY_MOVES, LATE + STEADY_MOVES),
        _ => (STEADY_MOVES, DISGUISED_MOVES),
    };
    heading();
    let mut total = Counts::default();
    for &(solver, depth) in judges {
        let name = format!("{solver} {} {disguise:?}", depth.map_or("default".into(), |depth| depth.to_string()));
        let mut player = Follower::new(solver, depth, disguise);
        let is_long_enough = |game: &PlayedGame| game.moves().len() >= least;
        let long_enough = cached(&format!("{name} {:x}", player.version()), series, games, is_long_enough, |seed| {
            play(seed, most, |board, made, dice| player.choose(board, made, dice))
        });
        report(&name, &long_enough, &mut total);
    }
    print_total(&format!("{disguise:?}"), &total);
}
