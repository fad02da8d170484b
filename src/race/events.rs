//! How a room changes: with the time, and with what its racers and its host ask.

use chrono::{DateTime, TimeDelta, Utc};

use super::{Effects, Format, Phase, Racer, Refusal, Room, Strength, Who, room::COUNTDOWN};
use crate::{engine::Direction, ids::PlayerId, player::Player};

/// A result stands at least this long, so that every instance sees it before the next lobby replaces it.
const RESULT_STANDS: TimeDelta = TimeDelta::seconds(1);

#[derive(Clone, Debug)]
pub enum Event {
    /// Asks for a seat, or to play on after leaving.
    Join(Player),
    /// The player has an open connection.
    Present,
    Disconnect,
    /// The player is away, if their presence has lapsed.
    Lapse,
    Ready,
    Leave,
    Rematch,
    Moves {
        from: usize,
        moves: Vec<Direction>,
    },
    Host(Command),
}

/// What only the host may ask.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    AddOpponent(Strength),
    RemoveOpponent(Strength),
    Remove(PlayerId),
    StartNow,
    Pause,
    Resume,
}

/// What the time brings about.
enum Step {
    SeatHouseBot,
    Schedule(Option<DateTime<Utc>>),
    Start(DateTime<Utc>),
    End,
    Reopen,
}

impl Room {
    /// Whether [`Self::advance`] would change anything.
    pub fn is_due(&self, now: DateTime<Utc>) -> bool {
        self.next_step(now).is_some()
    }

    /// Records what the time, the sealed games, or a seat that vanished with its player have brought about.
    pub fn advance(&mut self, now: DateTime<Utc>, effects: &mut Effects) {
        while let Some(step) = self.next_step(now) {
            match step {
                Step::SeatHouseBot => self.seat_house_bot(now),
                Step::Schedule(starts_at) => self.phase = Phase::Lobby { starts_at },
                Step::Start(due_at) => self.start(due_at, now, effects),
                Step::End => self.end(now, effects),
                Step::Reopen => self.reopen(now),
            }
        }
    }

    /// Brings the room up to `now`, and takes one event. A refused event changes nothing.
    pub fn apply(&mut self, who: Who, event: Event, now: DateTime<Utc>, effects: &mut Effects) -> Result<(), Refusal> {
        self.advance(now, effects);
        match (self.seats.iter().position(|seat| seat.who() == who), event) {
            (_, Event::Host(command)) => self.obey(who, command, now)?,
            // Being there changes nothing in the room, so it does not keep a lobby longer.
            (Some(index), Event::Present) if !self.seats[index].away => {
                self.seats[index].seen_at = now;
                return Ok(());
            }
            (Some(index), event) => self.apply_to_seat(index, event, now)?,
            (None, Event::Join(player)) => self.add_seat(Racer::Person(player), now)?,
            (None, Event::Present | Event::Disconnect | Event::Lapse | Event::Leave) => return Ok(()),
            (None, _) => return Err(Refusal::NoSeat),
        }
        self.keep(now);
        self.advance(now, effects);
        Ok(())
    }

    fn next_step(&self, now: DateTime<Utc>) -> Option<Step> {
        match self.phase {
            Phase::Lobby { .. } if self.stood_up(now).is_some() => Some(Step::SeatHouseBot),
            Phase::Lobby { starts_at } => match self.schedule(now) {
                schedule if schedule != starts_at => Some(Step::Schedule(schedule)),
                _ => starts_at.filter(|&start| now >= start).map(Step::Start),
            },
            Phase::Running { .. } => self.can_end(now).then_some(Step::End),
            Phase::Finished { ended_at, rematch_asked, .. } => {
                let goes_on = rematch_asked || self.next_round_at().is_some_and(|start| now >= start - COUNTDOWN);
                (goes_on && now >= ended_at + RESULT_STANDS).then_some(Step::Reopen)
            }
        }
    }

    /// When the race should start.
    fn schedule(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        match (self.settings.format, self.planned_at) {
            (Format::Match, _) => self.start_when_paired(now),
            _ if self.is_held() => None,
            (_, Some(planned)) => self.start_as_planned(planned, now),
            (_, None) => self.start_when_ready(now),
        }
    }

    fn apply_to_seat(&mut self, index: usize, event: Event, now: DateTime<Utc>) -> Result<(), Refusal> {
        let (format, is_match, is_closing) = (self.settings.format, self.is_match(), self.is_closing(now));
        // In a tournament that has begun, one who leaves keeps their points and can come back for a later round.
        let sits_out = self.settings.is_tournament() && self.result.is_some();
        let seat = &mut self.seats[index];
        match (event, &mut self.phase) {
            (event @ (Event::Join(_) | Event::Present), phase) => {
                let can_return = !is_match && (sits_out || !matches!(phase, Phase::Finished { .. }));
                seat.left &= !(can_return && matches!(event, Event::Join(_)));
                (seat.away, seat.seen_at, seat.ready) = (false, now, seat.ready || is_match);
            }
            (Event::Disconnect, _) => (seat.away, seat.seen_at) = (true, now),
            // Nobody said that the connection had closed, so its instance has crashed.
            (Event::Lapse, _) if seat.has_lapsed(now) => {
                seat.away = true;
                self.spoiled |= is_match && !is_closing && !seat.is_done();
            }
            (Event::Ready, Phase::Lobby { .. }) => seat.ready = true,
            (Event::Leave, _) if sits_out => seat.left = true,
            (Event::Leave, Phase::Lobby { .. }) => drop(self.seats.remove(index)),
            (Event::Leave, Phase::Running { .. }) => seat.left |= !(is_match && is_closing),
            (Event::Rematch, _) if format != Format::Casual => return Err(Refusal::NoRematch),
            (Event::Rematch, Phase::Running { .. }) => return Err(Refusal::StillRunning),
            (Event::Rematch, Phase::Finished { rematch_asked, .. }) => *rematch_asked = true,
            (Event::Moves { from, moves }, _) => self.take_moves(index, from, &moves, now)?,
            // A rematch in a lobby is one that someone else has just asked for.
            (Event::Lapse | Event::Ready | Event::Leave | Event::Rematch | Event::Host(_), _) => {}
        }
        Ok(())
    }

    fn obey(&mut self, who: Who, command: Command, now: DateTime<Utc>) -> Result<(), Refusal> {
        let is_tournament = self.settings.is_tournament();
        if self.host().is_none_or(|(host, _)| host != who) {
            return Err(if self.seat(who).is_some() || is_tournament { Refusal::NotHost } else { Refusal::NoSeat });
        }
        match command {
            Command::AddOpponent(strength) if self.seat(Who::Opponent(strength)).is_some() => {}
            Command::AddOpponent(strength) => self.add_seat(Racer::Opponent(strength), now)?,
            Command::RemoveOpponent(strength) => self.remove(strength.id())?,
            Command::Remove(id) => self.remove(id)?,
            _ if !is_tournament => return Err(Refusal::NoTournament),
            Command::StartNow => self.start_now(now)?,
            Command::Pause => self.pause()?,
            Command::Resume => self.resume(now),
        }
        Ok(())
    }

    fn remove(&mut self, id: PlayerId) -> Result<(), Refusal> {
        match self.settings.is_tournament() {
            true => self.send_away(id),
            false if self.is_lobby() => self.seats.retain(|seat| seat.player().id != id),
            false => return Err(Refusal::Started),
        }
        Ok(())
    }
}
