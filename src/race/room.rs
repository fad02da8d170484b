//! A room: its state, and what can be read from it.

use chrono::{DateTime, TimeDelta, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Format, RaceSettings, Seat, Who};
use crate::{
    engine::{Board, Seed},
    game::{PlayedGame, SealedSeed, Tiles},
    ids::{PlayerId, PlayerSerial, RaceSerial, ResultId},
    player::Code,
};

pub(super) const COUNTDOWN: TimeDelta = TimeDelta::seconds(3);
const EMPTY_LOBBY_KEPT: TimeDelta = TimeDelta::hours(1);
/// Short, so that someone who asks again much later is paired afresh.
const EMPTY_MATCH_KEPT: TimeDelta = TimeDelta::minutes(1);
const KEPT: TimeDelta = TimeDelta::hours(24);

/// A room as it was stored at one version.
#[derive(Clone, Debug)]
pub struct Race {
    pub serial: RaceSerial,
    pub code: Code,
    pub version: i64,
    pub room: Room,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub settings: RaceSettings,
    /// The player who made it, while they exist.
    pub maker: Option<PlayerSerial>,
    /// The maker of a tournament, unless they are deleted or banned.
    pub organiser: Option<PlayerId>,
    /// From 1, and one more with each rematch or round of a tournament.
    pub round: u32,
    /// In the order of arrival.
    pub seats: Vec<Seat>,
    /// Those whom a tournament's host has sent away.
    pub removed: Vec<PlayerSerial>,
    pub phase: Phase,
    /// When a tournament's next round is to start, or a match's missing rival is replaced.
    pub planned_at: Option<DateTime<Utc>>,
    /// A tournament's host holds its next round.
    pub paused: bool,
    /// The crowded board from which this round began.
    pub start: Option<Board>,
    /// Nobody has been given this match's code yet, so its player can still be moved to another.
    pub tentative: bool,
    /// The server has failed a player of this match.
    pub spoiled: bool,
    /// Of the latest round that has ended.
    pub result: Option<ResultId>,
    pub expires_at: DateTime<Utc>,
}

/// The seed is drawn at the start, so that until then there is nothing to leak. In a sealed room it deals only to the
/// server's own bots, and is never shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Lobby { starts_at: Option<DateTime<Utc>> },
    Running { seed: Seed, started_at: DateTime<Utc> },
    Finished { seed: Seed, started_at: DateTime<Utc>, ended_at: DateTime<Utc>, rematch_asked: bool },
}

// The phase as players see it, in which the last seconds of a lobby are its countdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = RaceStatus)]
pub enum Status {
    Lobby,
    Countdown,
    Running,
    Finished,
}

impl Race {
    /// The version that follows this one.
    pub fn next(&self, room: Room) -> Self {
        Self { serial: self.serial, code: self.code.clone(), version: self.version + 1, room }
    }
}

impl Phase {
    pub fn seed(&self) -> Option<&Seed> {
        match self {
            Self::Lobby { .. } => None,
            Self::Running { seed, .. } | Self::Finished { seed, .. } => Some(seed),
        }
    }
}

impl Room {
    /// `planned_at` is a tournament's set start.
    pub fn new(
        settings: RaceSettings,
        maker: Option<PlayerSerial>,
        planned_at: Option<DateTime<Utc>>,
        now: DateTime<Utc>,
    ) -> Self {
        let mut room = Self {
            settings,
            maker,
            organiser: None,
            round: 1,
            seats: Vec::new(),
            removed: Vec::new(),
            phase: Phase::Lobby { starts_at: planned_at },
            planned_at,
            paused: false,
            start: None,
            tentative: false,
            spoiled: false,
            result: None,
            expires_at: now,
        };
        room.keep(now);
        room
    }

    /// True as of the last [`Self::advance`]: a start or an end is announced only once it is recorded, since until then
    /// another instance may still accept a leave or a move.
    pub fn status(&self, now: DateTime<Utc>) -> Status {
        match self.phase {
            Phase::Lobby { starts_at: Some(start) } if now >= start - COUNTDOWN => Status::Countdown,
            Phase::Lobby { .. } => Status::Lobby,
            Phase::Running { .. } => Status::Running,
            Phase::Finished { .. } => Status::Finished,
        }
    }

