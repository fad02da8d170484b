//! Quick matches: who is paired with whom, the bot that stands in, and what decides and spoils one.

use chrono::{DateTime, TimeDelta, Utc};

use super::{Phase, RaceSettings, Racer, Rating, Room, Seat, Strength, room::COUNTDOWN, seat::PRESENCE_LASTS};
use crate::player::Player;

/// How long after asking a player waits for another. With [`TIME_TO_COME`] and the countdown it stays under 15 seconds.
pub const SEARCH: TimeDelta = TimeDelta::seconds(8);
/// How long one who was paired late has to open the socket.
const TIME_TO_COME: TimeDelta = TimeDelta::seconds(3);
/// How far apart two ratings may be at first, and how much further for each second of the wait.
const WINDOW: f64 = 200.0;
const WIDENING: f64 = 100.0;

/// What to do for a player who asks for a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    /// Reserve the free seat of this one of the rooms.
    With(usize),
    /// Someone's window is about to reach the player. Until then they wait in a tentative room, where a nearer rival
    /// can find them.
    Soon,
    /// They wait in a room of their own.
    Nobody,
}

/// Chooses the nearest rating among those who wait, people for a person and bots for a bot.
pub fn pair(rooms: &[&Room], player: &Player, rating: Rating, asked_at: DateTime<Utc>, now: DateTime<Utc>) -> Pairing {
    let window = |waited: TimeDelta| WINDOW + WIDENING * waited.as_seconds_f64().max(0.0);
    let waiting = rooms.iter().enumerate().filter_map(|(index, room)| {
        let (seat, until) = room.waiting(now).filter(|(seat, _)| seat.is_bot() == player.bot)?;
        Some((index, (seat.rating.unwrap_or_default().value - rating.value).abs(), until - SEARCH))
    });
    let waiting: Vec<_> = waiting.collect();
    let within_reach = waiting.iter().filter(|(_, gap, since)| *gap <= window(now - asked_at.min(*since)));
    match within_reach.min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some(&(index, ..)) => Pairing::With(index),
        None if now < asked_at + SEARCH && waiting.iter().any(|(_, gap, _)| *gap < window(SEARCH)) => Pairing::Soon,
        None => Pairing::Nobody,
    }
}

impl Room {
    /// A match with one seat reserved.
    pub fn for_match(player: Player, rating: Rating, asked_at: DateTime<Utc>, now: DateTime<Utc>) -> Self {
        let mut room = Self { planned_at: Some(asked_at + SEARCH), ..Self::new(RaceSettings::MATCH, None, None, now) };
        room.seat_player(player, rating, now);
        room
    }

    /// Keeps the second seat for the player whom [`pair`] has sent here.
    pub fn reserve(&mut self, player: Player, rating: Rating, now: DateTime<Utc>) {
        (self.planned_at, self.tentative) = (self.planned_at.max(Some(now + TIME_TO_COME)), false);
        self.seat_player(player, rating, now);
    }

    fn seat_player(&mut self, player: Player, rating: Rating, now: DateTime<Utc>) {
        let seat = Seat::new(self.next_seat_number(), Racer::Person(player), now);
        self.seats.push(Seat { away: true, rating: Some(rating), ..seat });
        self.keep(now);
    }

    /// The one who is looking for a rival, and until when.
    fn waiting(&self, now: DateTime<Utc>) -> Option<(&Seat, DateTime<Utc>)> {
        let until = self.planned_at.filter(|&until| now < until && self.phase == Phase::Lobby { starts_at: None })?;
        let [seat] = &self.seats[..] else { return None };
        (self.is_match() && seat.is_person()).then_some((seat, until))
    }

    /// Once both have come, the countdown runs for as long as a person stays. A bot makes up the number.
    pub(super) fn start_when_paired(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let has_both = self.seats.len() == 2 && self.seats.iter().all(|seat| !seat.away);
        let start = self.starts_at().or(has_both.then(|| now + COUNTDOWN));
        start.filter(|_| self.seats.iter().any(Seat::is_present_person))
    }

    /// The one who has waited long enough for a rival who is not here.
    pub(super) fn stood_up(&self, now: DateTime<Utc>) -> Option<&Seat> {
        let mut here = self.seats.iter().filter(|seat| !seat.away);
        let alone = here.next().filter(|seat| seat.is_person() && here.next().is_none())?;
        let until = self.starts_at().or(self.planned_at)?;
        (self.is_match() && self.is_lobby() && now >= until).then_some(alone)
    }

    pub(super) fn seat_house_bot(&mut self, now: DateTime<Utc>) {
        let Some(person) = self.stood_up(now) else { return };
        let strength = Strength::nearest(person.rating.unwrap_or_default().value);
        let since = self.planned_at.map_or(now, |planned| planned.max(person.seen_at));
        let bot = Seat::new(self.next_seat_number(), Racer::Opponent(strength), now);
        self.seats.retain(|seat| !seat.away);
        self.seats.push(Seat { rating: Some(strength.rating()), ..bot });
        self.phase = Phase::Lobby { starts_at: self.starts_at().or(Some(since + COUNTDOWN)) };
    }

    /// One has walked out, both are done, or one is done and has been passed with nobody left to watch it happen.
    pub(super) fn is_match_decided(&self) -> bool {
        let [one, other] = &self.seats[..] else { return true };
        let has_lost = |seat: &Seat, rival: &Seat| {
            let is_passed = seat.is_person() && seat.is_out() && rival.score() > seat.score();
            seat.has_stopped_early() || (is_passed && (seat.left || !rival.is_person()))
        };
        has_lost(one, other) || has_lost(other, one) || (one.is_done() && other.is_done())
    }

    /// Stopping early is no walking out of a match that is won already, against a rival who has no move left.
    pub fn has_walked_out(&self, seat: &Seat) -> bool {
        let is_beaten = |rival: &Seat| rival.is_out() && rival.score() < seat.score();
        seat.has_stopped_early() && !(self.is_match() && self.seats.iter().any(is_beaten))
    }

    /// Spoils a match in which no player was heard for long before this instance could serve it again.
    pub fn note_outage(&mut self, serving_since: DateTime<Utc>) {
        let heard_at = self.people().map(|seat| seat.seen_at).chain(self.starts_at()).max();
        let lost = heard_at.zip(self.ends_at()).map(|(heard_at, end)| serving_since.min(end) - heard_at);
        let could_play = self.people().any(|seat| !seat.is_out() && !seat.has_stopped_early());
        self.spoiled |= self.is_match() && self.is_running() && could_play && lost >= Some(PRESENCE_LASTS);
    }

    pub fn is_rated(&self) -> bool {
        let has_begun = self.seats.iter().any(|seat| seat.has_moved() || seat.has_stopped_early());
        self.is_match() && self.seats.len() == 2 && has_begun && !self.spoiled
    }

    pub fn is_drawn(&self) -> bool {
        let [one, other] = &self.seats[..] else { return false };
        self.is_match() && one.score() == other.score() && self.has_walked_out(one) == self.has_walked_out(other)
    }
}
