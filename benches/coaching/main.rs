//! Measures the review's coaching on simulated players.
//!
//!     cargo bench --bench coaching -- [habits | reasons | danger | time] [GAMES] [SEED]
//!
//! `GAMES` is for each kind of player, and `SEED` begins the name of each game's seed. The thresholds were chosen with
//! `tune`, and docs/contributors/coaching.md reports `eval`, the default.

// The private modules are included whole, and only part of them is used.
#![allow(dead_code, unused_imports)]

#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/game/mod.rs"]
mod game;
mod players;
#[path = "../../src/review/mod.rs"]
mod review;
#[path = "../../src/solver/mod.rs"]
mod solver;

use cpu_time::ThreadTime;
use engine::Size;
use game::Turn;
use players::{Flaw, Player};
use review::{
    analysis::{MoveReview, Reviewer, Summary, Totals},
    grade::Grade,
    reasons::{Reason, against},
};
use solver::Solver::{Expectimax, Network, Snake};

/// A longer game is left unfinished.
const MAX_MOVES: u32 = 1000;
/// A defeat within this many moves is soon.
const SOON: usize = 40;

/// Players of about a person's strength, with no habit planted.
const ORDINARY: [Player; 4] = [
    Player { solver: Expectimax, depth: 2, flaw: Flaw::Random(20) },
    Player { solver: Expectimax, depth: 2, flaw: Flaw::Random(5) },
    Player { solver: Expectimax, depth: 1, flaw: Flaw::None },
    Player { solver: Snake, depth: 2, flaw: Flaw::None },
];

struct Trial {
    games: u32,
    seed: String,
}

fn main() {
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let games = args.get(1).map_or(10, |games| games.parse().expect("a number of games"));
    let trial = Trial { games, seed: args.get(2).map_or("eval", String::as_str).to_owned() };
    let parts: [(_, fn(&Trial)); 4] = [("time", time), ("habits", habits), ("reasons", reasons), ("danger", danger)];
    for (name, part) in parts {
        if args.first().is_none_or(|arg| arg == name) {
            part(&trial);
        }
    }
}

impl Trial {
    /// Every player has seeds of its own.
    fn reviews(&self, player: Player, size: Size) -> impl Iterator<Item = (Vec<Turn>, Vec<MoveReview>)> {
        let name = format!("{player:?}").replace(|c: char| !c.is_ascii_uppercase() && !c.is_ascii_digit(), "");
        (1..=self.games).map(move |game| {
            let turns = player.play(&format!("{}-{game}-{name}", self.seed), size, MAX_MOVES);
            let steps = review(&turns);
            (turns, steps)
        })
    }
}

