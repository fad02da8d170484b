mod casual;
mod matches;
mod rounds_model;
mod shared_model;
mod tournaments;

use chrono::{DateTime, TimeDelta, Utc};
use proptest::test_runner::{Config, RngSeed};
use uuid::Uuid;

use super::*;
use crate::{
    engine::{Direction, Size},
    game::Tiles,
    ids::{PlayerId, PlayerSerial},
    player::Player,
};

const START: DateTime<Utc> = DateTime::UNIX_EPOCH;
const CASUAL_BOTS: [Strength; 3] = [Strength::Easy, Strength::Medium, Strength::Hard];

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Config::default() }
}

fn who(serial: i64) -> Who {
    Who::Player(PlayerSerial(serial))
}

fn player_id(serial: i64) -> PlayerId {
    PlayerId(Uuid::from_u128(serial as u128))
}

fn player(serial: i64) -> Player {
    let (id, name) = (player_id(serial), serial.to_string());
    Player { serial: PlayerSerial(serial), id, name, bot: false, banned: false, created_at: START }
}

/// A room with a clock of its own, whose players are known by their serial numbers. Player 0 has made it.
struct Table {
    room: Room,
    now: DateTime<Utc>,
    /// All that the room has ever brought about.
    effects: Effects,
}

impl Table {
    fn around(room: Room, now: DateTime<Utc>) -> Self {
        let effects =
            Effects { draw_seed: || "race:3000".parse().unwrap(), draw_number: || 2048, ..Effects::default() };
        Self { room, now, effects }
    }

    fn new(size: Size, seconds: Option<u64>, tile: Option<u64>) -> Self {
        Self::with(RaceSettings::new(size, seconds, tile).unwrap(), None)
    }

    fn with(settings: RaceSettings, starts_in: Option<i64>) -> Self {
        let starts_at = starts_in.map(|milliseconds| START + TimeDelta::milliseconds(milliseconds));
        let room = Room::new(settings, Some(PlayerSerial(0)), starts_at, START);
        Self::around(Room { organiser: settings.is_tournament().then(|| player_id(0)), ..room }, START)
    }

    /// A lobby with these players, none ready.
    fn of(players: i64, seconds: Option<u64>, tile: Option<u64>) -> Self {
        let mut table = Self::new(Size::Four, seconds, tile);
        (0..players).for_each(|player| table.join(player).unwrap());
        table
    }

    fn started(mut self) -> Self {
        let everyone: Vec<Who> = self.room.seats.iter().map(Seat::who).collect();
        everyone.into_iter().for_each(|who| self.apply(who, Event::Ready).unwrap());
        assert_eq!(self.wait(3000), Status::Running);
        self
    }

    fn apply(&mut self, who: Who, event: Event) -> Result<(), Refusal> {
        self.room.apply(who, event, self.now, &mut self.effects)
    }

    fn send(&mut self, player: i64, event: Event) -> Result<(), Refusal> {
        self.apply(who(player), event)
    }

    fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.send(0, Event::Host(command))
    }

    fn join(&mut self, serial: i64) -> Result<(), Refusal> {
        self.send(serial, Event::Join(player(serial)))
    }

    fn wait(&mut self, milliseconds: i64) -> Status {
        self.now += TimeDelta::milliseconds(milliseconds);
        self.room.advance(self.now, &mut self.effects);
        self.room.status(self.now)
    }

    /// As [`Self::wait`], and then does all that a server does for a room.
    fn serve(&mut self, milliseconds: i64) -> Status {
        self.wait(milliseconds);
        while let turns @ [_, ..] = &self.opponents()[..] {
            turns.iter().cloned().for_each(|(who, moves)| drop(self.apply(who, moves)));
        }
        self.stop_games();
        self.wait(0)
    }

    fn stop_games(&mut self) {
        for (id, stop) in Vec::from_iter(self.room.games_to_stop(self.now)) {
            let game = self.room.seats.iter_mut().find_map(|seat| seat.game.as_mut().filter(|game| game.id == id));
            let game = game.unwrap();
            (game.finished_at, game.resigned) = (Some(self.now), stop == Stop::Left);
        }
    }

    /// Changes a player's sealed game if it is open, as its own moves would.
    fn in_game(&mut self, player: i64, change: impl FnOnce(&mut SeatGame, DateTime<Utc>)) {
        let seat = self.room.seats.iter_mut().find(|seat| seat.who() == who(player));
        if let Some(game) = seat.and_then(|seat| seat.game.as_mut()).filter(|game| game.finished_at.is_none()) {
            change(game, self.now);
        }
        self.wait(0);
    }

    fn score(&mut self, player: i64, points: u64) {
        self.in_game(player, |game, now| {
            (game.position.score, game.moved_at) = (game.position.score + points, now);
            game.position.move_count += 1;
        });
    }

    fn run_out_of_moves(&mut self, player: i64) {
        self.in_game(player, |game, now| {
            game.position.board = "2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2".parse().unwrap();
            game.finished_at = Some(now);
        });
    }

    fn resign(&mut self, player: i64) {
        self.in_game(player, |game, now| (game.finished_at, game.resigned) = (Some(now), true));
    }

    /// Up to `count` legal moves from where a player stands.
    fn legal(&self, player: i64, count: usize) -> Vec<Direction> {
        let Some(play) = self.room.seat(who(player)).and_then(|seat| seat.play.as_ref()) else { return vec![] };
        let (mut position, mut dealer) = (play.game.position(), play.game.tiles().dealer());
        let next = |turn: usize| {
            let mut ways = (0..4).map(|way| Direction::ALL[(way + turn * (1 + player as usize)) % 4]);
            ways.find(|&way| dealer.play(&mut position, way).is_some())
        };
        (0..count).map_while(next).collect()
    }

    fn count(&self, player: i64) -> usize {
        self.room.seat(who(player)).map_or(0, |seat| seat.moves().len())
    }

    fn play(&mut self, player: i64, count: usize) -> Result<(), Refusal> {
        self.send(player, Event::Moves { from: self.count(player), moves: self.legal(player, count) })
    }

    /// The moves that opponents owe, as events.
    fn opponents(&self) -> Vec<(Who, Event)> {
        let turns = self.room.opponent_turns(self.now).map(|turn| (Who::Opponent(turn.strength), turn.play()));
        turns.map(|(who, (from, moves))| (who, Event::Moves { from, moves })).collect()
    }

    fn result(&self) -> &RoundResult {
        self.effects.results.last().unwrap()
    }

    /// The names in the latest result, in rank order.
    fn places(&self) -> Vec<&str> {
        fn name(place: &Place) -> &str {
            if let Racer::Person(player) = &place.racer { &player.name } else { "bot" }
        }
        self.result().places.iter().map(name).collect()
    }
}

fn sealed(seats: u64) -> RaceSettings {
    RaceSettings::new(Size::Four, Some(60), None).unwrap().with_seats(Dealing::Sealed, Some(seats)).unwrap()
}

#[test]
fn a_sealed_room_gives_each_person_a_game_and_shows_no_seed() {
    let mut table = Table::with(sealed(8).with_seats(Dealing::Midgame, None).unwrap(), None);
    (0..2).for_each(|player| table.join(player).unwrap());
    table.command(Command::AddOpponent(Strength::Easy)).unwrap();
    let mut table = table.started();
    let [one, other] = &table.effects.games[..] else { panic!("each person has one game") };
    let bot = &table.room.seats[2].play.as_ref().unwrap().game;
    assert!(one.seed != other.seed && table.room.seed().is_none() && matches!(bot.tiles(), Tiles::Sealed(_)));
    assert_eq!([one.start, other.start, Some(bot.start())], [table.room.start; 3]);
    assert_eq!(table.send(0, Event::Moves { from: 0, moves: vec![Direction::Up] }), Err(Refusal::Sealed));

    table.score(1, 1 << 20);
    assert_eq!((table.wait(60_000), table.serve(0)), (Status::Running, Status::Finished));
    assert_eq!(table.places(), ["1", "bot", "0"]);
}

#[test]
fn of_two_sealed_games_with_the_tile_the_earlier_wins() {
    let settings = RaceSettings::new(Size::Four, None, Some(8)).unwrap();
    let mut table = Table::with(settings.with_seats(Dealing::Sealed, None).unwrap(), None);
    (0..3).for_each(|player| table.join(player).unwrap());
    let mut table = table.started();
    for player in [1, 0] {
        table.wait(10);
        table.in_game(player, |game, now| {
            game.position.board = "8 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2".parse().unwrap();
            (game.position.score, game.finished_at) = (100 - player as u64, Some(now));
        });
    }
    assert_eq!((table.serve(0), table.places()), (Status::Finished, vec!["1", "0", "2"]));
}
