//! `daily2048 autoplay`

use std::{
    collections::BTreeMap,
    io::{self, Write},
    num::{NonZeroU32, NonZeroUsize},
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Failure, Result, input, print, solve::SolverArgs};
use crate::{
    engine::{Deal, Outcome, Position, Seed, Size},
    service::refuse_unclosed,
    solver::{Budget, Searcher},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    solver: SolverArgs,
    /// The side of the board: 4, 5 or 6
    #[arg(long, default_value = "4", value_parser = input::size)]
    size: Size,
    #[arg(long, default_value = "1")]
    games: NonZeroU32,
    /// The games' seeds are PREFIX-1, PREFIX-2 and so on [default: a random prefix]
    #[arg(long, value_name = "PREFIX", allow_hyphen_values = true)]
    seed: Option<String>,
    /// End a game when it has this tile
    #[arg(long, value_name = "TILE", value_parser = tile)]
    until: Option<u64>,
    /// End a game after this many moves
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    max_moves: u32,
    /// Games in play at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

fn tile(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&tile: &u64| tile > 1 && tile.is_power_of_two()).ok_or("a tile is a power of two from 2")
}

#[derive(Serialize)]
struct Played {
    seed: String,
    #[serde(flatten)]
    outcome: Outcome,
    seconds: f64,
    moves: String,
}

/// What the threads share.
#[derive(Default)]
struct Shared {
    games_begun: AtomicU64,
    moves_made: AtomicU64,
    stop: AtomicBool,
}

pub fn run(args: &Args) -> Result {
    let searcher = args.solver.searcher(args.size)?;
    let prefix = match &args.seed {
        Some(prefix) => prefix.clone(),
        None => format!("{:08x}", getrandom::u32().map_err(Failure::other)?),
    };
    let (games, now) = (u64::from(args.games.get()), chrono::Utc::now());
    let seed = |number: u64| -> Result<Seed> {
        let seed = format!("{prefix}-{number}").parse()?;
        refuse_unclosed(&seed, now)?;
        Ok(seed)
    };
    // Refusals come before any game. The last seed is the longest, and only the first 31 can spell a date.
    (1..=games.min(31)).chain([games]).try_for_each(|number| seed(number).map(drop))?;
    prefix.parse().map_or(Ok(()), |prefix| refuse_unclosed(&prefix, now))?;

    let threads = args.threads.or(thread::available_parallelism().ok()).map_or(1, usize::from).min(games as usize);
    let (shared, (finished, results)) = (Shared::default(), mpsc::channel());
    let summary = thread::scope(|scope| {
        let started = (0..threads).try_for_each(|_| {
            let (mut searcher, finished, shared, seed) = (searcher.clone(), finished.clone(), &shared, &seed);
            let work = move || {
                while let number = shared.games_begun.fetch_add(1, Relaxed) + 1
                    && number <= games
                    && finished
                        .send((number, seed(number).map(|seed| play(args, &mut searcher, &seed, shared))))
                        .is_ok()
                {}
            };
            thread::Builder::new().spawn_scoped(scope, work).map(drop).map_err(Failure::other)
        });
        drop(finished);
        let summary = started.and_then(|()| report(results, games, &shared));
        shared.stop.store(true, Relaxed);
        summary
    })?;
    let _ = writeln!(io::stderr(), "{}: {}", searcher.solver(), summary.describe());
    Ok(())
}

fn play(args: &Args, searcher: &mut Searcher, seed: &Seed, shared: &Shared) -> Played {
    let (start, mut deal, mut moves) = (Instant::now(), Deal::new(seed), String::new());
    let mut position = Position::opening(args.size, &mut deal);
    while position.move_count < args.max_moves
        && args.until.is_none_or(|tile| position.board.max_tile() < tile)
        && !shared.stop.load(Relaxed)
        && let Some(best) = searcher.solve(&position.board, &mut Budget::unlimited()).best
    {
        position.play(best, &mut deal);
        moves.push(best.letter());
        // In batches, since at depth 1 threads would spend their time passing the counter between them.
        if position.move_count.is_multiple_of(100) {
            shared.moves_made.fetch_add(100, Relaxed);
        }
    }
    Played { seed: seed.to_string(), outcome: position.outcome(), seconds: start.elapsed().as_secs_f64(), moves }
}

/// Prints the games in the order of their seeds, and shows progress meanwhile.
fn report(results: mpsc::Receiver<(u64, Result<Played>)>, games: u64, shared: &Shared) -> Result<Summary> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {msg} moves, {elapsed}");
    let progress = ProgressBar::new(games).with_style(style.expect("the template is valid"));
    let (mut early, mut summary) = (BTreeMap::new(), Summary::default());
    loop {
        match results.recv_timeout(Duration::from_millis(200)) {
            Ok((number, played)) => {
                early.insert(number, played?);
                progress.inc(1);
            }
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
        progress.set_message(HumanCount(shared.moves_made.load(Relaxed)).to_string());
        while let Some(played) = early.remove(&(summary.scores.len() as u64 + 1)) {
            progress.suspend(|| print(&played))?;
            summary.add(&played);
        }
    }
    progress.finish_and_clear();
    Ok(summary)
}

#[derive(Default)]
struct Summary {
    scores: Vec<u64>,
    /// Games by their highest tile.
    tiles: BTreeMap<u64, usize>,
    moves: u64,
    seconds: f64,
}

impl Summary {
    fn add(&mut self, played: &Played) {
        self.scores.push(played.outcome.score);
        *self.tiles.entry(played.outcome.max_tile).or_default() += 1;
        self.moves += u64::from(played.outcome.move_count);
        self.seconds += played.seconds;
    }

    fn describe(mut self) -> String {
        self.scores.sort_unstable();
        let (count, games) = (self.scores.len(), self.scores.len() as f64);
        let mean = self.scores.iter().sum::<u64>() as f64 / games;
        let points = |points: f64| HumanCount(points.round() as u64);
        let scores = if count == 1 {
            format!("1 game, score {}", points(mean))
        } else {
            let variance = self.scores.iter().map(|&score| (score as f64 - mean).powi(2)).sum::<f64>() / (games - 1.0);
            let (margin, median) =
                (1.96 * (variance / games).sqrt(), self.scores[(count - 1) / 2].midpoint(self.scores[count / 2]));
            format!("{count} games, mean {} ± {} (95%), median {}", points(mean), points(margin), HumanCount(median))
        };
        let mut reached = 0;
        let rates = self.tiles.iter().rev().take(6).map(|(tile, games_with_it)| {
            reached += games_with_it;
            format!("{tile} in {:.1}%", 100.0 * reached as f64 / games)
        });
        let pace = Duration::from_secs_f64(self.seconds / self.moves.max(1) as f64);
        format!("{scores}, {pace:.1?} a move; reached {}", rates.collect::<Vec<_>>().join(", "))
    }
}