fn review(turns: &[Turn]) -> Vec<MoveReview> {
    let mut reviewer = Reviewer::new(turns[0].board.size(), None).unwrap();
    turns.iter().map(|turn| reviewer.step(turn)).collect()
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// How often a planted habit is named first, in a player that shares the reviewer's evaluator and in one that does not.
fn habits(trial: &Trial) {
    for (solver, depth) in [(Network, 2), (Expectimax, 2)] {
        println!(
            "\n| Planted in `{solver}` at depth {depth} | Mean moves | First | First or second |\n|---|---|---|---|"
        );
        let mut all = Vec::new();
        for reason in Reason::ALL {
            let player = Player { solver, depth, flaw: Flaw::Habit(reason) };
            let (mut moves, mut ranks) = (0, Vec::new());
            for (_, steps) in trial.reviews(player, Size::Four) {
                let mut summary = Summary::default();
                summary.add(&steps);
                ranks.push(summary.habits.costliest_first().iter().position(|habit| habit.reason == reason));
                moves += steps.len();
            }
            println!("| {reason:?} | {} | {} |", moves / ranks.len(), rank_columns(&ranks));
            all.extend(ranks);
        }
        println!("| All | | {} |", rank_columns(&all));
    }
}

fn rank_columns(ranks: &[Option<usize>]) -> String {
    let within = |places| percent(ranks.iter().flatten().filter(|&&rank| rank < places).count(), ranks.len());
    format!("{:.0}% | {:.0}%", within(1), within(2))
}

/// How moves are graded, and how many of the mistakes and blunders have a reason. As a control, the last column swaps
/// the two moves: how often some fact would speak against the best move.
fn reasons(trial: &Trial) {
    println!("\n| Player | Mean moves | Accuracy | Inaccuracies | Mistakes | Blunders | With a reason | Swapped |");
    println!("|---|---|---|---|---|---|---|---|");
    let strong = [Expectimax, Network].map(|solver| Player { solver, depth: 2, flaw: Flaw::None });
    let on_four = ORDINARY.into_iter().chain(strong).map(|player| (player, Size::Four));
    let mut all = Vec::new();
    for (player, size) in on_four.chain([(ORDINARY[0], Size::Five)]) {
        let games = Vec::from_iter(trial.reviews(player, size));
        print_grades(&format!("{player}, {0}×{0}", size.side()), &games);
        all.extend(games);
    }
    print_grades("All", &all);
}

fn print_grades(name: &str, games: &[(Vec<Turn>, Vec<MoveReview>)]) {
    let steps = || games.iter().flat_map(|(_, steps)| steps);
    let accuracy = |(_, steps): &(_, Vec<_>)| Totals::of(steps).accuracy();
    let [inaccuracies, mistakes, blunders] = [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder]
        .map(|grade| percent(steps().filter(|step| step.grade == grade).count(), steps().count()));
    let moves = || games.iter().flat_map(|(turns, steps)| turns.iter().zip(steps));
    let grave = || moves().filter(|(_, step)| step.grade >= Grade::Mistake);
    let swapped = grave().filter(|(turn, step)| !against(&turn.board, step.best, step.played).is_empty());
    println!(
        "| {name} | {} | {:.1} | {inaccuracies:.1}% | {mistakes:.1}% | {blunders:.1}% | {:.0}% of {} | {:.0}% |",
        steps().count() / games.len(),
        games.iter().map(accuracy).sum::<f64>() / games.len() as f64,
        percent(grave().filter(|(_, step)| !step.reasons.is_empty()).count(), grave().count()),
        grave().count(),
        percent(swapped.count(), grave().count()),
    );
}

/// Whether games do end soon after the boards that are called dangerous.
fn danger(trial: &Trial) {
    let games = ORDINARY.into_iter().flat_map(|player| trial.reviews(player, Size::Four));
    let mut boards = Vec::new();
    for (_, steps) in games.filter(|(turns, _)| turns.len() < MAX_MOVES as usize) {
        boards.extend(steps.iter().rev().enumerate().map(|(left, step)| (step.danger, left < SOON)));
    }
    println!("\n| Danger | Boards | Lost within {SOON} moves |\n|---|---|---|");
    for band in [0.0..0.1, 0.1..0.25, 0.25..0.5, 0.5..0.75, 0.75..1.001] {
        let within = || boards.iter().filter(|(danger, _)| band.contains(danger));
        let (count, lost) = (within().count(), within().filter(|(_, is_lost)| *is_lost).count());
        let (share, lost) = (percent(count, boards.len()), percent(lost, count));
        println!("| {:.0}–{:.0}% | {share:.0}% | {lost:.0}% |", 100.0 * band.start, 100.0 * band.end);
    }
}

/// The processor time of reviewing 1,000 moves. The first review also unpacks the network.
fn time(trial: &Trial) {
    let player = Player { solver: Expectimax, depth: 2, flaw: Flaw::None };
    let games = (1..).map(|game| player.play(&format!("{}-{game}-time", trial.seed), Size::Four, 1000));
    let seconds = |turns: Vec<Turn>| {
        let start = ThreadTime::now();
        serde_json::to_vec(&review(&turns)).unwrap();
        format!("{:.2}", start.elapsed().as_secs_f64())
    };
    let times = games.filter(|turns| turns.len() == 1000).take(trial.games as usize).map(seconds);
    println!("Seconds for 1,000 moves: {}", Vec::from_iter(times).join(", "));
}
