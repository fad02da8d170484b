//! The referee's copy of one room, with this instance's guests in it and what they have asked.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use chrono::{DateTime, TimeDelta, Utc};
use tokio::sync::{oneshot, watch};

use super::view::View;
use crate::{
    engine::Seed,
    player::Code,
    race::{Event, Person, Refusal, Who},
    service::{Error, Result},
    store::Race,
};

/// How long opponents play on after the last socket has gone. They catch up if anyone comes back.
const UNATTENDED: TimeDelta = TimeDelta::minutes(5);
/// 86 bits.
const SEED_LENGTH: usize = 20;

/// A player's socket. It has closed when the last `Arc` is dropped.
pub struct Guest {
    pub player: i64,
}

pub enum Ask {
    /// The person is read in the transaction, since they may have been renamed, banned or deleted.
    Join,
    Event(Event),
}

/// What the room made of a request, and how many of the asker's moves are then stored.
pub type Verdict = (Result<(), Refusal>, usize);

pub struct Request {
    pub who: Who,
    pub ask: Ask,
    pub reply: Option<oneshot::Sender<Result<Verdict>>>,
}

pub type Arrival = oneshot::Sender<Result<watch::Receiver<Arc<View>>>>;

struct Visit {
    player: i64,
    guest: Weak<Guest>,
    /// The round for which a seat was last asked. `None` once they have given theirs up.
    asked_in: Option<u32>,
}

pub struct Followed {
    pub race: Arc<Race>,
    /// The copy cannot be trusted, whatever its version.
    pub suspect: bool,
    pub requests: Vec<Request>,
    arrivals: Vec<Arrival>,
    visits: Vec<Visit>,
    views: watch::Sender<Arc<View>>,
    attended_at: DateTime<Utc>,
}

impl Followed {
    pub fn new(race: Arc<Race>, now: DateTime<Utc>) -> Self {
        Self {
            views: watch::Sender::new(Arc::new(View::of(race.clone(), now))),
            race,
            suspect: false,
            requests: Vec::new(),
            arrivals: Vec::new(),
            visits: Vec::new(),
            attended_at: now,
        }
    }

    pub fn admit(&mut self, guest: Option<Arc<Guest>>, arrival: Arrival) {
        // No round is numbered 0, so a seat is asked for at once.
        let visit =
            |guest: Arc<Guest>| Visit { player: guest.player, guest: Arc::downgrade(&guest), asked_in: Some(0) };
        self.visits.extend(guest.map(visit));
        self.arrivals.push(arrival);
    }

    pub fn ask(&mut self, request: Request) {
        let room = &self.race.room;
        for visit in self.visits.iter_mut().filter(|visit| Who::Player(visit.player) == request.who) {
            match request.ask {
                Ask::Join => visit.asked_in = Some(room.round),
                Ask::Event(Event::Leave) if room.seed.is_none() => visit.asked_in = None,
                Ask::Event(_) => {}
            }
        }
        self.requests.push(request);
    }

    /// Asks for what makes the seats agree with the sockets here. A player with a socket on each of two instances is
    /// marked away when one closes, and back again by the other.
    pub fn take_roll(&mut self) {
        let room = &self.race.room;
        let mut ask = |player, ask| self.requests.push(Request { who: Who::Player(player), ask, reply: None });
        let closed: Vec<_> = self.visits.extract_if(.., |visit| visit.guest.strong_count() == 0).collect();
        for gone in closed.iter().filter(|gone| self.visits.iter().all(|visit| visit.player != gone.player)) {
            ask(gone.player, Ask::Event(Event::Disconnect));
        }
        for visit in &mut self.visits {
            let is_new_round = visit.asked_in.is_some_and(|round| round != room.round);
            if is_new_round || room.seat(Who::Player(visit.player)).is_some_and(|seat| seat.away) {
                visit.asked_in = Some(room.round);
                ask(visit.player, Ask::Join);
            }
        }
    }

    pub fn joiners(&self) -> impl Iterator<Item = i64> {
        self.requests.iter().filter_map(|request| match request {
            Request { who: Who::Player(player), ask: Ask::Join, .. } => Some(*player),
            _ => None,
        })
    }

    /// The room's next version if anything changes, and a verdict for each request.
    pub fn decide(&self, people: &HashMap<i64, Person>, now: DateTime<Utc>) -> (Option<Race>, Vec<Verdict>) {
        let mut room = self.race.room.clone();
        room.advance(now, draw_seed);
        let judge = |Request { who, ask, .. }: &Request| {
            let event = match (ask, who) {
                (Ask::Event(event), _) => Some(event.clone()),
                (Ask::Join, Who::Player(player)) => people.get(player).cloned().map(Event::Join),
                (Ask::Join, Who::Opponent(_)) => None,
            };
            let result = event.ok_or(Refusal::NoSeat).and_then(|event| room.apply(*who, event, now, draw_seed));
            (result, room.seat(*who).map_or(0, |seat| seat.play.moves.len()))
        };
        let verdicts = self.requests.iter().map(judge).collect();
        let Race { serial, ref code, version, .. } = *self.race;
        ((room != self.race.room).then(|| Race { serial, code: code.clone(), version: version + 1, room }), verdicts)
    }

    /// For once the transaction is on disk.
    pub fn answer(&mut self, verdicts: Vec<Verdict>) {
        for (request, verdict) in self.requests.drain(..).zip(verdicts) {
            request.reply.map(|reply| reply.send(Ok(verdict)));
        }
    }

    /// Tells those who wait. The roll's requests are kept for the next turn; an opponent's moves come again anyway.
    pub fn fail(&mut self, error: &Error) {
        self.suspect = true;
        self.requests.retain_mut(|request| match request.reply.take() {
            Some(reply) => {
                let _ = reply.send(Err(error.clone()));
                false
            }
            None => matches!(request.who, Who::Player(_)),
        });
        for arrival in self.arrivals.drain(..) {
            let _ = arrival.send(Err(error.clone()));
        }
    }

    pub fn publish(&mut self, now: DateTime<Utc>) {
        let shown = self.views.borrow().clone();
        if !Arc::ptr_eq(&shown.race, &self.race) || shown.summary.status != self.race.room.status(now) {
            self.views.send_replace(Arc::new(View::of(self.race.clone(), now)));
        }
        for arrival in self.arrivals.drain(..) {
            let _ = arrival.send(Ok(self.views.subscribe()));
        }
        if self.views.receiver_count() > 0 {
            self.attended_at = now;
        }
    }

    pub fn is_needed(&self, now: DateTime<Utc>) -> bool {
        let room = &self.race.room;
        self.views.receiver_count() > 0
            || !self.visits.is_empty()
            || !self.requests.is_empty()
            || (room.has_opponents_playing(now) && now < self.attended_at + UNATTENDED)
    }
}

fn draw_seed() -> Seed {
    format!("race:{}", Code::random(SEED_LENGTH)).parse().expect("it is short and printable")
}