    pub fn is_lobby(&self) -> bool {
        matches!(self.phase, Phase::Lobby { .. })
    }

    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running { .. })
    }

    pub fn is_match(&self) -> bool {
        self.settings.format == Format::Match
    }

    /// The seed that racers are given.
    pub fn seed(&self) -> Option<&Seed> {
        self.phase.seed().filter(|_| !self.settings.is_sealed())
    }

    /// How a game whose moves the room takes begins in this round.
    pub fn opening(&self) -> Option<PlayedGame> {
        let (seed, size) = (self.phase.seed()?.clone(), self.settings.size);
        if !self.settings.is_sealed() {
            return Some(PlayedGame::of_seed(seed, size));
        }
        let seed = SealedSeed::new(seed);
        Some(PlayedGame::new(self.start.unwrap_or_else(|| seed.opening(size)), Tiles::Sealed(seed)))
    }

    /// When the race started, or is due to.
    pub fn starts_at(&self) -> Option<DateTime<Utc>> {
        match self.phase {
            Phase::Lobby { starts_at } => starts_at,
            Phase::Running { started_at, .. } | Phase::Finished { started_at, .. } => Some(started_at),
        }
    }

    /// When the race ended, or will at the latest.
    pub fn ends_at(&self) -> Option<DateTime<Utc>> {
        match self.phase {
            Phase::Finished { ended_at, .. } => Some(ended_at),
            _ => self.starts_at().map(|start| start + self.settings.duration()),
        }
    }

    /// The start that a tournament's host has set, until its first round begins.
    pub fn scheduled_at(&self) -> Option<DateTime<Utc>> {
        self.planned_at.filter(|_| self.settings.is_tournament() && self.is_lobby() && self.round == 1)
    }

    /// Between a tournament's rounds, when the next one starts.
    pub fn next_round_at(&self) -> Option<DateTime<Utc>> {
        self.planned_at.filter(|_| matches!(self.phase, Phase::Finished { .. }) && !self.is_held())
    }

    /// When the room moves on even if nobody follows it.
    pub fn due_at(&self) -> Option<DateTime<Utc>> {
        match self.phase {
            Phase::Lobby { starts_at } => starts_at,
            Phase::Running { .. } => self.ends_at(),
            Phase::Finished { .. } => self.next_round_at(),
        }
    }

    pub fn seat(&self, who: Who) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.who() == who)
    }

    /// A tournament's organiser. Otherwise the maker or, while they are gone, the person who has been here longest. A
    /// match has none.
    pub fn host(&self) -> Option<(Who, PlayerId)> {
        let organiser = self.maker.zip(self.organiser).map(|(serial, id)| (Who::Player(serial), id));
        let seated = || self.people().min_by_key(|seat| (seat.away, !self.is_maker(seat)));
        organiser.or_else(|| seated().map(|seat| (seat.who(), seat.player().id))).filter(|_| !self.is_match())
    }

    /// A pause lapses with its organiser, so that it cannot hold the others for ever.
    pub fn is_held(&self) -> bool {
        self.paused && self.organiser.is_some()
    }

    /// Sets how long the room stays, after a change.
    pub(super) fn keep(&mut self, now: DateTime<Utc>) {
        let is_empty = self.people().all(|seat| seat.away);
        self.expires_at = match self.settings.format {
            _ if !self.is_lobby() => self.ends_at().unwrap_or(now) + KEPT,
            Format::Tournament { .. } => self.planned_at.map_or(now, |planned| planned.max(now)) + KEPT,
            Format::Match if self.people().next().is_none() => now,
            Format::Match if is_empty => now + EMPTY_MATCH_KEPT,
            Format::Casual if is_empty => now + EMPTY_LOBBY_KEPT,
            Format::Casual | Format::Match => now + KEPT,
        };
    }

    pub(super) fn people(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.is_person())
    }

    pub(super) fn is_maker(&self, seat: &Seat) -> bool {
        self.maker.is_some_and(|maker| seat.who() == Who::Player(maker))
    }

    pub(super) fn next_seat_number(&self) -> u32 {
        self.seats.last().map_or(0, |seat| seat.number + 1)
    }

    /// Milliseconds since the start, up to the race's length.
    pub(super) fn elapsed(&self, now: DateTime<Utc>) -> u32 {
        let since = |start| TimeDelta::clamp(now - start, TimeDelta::zero(), self.settings.duration());
        self.starts_at().map_or(0, |start| since(start).num_milliseconds() as u32)
    }
}
