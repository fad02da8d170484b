//! Whatever happens in matches and a tournament, on two real instances that are killed at any moment.
//!
//! The steps are seeded, but the tiles and the instances' timing are not, so a failure need not repeat.
//! `CRASH_SEEDS=50` tries more.

use std::{collections::HashMap, time::Instant};

use chrono::{DateTime, TimeDelta, Utc};
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::{Value, json};

use super::seconds;
use crate::support::{ClockedProcess, Database, Player, Socket, column, eventually};

const PLAYERS: usize = 6;
const ROUNDS: u64 = 2;

#[derive(Clone, Copy, Debug)]
enum Deed {
    AskForMatch,
    JoinTournament,
    Move,
    Resign,
    Leave,
    Disconnect,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Act {
        player: usize,
        instance: usize,
        deed: Deed,
    },
    Wait(i64),
    Kill(usize),
    /// Both are killed, and stay down for so many seconds.
    Outage(i64),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let deed = prop_oneof![
        8 => Just(Deed::AskForMatch),
        2 => Just(Deed::JoinTournament),
        6 => Just(Deed::Move),
        3 => Just(Deed::Resign),
        2 => Just(Deed::Leave),
        1 => Just(Deed::Disconnect),
    ];
    let step = prop_oneof![
        24 => (0..PLAYERS, 0..2usize, deed).prop_map(|(player, instance, deed)| Step::Act { player, instance, deed }),
        8 => prop_oneof![5 => 2..6i64, 1 => 6..130i64].prop_map(Step::Wait),
        4 => (0..2usize).prop_map(Step::Kill),
        1 => (0..40i64).prop_map(Step::Outage),
    ];
    prop::collection::vec(step, 80)
}

struct World {
    instances: [ClockedProcess; 2],
    database: Database,
    /// What the clock was at the start, with every wait added, and when that was.
    clock: (DateTime<Utc>, Instant),
    players: Vec<Player>,
    tournament: String,
    /// The room that each player has entered last.
    rooms: HashMap<usize, String>,
    /// By player and room, with the instance that each is on.
    sockets: HashMap<(usize, String), (usize, Socket)>,
}

impl World {
    async fn new() -> Self {
        let (database, start) = (Database::new(), "2026-12-16T12:00:00Z".parse().unwrap());
        let instances = [ClockedProcess::start(&database, start).await, ClockedProcess::start(&database, start).await];
        let (clock, mut players) = ((start, Instant::now()), Vec::new());
        for number in 0..PLAYERS {
            players.push(instances[0].player(&format!("P{number}")).await);
        }
        let terms = json!({"seconds": 20, "tiles": "sealed", "rounds": ROUNDS, "starts_at": start + seconds(60)});
        let tournament = players[0].race(terms).await;
        Self { instances, database, clock, players, tournament, rooms: HashMap::new(), sockets: HashMap::new() }
    }

    fn now(&self) -> DateTime<Utc> {
        self.clock.0 + self.clock.1.elapsed()
    }

    async fn take(&mut self, step: Step) {
        match step {
            Step::Act { player, instance, deed } => self.act(player, instance, deed).await,
            Step::Wait(count) => self.wait(seconds(count)).await,
            Step::Kill(instance) => self.kill(&[instance], TimeDelta::zero()).await,
            Step::Outage(count) => self.kill(&[0, 1], seconds(count)).await,
        }
    }

    async fn wait(&mut self, time: TimeDelta) {
        self.clock.0 += time;
        for instance in 0..2 {
            let now = self.now();
            self.instances[instance].set_time(now).await;
        }
    }

    /// Their sockets connect again, as pages do.
    async fn kill(&mut self, instances: &[usize], down_for: TimeDelta) {
        for &instance in instances {
            self.instances[instance].child.kill().await.unwrap();
        }
        self.clock.0 += down_for;
        for &instance in instances {
            self.instances[instance] = ClockedProcess::start(&self.database, self.now()).await;
        }
        let lost = Vec::from_iter(self.sockets.extract_if(|_, (instance, _)| instances.contains(instance)));
        for ((player, code), (instance, _)) in lost {
            self.connect(player, instance, code).await;
        }
    }

    /// Its room may have expired.
    async fn connect(&mut self, player: usize, instance: usize, code: String) {
        match self.players[player].at(&self.instances[instance]).try_socket(&code, "", &[]).await {
            Ok(socket) => drop(self.sockets.insert((player, code), (instance, socket))),
            Err(status) => assert_eq!(status, 404),
        }
    }

