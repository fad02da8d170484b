//! The room: who sits in it, when its race starts and ends, and the order of the racers.

use std::cmp::Reverse;

use chrono::{DateTime, TimeDelta, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Play, Strength, Terms};
use crate::engine::{Direction, IllegalAction, Seed};

pub(super) const SEATS: usize = 8;
const COUNTDOWN: TimeDelta = TimeDelta::seconds(3);
/// How long two who are ready wait for the rest.
const PATIENCE: TimeDelta = TimeDelta::seconds(30);
/// A person who has not moved for this many milliseconds no longer keeps a race open against one who leaves it.
const IDLE: u32 = 60_000;
/// A result stands at least this long, so that every instance sees it before a rematch replaces it.
const RESULT_STANDS: TimeDelta = TimeDelta::seconds(1);
const EMPTY_LOBBY_KEPT: TimeDelta = TimeDelta::hours(1);
const KEPT: TimeDelta = TimeDelta::hours(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = RaceStatus)]
pub enum Status {
    Lobby,
    Countdown,
    Running,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub serial: i64,
    pub id: Uuid,
    pub name: String,
    /// Registered as a bot.
    pub bot: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Racer {
    Person(Person),
    Opponent(Strength),
}

/// What tells the racers of one room apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    /// By serial number.
    Player(i64),
    Opponent(Strength),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    /// Grows in the order of arrival.
    pub number: u32,
    pub racer: Racer,
    pub ready: bool,
    /// Its player has no connection.
    pub away: bool,
    /// Its player has left the running race. Their score stands.
    pub left: bool,
    pub play: Play,
}

impl Seat {
    pub fn who(&self) -> Who {
        match &self.racer {
            Racer::Person(person) => Who::Player(person.serial),
            Racer::Opponent(strength) => Who::Opponent(*strength),
        }
    }

    fn is_person(&self) -> bool {
        matches!(self.racer, Racer::Person(_))
    }

    pub(super) fn is_done(&self) -> bool {
        self.left || self.play.position.board.is_over()
    }
}

#[derive(Clone, Debug)]
pub enum Event {
    Join(Person),
    Disconnect,
    Ready,
    Leave,
    Rematch,
    AddOpponent(Strength),
    RemoveOpponent(Strength),
    Moves { from: usize, moves: Vec<Direction> },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("you are watching this race, and have no seat in it")]
    NoSeat,
    #[error("all {SEATS} seats are taken")]
    Full,
    #[error("the race has started, so its seats are fixed until the rematch")]
    Started,
    #[error("only the room's host can seat or remove a bot")]
    NotHost,
    #[error("the race is still running")]
    StillRunning,
    #[error("the race has not started")]
    NotStarted,
    #[error("the race is finished")]
    Finished,
    #[error("you have left this race; join it again to go on")]
    Left,
    #[error("these moves follow {from} others, but {accepted} are accepted")]
    Gap { from: usize, accepted: usize },
    #[error("move {0} is accepted already, and cannot be changed")]
    Changed(usize),
    #[error("no more than {0} moves can have been made by now")]
    TooFast(u64),
    #[error(transparent)]
    Illegal(#[from] IllegalAction),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub terms: Terms,
    /// The serial number of the player who made it, while they exist.
    pub maker: Option<i64>,
    /// From 1, and one more with each rematch.
    pub round: u32,
    /// In the order of arrival.
    pub seats: Vec<Seat>,
    pub starts_at: Option<DateTime<Utc>>,
    /// Drawn at the start, so that until then there is nothing to leak.
    pub seed: Option<Seed>,
    pub ended_at: Option<DateTime<Utc>>,
    pub rematch_asked: bool,
    pub expires_at: DateTime<Utc>,
}

impl Room {
    pub fn new(terms: Terms, maker: Option<i64>, now: DateTime<Utc>) -> Self {
        Self {
            terms,
            maker,
            round: 1,
            seats: Vec::new(),
            starts_at: None,
            seed: None,
            ended_at: None,
            rematch_asked: false,
            expires_at: now + EMPTY_LOBBY_KEPT,
        }
    }

    /// True as of the last [`Self::advance`]: a start or an end is announced only once it is recorded, since until then
    /// another instance may still accept a leave or a move.
    pub fn status(&self, now: DateTime<Utc>) -> Status {
        match (self.ended_at, &self.seed, self.starts_at) {
            (Some(_), ..) => Status::Finished,
            (_, Some(_), _) => Status::Running,
            (.., Some(start)) if now >= start - COUNTDOWN => Status::Countdown,
            _ => Status::Lobby,
        }
    }

