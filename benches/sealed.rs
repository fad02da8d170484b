//! Simulated players play sealed games on the real server over loopback. Times how soon each tile comes back, what that
//! does to daily submissions, and whether a late move costs more than an early one.
//!
//!     cargo bench --bench sealed -- [--postgres URL] [--players N] [--seconds N]
//!
//! `DAILY2048_BIN` names another binary than the one built with it. Needs Linux.

#[allow(dead_code)]
#[path = "../tests/integration/support/games.rs"]
mod games;
#[path = "support/live.rs"]
mod live;
#[path = "support/player.rs"]
mod player;

use std::{sync::Arc, time::Duration};

use clap::Parser;
use daily2048::engine::Direction;
use futures_util::{StreamExt, future::join_all, stream};
use live::{PAUSE, Schedule, Server, cpu_seconds, report, resident_megabytes, with_database};
use player::{Player, register};
use serde_json::json;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

/// A move that takes longer than this fails the benchmark.
const MAX_DELAY: Duration = Duration::from_secs(30);
const DAILY_RUN_EVERY: Duration = Duration::from_millis(100);
const DAILY_RUN_MOVES: usize = 400;
const IDLE_DAILY_RUNS: usize = 150;
const LATE_MOVE: usize = 50_000;
const MOVES_COMPARED: usize = 300;

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 1000)]
    players: usize,
    #[arg(long, default_value_t = 60)]
    seconds: u64,
    /// A PostgreSQL server on which a database may be created, in place of SQLite
    #[arg(long)]
    postgres: Option<String>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

async fn start(server: &Server, token: &str, size: usize) -> Player {
    let game = server.post("/games", Some(token), json!({"size": size})).await;
    Player::connect(server, token, game["id"].as_str().unwrap()).await
}

/// One of the crowd.
struct Entrant {
    token: String,
    size: usize,
    player: Player,
}

impl Entrant {
    /// Moves on schedule, whatever is still unanswered, and starts another game when one ends. Returns the delays, and
    /// how many games ended.
    async fn play(mut self, server: Arc<Server>, number: usize, schedule: Schedule) -> (Vec<Duration>, usize) {
        let (mut sent, mut delays, mut ended) = (0, Vec::new(), 0);
        while sent < schedule.moves || !self.player.unanswered.is_empty() {
            tokio::select! {
                biased;
                () = sleep_until(schedule.due(number, sent)), if sent < schedule.moves => {
                    self.player.send(schedule.due(number, sent)).await;
                    sent += 1;
                }
                answer = self.player.answer() => match answer {
                    Some(delay) => delays.push(delay),
                    None => {
                        self.player = start(&server, &self.token, self.size).await;
                        ended += 1;
                    }
                },
            }
        }
        (delays, ended)
    }
}

/// Each run is a new player's first. Returns their delays.
async fn submit_daily_runs(server: &Server, date: &str, runs: &[(String, String)]) -> Vec<Duration> {
    let start = Instant::now();
    let submit = async |(index, (token, moves)): (usize, &(String, String))| {
        let due = start + DAILY_RUN_EVERY * index as u32;
        sleep_until(due).await;
        server.post(&format!("/daily/{date}/runs"), Some(token), json!({"moves": moves})).await;
        due.elapsed()
    };
    stream::iter(runs.iter().enumerate()).map(submit).buffered(16).collect().await
}

async fn measure_crowd(args: &Args, server: &Arc<Server>) {
    let (length, date) = (Duration::from_secs(args.seconds), chrono::Utc::now().date_naive().to_string());
    let daily_run = async |index: usize| {
        (register(server, format!("Daily {index}")).await, games::daily(&date, index as u64, DAILY_RUN_MOVES))
    };
    let count = IDLE_DAILY_RUNS + length.div_duration_f64(DAILY_RUN_EVERY) as usize;
    let runs: Vec<_> = stream::iter(0..count).map(daily_run).buffered(16).collect().await;
    let idle = submit_daily_runs(server, &date, &runs[..IDLE_DAILY_RUNS]).await;

    let player = async |number: usize| {
        let (token, size) = (register(server, format!("Player {number}")).await, 4 + number % 2);
        Entrant { player: start(server, &token, size).await, token, size }
    };
    let players: Vec<Entrant> = stream::iter(0..args.players).map(player).buffered(32).collect().await;
    let processes = [[server.process()], ["self".to_owned()]];
    let before = processes.each_ref().map(|processes| cpu_seconds(processes));
    let schedule = Schedule { start: Instant::now() + PAUSE, moves: length.div_duration_f64(PAUSE).round() as usize };
    let playing = players
        .into_iter()
        .zip(0..)
        .map(|(player, number)| tokio::spawn(player.play(server.clone(), number, schedule)));
    let both = async { tokio::join!(join_all(playing), submit_daily_runs(server, &date, &runs[IDLE_DAILY_RUNS..])) };
    let (played, busy) = timeout_at(schedule.start + length + MAX_DELAY, both).await.expect("every move is answered");
    let seconds = schedule.start.elapsed().as_secs_f64();
    let [cores, generator] = [0, 1].map(|i| (cpu_seconds(&processes[i]) - before[i]) / seconds);

    let (delays, ended): (Vec<_>, Vec<usize>) = played.into_iter().map(Result::unwrap).unzip();
    let (delays, ended) = (delays.concat(), ended.iter().sum::<usize>());
    println!("{} players: {:.0} moves a second, {ended} games ended", args.players, delays.len() as f64 / seconds);
    report("a tile comes back", delays);
    let (idle, busy) = (report("a daily run, idle", idle), report("a daily run, meanwhile", busy));
    println!("meanwhile over idle: median {:.2}×, p99 {:.2}×", busy[0] / idle[0], busy[1] / idle[1]);
    let resident = resident_megabytes(&server.process());
    println!("cores: server {cores:.2}, load generator {generator:.2}; server's peak memory {resident:.0} MB");
}

/// On 6×6, where any play lasts that long. The two games take turns, so that both meet the same machine.
async fn measure_late_moves(server: &Server) {
    let mut players = Vec::new();
    for length in [10, LATE_MOVE] {
        let token = register(server, format!("From move {length}")).await;
        let mut player = start(server, &token, 6).await;
        while player.moves < length {
            let keys = (length - player.moves).min(64);
            for direction in [Direction::Up, Direction::Right, Direction::Down, Direction::Left]
                .repeat(16)
                .into_iter()
                .take(keys.max(4))
            {
                player.press(direction, Instant::now()).await;
            }
            while !player.unanswered.is_empty() {
                // A game that ends early by bad luck gives way to another.
                if player.answer().await.is_none() {
                    player = start(server, &token, 6).await;
                }
            }
        }
        players.push((player, Vec::new()));
    }
    for _ in 0..MOVES_COMPARED {
        for (player, delays) in &mut players {
            // Past the server's rest, so that the delay is the move's own.
            tokio::time::sleep(Duration::from_millis(10)).await;
            player.send(Instant::now()).await;
            delays.push(player.answer().await.expect("the game goes on"));
        }
    }
    let late = report("from move 50,000", players.pop().unwrap().1);
    let early = report("from move 10", players.pop().unwrap().1);
    println!("late over early: median {:.2}×", late[0] / early[0]);
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let args = Args::parse();
    let measure = async |database: &str| {
        let server = Arc::new(Server::start(database).await);
        measure_crowd(&args, &server).await;
        timeout(Duration::from_secs(300), measure_late_moves(&server)).await.expect("a game reaches move 50,000");
    };
    with_database(args.postgres.as_deref(), measure).await;
}
