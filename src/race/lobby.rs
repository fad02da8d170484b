//! Who gets a seat, and when those who are ready start.

use chrono::{DateTime, TimeDelta, Utc};

use super::{Format, Phase, Racer, Refusal, Room, Seat, Who, room::COUNTDOWN};

/// How long two who are ready wait for the rest.
const GRACE: TimeDelta = TimeDelta::seconds(30);
/// How long a full lobby keeps the seat of one who is away and not ready.
const SEAT_HELD: TimeDelta = TimeDelta::seconds(30);

impl Room {
    /// Whether this newcomer would get a seat.
    pub fn has_seat_for(&self, who: Who, now: DateTime<Utc>) -> bool {
        self.seat_to_free(who, now).is_ok()
    }

    pub(super) fn add_seat(&mut self, racer: Racer, now: DateTime<Utc>) -> Result<(), Refusal> {
        let seat = Seat::new(self.next_seat_number(), racer, now);
        if let Some(index) = self.seat_to_free(seat.who(), now)? {
            self.seats.remove(index);
        }
        self.seats.push(seat);
        Ok(())
    }

    /// The seat that must go to make room for a newcomer, if one must.
    fn seat_to_free(&self, who: Who, now: DateTime<Utc>) -> Result<Option<usize>, Refusal> {
        let is_abandoned = |seat: &Seat| self.only_looked_in(seat) && now - seat.seen_at >= SEAT_HELD;
        let full = Refusal::Full(self.settings.seats);
        match self.settings.format {
            Format::Match => Err(Refusal::Reserved),
            _ if self.removed.iter().any(|&player| who == Who::Player(player)) => Err(Refusal::Removed),
            Format::Casual if !self.is_lobby() => Err(Refusal::Started),
            Format::Tournament { rounds } if !self.is_lobby() && self.round == rounds => Err(Refusal::LastRound),
            _ if self.seats.len() < self.settings.seats => Ok(None),
            Format::Casual => self.seats.iter().position(is_abandoned).map(Some).ok_or(full),
            // Its players sign up and come back at the time.
            Format::Tournament { .. } => Err(full),
        }
    }

    /// The maker is never taken for gone, since they leave the page to send its link.
    pub(super) fn only_looked_in(&self, seat: &Seat) -> bool {
        seat.away && !seat.ready && !self.is_maker(seat)
    }

    /// While two are ready and present the start only comes nearer, so no arrival can put it off.
    pub(super) fn start_when_ready(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let can_start = |seat: &Seat| seat.ready && !seat.away;
        if self.seats.iter().filter(|seat| can_start(seat)).count() < 2 || !self.people().any(can_start) {
            return None;
        }
        let waits_for_nobody = self.seats.iter().all(|seat| can_start(seat) || self.only_looked_in(seat));
        let wait = if waits_for_nobody { COUNTDOWN } else { GRACE + COUNTDOWN };
        Some(self.starts_at().map_or(now + wait, |start| start.min(now + wait)))
    }

    /// The lobby of the next round. A rematch is for those who are still connected, and a tournament keeps every seat.
    pub(super) fn reopen(&mut self, now: DateTime<Utc>) {
        for seat in &mut self.seats {
            (seat.play, seat.game) = (None, None);
        }
        if !self.settings.is_tournament() {
            self.seats.retain(|seat| !seat.away);
            self.seats.iter_mut().for_each(|seat| (seat.ready, seat.left) = (!seat.is_person(), false));
        }
        (self.round, self.start, self.phase) = (self.round + 1, None, Phase::Lobby { starts_at: self.planned_at });
        self.keep(now);
    }
}