    /// When the race ended, or will at the latest.
    pub fn ends_at(&self) -> Option<DateTime<Utc>> {
        self.ended_at.or(self.starts_at.map(|start| start + self.terms.duration()))
    }

    pub fn seat(&self, who: Who) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.who() == who)
    }

    /// The maker or, while they are gone, the person who has been here longest.
    pub fn host(&self) -> Option<&Seat> {
        let maker = self.maker.map(Who::Player);
        self.people().min_by_key(|seat| (seat.away, Some(seat.who()) != maker))
    }

    /// First to the tile, then higher score, then fewer moves, then earlier arrival. Empty before the start.
    pub fn standings(&self) -> Vec<&Seat> {
        let mut seats: Vec<_> = self.seats.iter().filter(|_| self.seed.is_some()).collect();
        seats.sort_by_key(|seat| (!self.has_tile(seat), Reverse(seat.play.position.score), seat.play.moves.len()));
        seats
    }

    /// Whether [`Self::advance`] would change anything.
    pub fn is_due(&self, now: DateTime<Utc>) -> bool {
        let has_passed = |time: Option<DateTime<Utc>>| time.is_some_and(|time| now >= time);
        match self.status(now) {
            Status::Lobby | Status::Countdown => self.schedule(now) != self.starts_at || has_passed(self.starts_at),
            Status::Running => self.is_decided() || has_passed(self.ends_at()),
            Status::Finished => self.rematch_asked && has_passed(self.ended_at.map(|end| end + RESULT_STANDS)),
        }
    }

    /// Records what the time, or a seat that vanished with its player, has brought about.
    pub fn advance(&mut self, now: DateTime<Utc>, draw_seed: impl Fn() -> Seed) {
        while self.is_due(now) {
            match self.status(now) {
                Status::Running => self.end(now),
                Status::Finished => self.reopen(now),
                _ if self.schedule(now) != self.starts_at => self.starts_at = self.schedule(now),
                _ => self.start(draw_seed()),
            }
        }
    }

    /// Brings the room up to `now`, and takes one event. A refused event changes nothing.
    pub fn apply(
        &mut self,
        who: Who,
        event: Event,
        now: DateTime<Utc>,
        draw_seed: impl Fn() -> Seed,
    ) -> Result<(), Refusal> {
        self.advance(now, &draw_seed);
        match (self.seats.iter().position(|seat| seat.who() == who), event) {
            (Some(index), event) => self.apply_to_seat(index, event, now)?,
            (None, Event::Join(person)) => self.add_seat(Racer::Person(person))?,
            (None, Event::Disconnect | Event::Leave) => return Ok(()),
            (None, _) => return Err(Refusal::NoSeat),
        }
        if self.seed.is_none() {
            self.keep_lobby(now);
        }
        self.advance(now, draw_seed);
        Ok(())
    }

    fn apply_to_seat(&mut self, index: usize, event: Event, now: DateTime<Utc>) -> Result<(), Refusal> {
        let (status, started) = (self.status(now), self.seed.is_some());
        let is_host = self.host().is_some_and(|host| host.number == self.seats[index].number);
        let seat = &mut self.seats[index];
        match event {
            Event::Join(_) => (seat.away, seat.left) = (false, seat.left && status == Status::Finished),
            Event::Disconnect => seat.away = true,
            Event::Ready => seat.ready |= !started,
            Event::Leave if !started => drop(self.seats.remove(index)),
            Event::Leave if status == Status::Running => self.leave_race(index, now),
            Event::Leave => {}
            Event::Rematch if status == Status::Running => return Err(Refusal::StillRunning),
            // In a lobby, someone else has just asked for it.
            Event::Rematch => self.rematch_asked = started,
            Event::AddOpponent(_) | Event::RemoveOpponent(_) if !is_host => return Err(Refusal::NotHost),
            Event::AddOpponent(strength) if self.seat(Who::Opponent(strength)).is_some() => {}
            Event::AddOpponent(strength) => self.add_seat(Racer::Opponent(strength))?,
            Event::RemoveOpponent(_) if started => return Err(Refusal::Started),
            Event::RemoveOpponent(strength) => self.seats.retain(|seat| seat.who() != Who::Opponent(strength)),
            Event::Moves { from, moves } => self.take_moves(index, from, &moves, now)?,
        }
        Ok(())
    }

    fn add_seat(&mut self, racer: Racer) -> Result<(), Refusal> {
        if self.seed.is_some() {
            return Err(Refusal::Started);
        }
        let number = self.seats.last().map_or(0, |seat| seat.number + 1);
        if self.seats.len() == SEATS {
            // Those who only looked in must not keep the rest out.
            self.seats.remove(self.seats.iter().position(|seat| seat.away && !seat.ready).ok_or(Refusal::Full)?);
        }
        let (ready, play) = (matches!(racer, Racer::Opponent(_)), Play::blank(self.terms.size));
        self.seats.push(Seat { number, racer, ready, away: false, left: false, play });
        Ok(())
    }

    fn take_moves(
        &mut self,
        index: usize,
        from: usize,
        moves: &[Direction],
        now: DateTime<Utc>,
    ) -> Result<(), Refusal> {
        let elapsed = self.elapsed(now);
        let (seed, seat) = (self.seed.as_ref().ok_or(Refusal::NotStarted)?, &mut self.seats[index]);
        match seat.play.repeated(from, moves) {
            Ok(repeated) if repeated == moves.len() => Ok(()),
            _ if self.ended_at.is_some() => Err(Refusal::Finished),
            _ if seat.left => Err(Refusal::Left),
            repeated => seat.play.extend(seed, moves, repeated?, elapsed),
        }
    }

    /// Leaving ends a race that no person is playing any more, so that neither a bot nor an idler can hold the room.
    fn leave_race(&mut self, index: usize, now: DateTime<Utc>) {
        self.seats[index].left = true;
        let elapsed = self.elapsed(now);
        let is_idle = |seat: &Seat| {
            (!seat.ready && seat.play.moves.is_empty()) || elapsed.saturating_sub(seat.play.last_move_at()) >= IDLE
        };
        if self.people().all(|seat| seat.is_done() || is_idle(seat)) {
            self.end(now);
        }
    }

    /// When the race should start. While two are ready it only comes nearer, so no arrival can put it off.
    fn schedule(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let ready = self.seats.iter().filter(|seat| seat.ready).count();
        if ready < 2 || !self.people().any(|seat| seat.ready) {
            return None;
        }
        let wait = if ready == self.seats.len() { COUNTDOWN } else { PATIENCE + COUNTDOWN };
        Some(self.starts_at.map_or(now + wait, |start| start.min(now + wait)))
    }

    fn start(&mut self, seed: Seed) {
        let opening = Play::opening(&seed, self.terms.size);
        self.seats.iter_mut().for_each(|seat| seat.play = opening.clone());
        self.seed = Some(seed);
        self.keep_result();
    }

    fn is_decided(&self) -> bool {
        self.seats.iter().any(|seat| self.has_tile(seat))
            || self.seats.iter().all(Seat::is_done)
            || self.people().all(|seat| seat.left)
    }

    fn end(&mut self, now: DateTime<Utc>) {
        self.ended_at = self.ends_at().map(|latest| latest.min(now));
        self.keep_result();
    }

    /// A new lobby for those who are still connected.
    fn reopen(&mut self, now: DateTime<Utc>) {
        let blank = Play::blank(self.terms.size);
        let again = |seat: Seat| Seat { ready: !seat.is_person(), left: false, play: blank.clone(), ..seat };
        let seats = self.seats.drain(..).filter(|seat| !seat.away).map(again).collect();
        *self = Self { round: self.round + 1, seats, ..Self::new(self.terms, self.maker, now) };
        self.keep_lobby(now);
    }

    fn keep_lobby(&mut self, now: DateTime<Utc>) {
        self.expires_at = now + if self.people().all(|seat| seat.away) { EMPTY_LOBBY_KEPT } else { KEPT };
    }

    fn keep_result(&mut self) {
        self.expires_at = self.ends_at().map_or(self.expires_at, |end| end + KEPT);
    }

    fn people(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.is_person())
    }

    fn has_tile(&self, seat: &Seat) -> bool {
        self.terms.tile().is_some_and(|tile| seat.play.position.board.max_tile() >= tile)
    }

    /// Milliseconds since the start.
    pub(super) fn elapsed(&self, now: DateTime<Utc>) -> u32 {
        self.starts_at.map_or(0, |start| (now - start).num_milliseconds().clamp(0, u32::MAX.into()) as u32)
    }
}