    async fn act(&mut self, player: usize, instance: usize, deed: Deed) {
        let (client, room) = (self.players[player].at(&self.instances[instance]), self.rooms.get(&player).cloned());
        let entered = match deed {
            Deed::AskForMatch => client.post("/matches", json!({})).await.expect(200)["code"].take(),
            Deed::JoinTournament => json!(self.tournament),
            Deed::Move | Deed::Resign => return self.play(player, &client, deed).await,
            Deed::Leave | Deed::Disconnect => {
                let socket = room.and_then(|code| self.sockets.remove(&(player, code)));
                if let (Some((_, mut socket)), Deed::Leave) = (socket, deed) {
                    socket.try_say("leave").await;
                    socket.catch_up().await;
                }
                return;
            }
        };
        let code = entered.as_str().unwrap().to_owned();
        self.rooms.insert(player, code.clone());
        self.connect(player, instance, code).await;
    }

    /// A game that has ended meanwhile refuses.
    async fn play(&self, player: usize, client: &Player, deed: Deed) {
        let Some(code) = self.rooms.get(&player) else { return };
        let Ok(mut socket) = client.try_socket(code, "?join=false", &[]).await else { return };
        socket.catch_up().await;
        let Some(game) = socket.log.iter().find_map(|message| message["game"].as_str()) else { return };
        let path = format!("/games/{game}");
        let answer = match deed {
            Deed::Resign => client.post(&format!("{path}/resign"), json!({})).await,
            _ => {
                let from = client.get(&path).await.expect(200)["move_count"].take();
                let way = ["L", "D", "R", "U"][from.as_u64().unwrap() as usize % 4];
                client.post(&format!("{path}/moves"), json!({"from": from, "move": way})).await
            }
        };
        assert!([200, 409, 422].contains(&answer.status), "{answer:?}");
    }

    async fn assert_nobody_sits_in_two_matches(&self) {
        let now = self.now().timestamp_millis();
        let twice = format!(
            "seats JOIN races ON races.serial = seats.race
             WHERE format = 'match' AND ended_at IS NULL AND expires_at > {now} AND player IS NOT NULL
             GROUP BY player HAVING COUNT(*) > 1"
        );
        assert_eq!(self.database.sql(&format!("SELECT CAST(player AS TEXT) FROM {twice}")).await, [""; 0]);
    }

    /// Two stay for the tournament. Everyone else goes, and leaves their matches to the servers.
    async fn run_out(&mut self) {
        self.sockets.clear();
        for player in 0..2 {
            self.connect(player, player, self.tournament.clone()).await;
        }
        eventually("every room ends", async || {
            self.wait(seconds(5)).await;
            let now = self.now().timestamp_millis();
            self.database
                .count(&format!("races WHERE expires_at > {now} AND (ended_at IS NULL OR round < rounds)"))
                .await
                == 0
        })
        .await;
    }

    /// Returns how many matches were rated.
    async fn assert_each_round_counts_once(&self) -> u64 {
        let results = "(SELECT COUNT(*) FROM results WHERE results.race = races.serial)";
        assert_eq!(self.database.count(&format!("races WHERE seed IS NOT NULL AND {results} <> rounds")).await, 0);
        assert_eq!(self.database.count("results WHERE format = 'tournament'").await, ROUNDS);
        for player in &self.players {
            let (player, path) = (player.at(&self.instances[1]), format!("/players/{}", player.id));
            let mut results = player.get(&format!("{path}/results?limit=100")).await.expect(200)["results"].take();
            results.as_array_mut().unwrap().retain(|result| result["rated"] == true);
            let changes = column(&results, "/standing/rating");
            let changes = changes.as_array().unwrap();
            assert!(changes.iter().all(Value::is_object), "a rated match changed no rating: {results}");
            let rating = player.get(&path).await.expect(200)["rating"].take();
            assert_eq!(rating["games"].as_u64().unwrap_or(0), changes.len() as u64, "{results}");
        }
        self.database.assert_totals_are_true().await;
        self.database.count("results WHERE rated = 1").await
    }
}

#[tokio::test]
async fn every_room_ends_nobody_sits_in_two_matches_and_each_is_rated_once() {
    let (seeds, mut rated) = (std::env::var("CRASH_SEEDS").map_or(3, |count| count.parse().unwrap()), 0);
    for seed in 0..seeds {
        let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
        let mut world = World::new().await;
        for step in steps().new_tree(&mut runner).unwrap().current() {
            println!("seed {seed}: {step:?}");
            world.take(step).await;
            world.assert_nobody_sits_in_two_matches().await;
        }
        world.run_out().await;
        rated += world.assert_each_round_counts_once().await;
    }
    assert!(rated > 0, "no match was rated, so the steps test too little");
}
