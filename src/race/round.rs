//! One round: its start, its moves, the order of the racers, and its end.

use std::cmp::Reverse;

use chrono::{DateTime, TimeDelta, Utc};

use super::{
    Dealing, Effects, Format, Phase, Place, Play, Played, Racer, Refusal, Room, RoundResult, Seat, SeatGame, Total,
    midgame,
};
use crate::{
    engine::{Direction, Position},
    ids::{GameId, ResultId},
};

/// A person who has not moved for this many milliseconds no longer keeps a casual race open against one who has left it.
const IDLE: u32 = 60_000;
/// How far apart two instances' clocks may be.
const CLOCKS_DIFFER: TimeDelta = TimeDelta::seconds(1);

/// Why a room wants one of its sealed games to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Left,
    RoundIsOver,
}

impl Room {
    /// Those who have a game in this round: first to the tile, then higher score, then fewer moves, then earlier
    /// arrival. In a match, one who walks out is last.
    pub fn standings(&self) -> Vec<(&Seat, Position)> {
        let mut seats: Vec<_> = self.seats.iter().filter_map(|seat| Some((seat, seat.position()?))).collect();
        seats.sort_by_cached_key(|(seat, position)| {
            let has_tile = self.has_tile(seat);
            // A sealed game ends as it makes the tile, and a second may make it before the room has heard.
            let made_at = seat.game.filter(|_| has_tile).and_then(|game| game.finished_at);
            (
                self.is_match() && self.has_walked_out(seat),
                !has_tile,
                made_at,
                Reverse(position.score),
                position.move_count,
            )
        });
        seats
    }

    /// Takes what has been read of its sealed games.
    pub fn follow_games(&mut self, read: impl Fn(GameId) -> Option<SeatGame>) {
        for game in self.seats.iter_mut().filter_map(|seat| seat.game.as_mut()) {
            *game = read(game.id).unwrap_or(*game);
        }
    }

    pub fn has_open_games(&self) -> bool {
        self.seats.iter().any(|seat| seat.open_game().is_some())
    }

    /// The room ends only when its sealed games have, so its result holds exactly their last moves.
    pub fn games_to_stop(&self, now: DateTime<Utc>) -> impl Iterator<Item = (GameId, Stop)> {
        let is_closing = self.is_closing(now);
        self.seats.iter().filter_map(move |seat| {
            let stop = if seat.left { Some(Stop::Left) } else { is_closing.then_some(Stop::RoundIsOver) };
            seat.open_game().zip(stop)
        })
    }

    /// The round is running, but nothing is left to play for.
    pub fn is_closing(&self, now: DateTime<Utc>) -> bool {
        self.is_running() && (self.ends_at().is_some_and(|end| now >= end) || self.is_decided(now))
    }

    pub(super) fn can_end(&self, now: DateTime<Utc>) -> bool {
        // Where places count, a bot that has fallen behind first makes the moves that it owes.
        let waits_for_bots = || self.settings.format != Format::Casual && self.opponent_turns(now).next().is_some();
        let is_time_up = self.ends_at().is_some_and(|end| now >= end);
        self.is_closing(now) && !self.has_open_games() && !(is_time_up && waits_for_bots())
    }

    pub(super) fn start(&mut self, due_at: DateTime<Utc>, now: DateTime<Utc>, effects: &mut Effects) {
        let is_casual = self.settings.format == Format::Casual;
        if is_casual {
            let seats = std::mem::take(&mut self.seats);
            self.seats = seats.into_iter().filter(|seat| !self.only_looked_in(seat)).collect();
        }
        // A round that counts loses no time to a server that was not there at its start.
        let started_at = if is_casual || now - due_at <= CLOCKS_DIFFER { due_at } else { now };
        self.start = (self.settings.dealing == Dealing::Midgame).then(|| midgame::board((effects.draw_number)()));
        (self.phase, self.planned_at) = (Phase::Running { seed: (effects.draw_seed)(), started_at }, None);
        let (settings, start, opening) = (self.settings, self.start, self.opening().map(Play::new));
        for seat in self.seats.iter_mut().filter(|seat| !seat.left) {
            match &seat.racer {
                Racer::Person(player) if settings.is_sealed() => {
                    seat.game = Some(effects.deal(player, settings, start, started_at));
                }
                _ => seat.play = opening.clone(),
            }
        }
        self.keep(now);
    }

