//! Holds a tournament's round of simulated players on the real server over loopback, from its lobby to its result. Times
//! how soon each tile comes back and each move is in the standings, and counts what each phone is sent.
//!
//!     cargo bench --bench tournament -- [--postgres URL] [--instances N] [--players N] [--seconds N]
//!
//! `DAILY2048_BIN` names another binary than the one built with it. Needs Linux.

#[path = "../support/live.rs"]
mod live;
mod phone;
#[path = "../support/player.rs"]
mod player;
mod screen;
mod traffic;

use std::{ops::Range, sync::Arc, time::Duration};

use clap::Parser;
use futures_util::future::join_all;
use live::{Server, cpu_seconds, report, resident_megabytes, with_database};
use phone::Phone;
use player::register;
use screen::{Screen, Sighting};
use serde_json::json;
use tokio::time::{Instant, sleep_until, timeout};

/// On 4×4 a player who does not look ahead would be out within the minute.
const SIZE: usize = 5;
/// The room is followed for this long after the round, which is about the break before the next.
const AFTERMATH: Duration = Duration::from_secs(15);
/// The benchmark fails if it takes this much longer than its lobby, round and aftermath.
const MAX_DELAY: Duration = Duration::from_secs(60);

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(2..=200))]
    players: u16,
    /// The length of the round
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(5..=3600))]
    seconds: u64,
    /// The seconds over which the players arrive
    #[arg(long, default_value_t = 20)]
    lobby: u64,
    /// A PostgreSQL server on which a database may be created, in place of SQLite
    #[arg(long)]
    postgres: Option<String>,
    /// Servers on the one database. The players are dealt out among them, and the projector is on the first
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    instances: u8,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

async fn measure(args: &Args, database: &str) {
    let mut servers = Vec::new();
    for _ in 0..args.instances {
        servers.push(Arc::new(Server::start(database).await));
    }
    let (players, lobby) = (usize::from(args.players), Duration::from_secs(args.lobby));
    let host = register(&servers[0], "Host".into()).await;
    let terms = json!({"size": SIZE, "seconds": args.seconds, "tiles": "sealed", "seats": 200, "rounds": 2});
    let made = servers[0].post("/races", Some(&host), terms).await;
    let room = format!("/races/{}/socket", made["code"].as_str().unwrap());
    let mut projector = Screen::new(servers[0].socket(&format!("{room}?join=false"), &host).await);

    let opened = Instant::now();
    let arrive = |number: usize| {
        let (server, room) = (servers[number % servers.len()].clone(), room.clone());
        tokio::spawn(async move {
            sleep_until(opened + lobby.mul_f64(number as f64 / players as f64)).await;
            Phone::take_part(&server, &room, number).await
        })
    };
    let phones = join_all((0..players).map(arrive));

    let processes = [servers.iter().map(|server| server.process()).collect(), vec!["self".to_owned()]];
    let cpu = || processes.each_ref().map(|processes| cpu_seconds(processes));
    projector.follow_until(|screen| screen.seats == players).await;
    projector.say("start_now").await;
    projector.follow_until(|screen| screen.starts_at.is_some()).await;
    // The next round is held back, so that nothing but this one is measured.
    projector.follow_until(|screen| screen.is_running).await;
    projector.say("pause").await;
    let (started, before) = (projector.starts_at.unwrap(), cpu());
    projector.follow_until(|screen| screen.result.is_some()).await;
    let (ended, after) = (Instant::now(), cpu());
    let phones = tokio::select! {
        phones = phones => Vec::from_iter(phones.into_iter().map(Result::unwrap)),
        () = projector.follow_until(|_| false) => unreachable!(),
    };

    let (moves, seconds) = (phones.iter().map(|phone| phone.moves.len()).sum::<usize>(), ended - started);
    let rate = moves as f64 / seconds.as_secs_f64();
    println!("{players} players and a projector on {} instance(s): {rate:.0} moves a second", args.instances);
    report_delays(&phones, &projector, started..started + Duration::from_secs(args.seconds));
    let phases = [("lobby", opened..started), ("round", started..ended), ("round's end", ended..ended + AFTERMATH)];
    traffic::report("a phone", &Vec::from_iter(phones.iter().map(|phone| &phone.screen.traffic)), &phases);
    traffic::report("the projector", &[&projector.traffic], &phases);
    let [server, generator] = [0, 1].map(|i| (after[i] - before[i]) / seconds.as_secs_f64());
    let resident: f64 = processes[0].iter().map(resident_megabytes).sum();
    println!("cores: server {server:.2}, load generator {generator:.2}; server's peak memory {resident:.0} MB");
    println!("goals: a tile's p99 50 ms, a move's p99 in standings 500 ms, 20 KB a second to a phone");
}

fn report_delays(phones: &[Phone], projector: &Screen, round: Range<Instant>) {
    let delays = |sighting: &Sighting| {
        let (made, at) = (&phones[sighting.racer].moves[sighting.moves.clone()], sighting.at);
        made.iter().map(move |&due| at - due)
    };
    let on_phones = |own: bool| {
        let seen = phones.iter().enumerate().flat_map(|(number, phone)| {
            phone.screen.sightings.iter().filter(move |sighting| (sighting.racer == number) == own)
        });
        Vec::from_iter(seen.flat_map(delays))
    };
    let (own, projected) = (on_phones(true), Vec::from_iter(projector.sightings.iter().flat_map(delays)));
    let made: usize = phones.iter().map(|phone| phone.moves.len()).sum();
    assert_eq!([own.len(), projected.len()], [made; 2], "every move is seen on its own phone and on the projector");

    report("a tile comes back", phones.iter().flat_map(|phone| phone.tiles.clone()).collect());
    report("standings: own move", own);
    report("standings: a rival's", on_phones(false));
    report("standings: projector", projected);
    report("the first board comes", phones.iter().map(|phone| phone.dealt_at - round.start).collect());
    report("the round's end is told", phones.iter().map(|phone| phone.finished_at - round.end).collect());
    report("the result is fetched", phones.iter().map(|phone| phone.result_took).collect());
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let args = Args::parse();
    let limit = Duration::from_secs(args.lobby + args.seconds) + AFTERMATH + MAX_DELAY;
    let measure = async |database: &str| timeout(limit, measure(&args, database)).await.expect("the round ends");
    with_database(args.postgres.as_deref(), measure).await;
}
