//! A tournament's schedule, its host's powers and its table.

use std::cmp::Reverse;

use chrono::{DateTime, TimeDelta, Utc};

use super::{Phase, Refusal, Room, Seat, Who, room::COUNTDOWN};
use crate::ids::PlayerId;

/// The table stands this long between a round's end and the next countdown.
const BREAK: TimeDelta = TimeDelta::seconds(15);
/// In millionths of a point.
const FIRST_PLACE: u64 = 100_000_000;

impl Room {
    /// Every seat of a tournament: more points first, then the higher sum of scores, then earlier arrival.
    pub fn table(&self) -> Vec<&Seat> {
        let mut seats: Vec<_> = self.seats.iter().filter(|_| self.settings.is_tournament()).collect();
        seats.sort_by_key(|seat| Reverse((seat.hundredths(), seat.total_score)));
        seats
    }

    /// What a place earns: its share of the rivals below it. Without a move, it would be earned by arriving early.
    pub(super) fn points_for(&self, seat: &Seat, above: usize, racers: usize) -> u32 {
        let (below, rivals) = ((racers - 1 - above) as u64, racers as u64 - 1);
        let earns = self.settings.is_tournament() && seat.has_moved();
        (FIRST_PLACE * below).checked_div(rivals).filter(|_| earns).unwrap_or(0) as u32
    }

    /// Adds each numbered seat's points, and plans the next round. The break counts from now, so nobody misses it.
    pub(super) fn close_round(&mut self, earned: impl Iterator<Item = (u32, u32)>, now: DateTime<Utc>) {
        for (number, points) in earned {
            if let Some(seat) = self.seats.iter_mut().find(|seat| seat.number == number) {
                (seat.points, seat.total_score) = (seat.points + points, seat.total_score + seat.score());
            }
        }
        self.planned_at = self.has_rounds_left().then(|| now + BREAK + COUNTDOWN);
        self.paused &= self.has_rounds_left();
    }

    /// A round that is overdue starts a countdown after it has its racers.
    pub(super) fn start_as_planned(&self, planned: DateTime<Utc>, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        match planned > now + COUNTDOWN {
            true => Some(planned),
            false => self.has_racers().then(|| self.starts_at().unwrap_or(now + COUNTDOWN)),
        }
    }

    pub(super) fn start_now(&mut self, now: DateTime<Utc>) -> Result<(), Refusal> {
        let soon = now + COUNTDOWN;
        match self.phase {
            Phase::Running { .. } => return Err(Refusal::StillRunning),
            _ if !self.has_rounds_left() => return Err(Refusal::Finished),
            _ if !self.has_racers() => return Err(Refusal::TooFew),
            Phase::Lobby { starts_at } => {
                self.phase = Phase::Lobby { starts_at: Some(starts_at.map_or(soon, |start| start.min(soon))) };
            }
            Phase::Finished { .. } => {}
        }
        (self.planned_at, self.paused) = (Some(soon), false);
        Ok(())
    }

    /// A round that is running is played to its end.
    pub(super) fn pause(&mut self) -> Result<(), Refusal> {
        self.paused = self.has_rounds_left();
        if self.paused { Ok(()) } else { Err(Refusal::Finished) }
    }

    pub(super) fn resume(&mut self, now: DateTime<Utc>) {
        if std::mem::take(&mut self.paused) {
            self.planned_at = self.planned_at.map(|planned| planned.max(now + COUNTDOWN));
        }
    }

    pub(super) fn send_away(&mut self, id: PlayerId) {
        let gone = self.seats.extract_if(.., |seat| seat.player().id == id).next();
        if let Some(Who::Player(player)) = gone.map(|seat| seat.who())
            && Some(player) != self.maker
        {
            self.removed.push(player);
        }
    }

    fn has_rounds_left(&self) -> bool {
        self.is_lobby() || self.round < self.settings.rounds()
    }

    /// Once it has begun, it goes on for whoever stays.
    fn has_racers(&self) -> bool {
        self.people().any(|seat| !seat.left) && (self.seats.len() >= 2 || self.result.is_some())
    }
}

impl Seat {
    /// Its points as they are shown and compared, so that three thirds tie with a whole.
    pub fn hundredths(&self) -> u32 {
        (self.points + 5000) / 10_000
    }
}