    pub(super) fn take_moves(
        &mut self,
        index: usize,
        from: usize,
        moves: &[Direction],
        now: DateTime<Utc>,
    ) -> Result<(), Refusal> {
        if self.settings.is_sealed() && self.seats[index].is_person() {
            return Err(Refusal::Sealed);
        }
        // After the clock has stepped back, nobody's pace can be judged until it has caught up.
        let latest = self.seats.iter().map(|seat| self.last_move_at(seat)).max().unwrap_or(0);
        let is_behind = |start| now + CLOCKS_DIFFER < start + TimeDelta::milliseconds(latest.into());
        let elapsed = (!self.starts_at().is_some_and(is_behind)).then(|| self.elapsed(now).max(latest));
        let is_over = !self.is_running() || (self.seats[index].is_person() && self.is_closing(now));
        let seat = &mut self.seats[index];
        let play = seat.play.as_mut().ok_or(Refusal::NotStarted)?;
        match play.repeated(from, moves) {
            Ok(repeated) if repeated == moves.len() => Ok(()),
            _ if is_over => Err(Refusal::Finished),
            _ if seat.left => Err(Refusal::Left),
            repeated => play.extend(moves, repeated?, elapsed),
        }
    }

    pub(super) fn end(&mut self, now: DateTime<Utc>, effects: &mut Effects) {
        let Phase::Running { ref seed, started_at } = self.phase else { return };
        let (id, ended_at) = (ResultId::generate(), now.min(started_at + self.settings.duration()));
        self.phase = Phase::Finished { seed: seed.clone(), started_at, ended_at, rematch_asked: false };
        self.result = Some(id);
        self.keep(now);

        let standings = self.standings();
        let place = |(above, &(seat, position)): (usize, &(&Seat, Position))| {
            let sealed = seat.game.map(|game| Played::Sealed { game: game.id, position });
            let played = sealed.or_else(|| seat.play.clone().map(Played::InRoom))?;
            let points = self.points_for(seat, above, standings.len());
            Some((
                seat.number,
                Place { racer: seat.racer.clone(), played, walked_out: self.has_walked_out(seat), points },
            ))
        };
        let (numbers, places): (Vec<_>, Vec<_>) = standings.iter().enumerate().filter_map(place).unzip();
        if self.settings.is_tournament() {
            self.close_round(numbers.into_iter().zip(places.iter().map(|place| place.points)), now);
        }
        let total = |(seat, rank): (&Seat, u32)| Total { rank, racer: seat.racer.clone(), points: seat.points };
        let table = self.table().into_iter().zip(1..).map(total).collect();
        let (settings, round, rated, drawn) = (self.settings, self.round, self.is_rated(), self.is_drawn());
        effects.results.push(RoundResult { id, settings, round, started_at, ended_at, rated, drawn, places, table });
    }

    fn is_decided(&self, now: DateTime<Utc>) -> bool {
        if self.is_match() {
            return self.is_match_decided();
        }
        let racing = || self.people().filter(|seat| seat.position().is_some());
        let is_won = self.seats.iter().any(|seat| self.has_tile(seat));
        if self.settings.is_tournament() {
            // Nobody counts as idle, since a whole room can lose its network. A bot plays until it is past them all.
            let best = racing().map(Seat::score).max();
            let is_settled = |seat: &Seat| seat.is_done() || (!seat.is_person() && Some(seat.score()) > best);
            return is_won || self.seats.iter().all(is_settled) || racing().all(|seat| seat.left);
        }
        let is_idle = |seat: &Seat| {
            let never_came = !seat.ready && !seat.has_moved();
            never_came || self.elapsed(now).saturating_sub(self.last_move_at(seat)) >= IDLE
        };
        // Once someone has left, neither a bot nor an idler can hold the room.
        let is_deserted = racing().any(|seat| seat.left) && racing().all(|seat| seat.is_done() || is_idle(seat));
        is_won || self.seats.iter().all(Seat::is_done) || is_deserted || racing().next().is_none()
    }

    fn has_tile(&self, seat: &Seat) -> bool {
        let goal = self.settings.tile().zip(seat.position());
        goal.is_some_and(|(tile, position)| position.board.max_tile() >= tile)
    }

    /// In milliseconds from the start; 0 before the first.
    fn last_move_at(&self, seat: &Seat) -> u32 {
        let in_room = seat.play.as_ref().map(Play::last_move_at);
        in_room.or_else(|| Some(self.elapsed(seat.game?.moved_at))).unwrap_or(0)
    }
}
