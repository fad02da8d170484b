//! An instance's copy of a race's room, with its players' connections and what they have asked.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock, Weak},
    time::{Duration, Instant},
};

use chrono::{DateTime, TimeDelta, Utc};
use tokio::sync::watch;

use super::coordinator::{LiveCopy, Reply};
use crate::{
    ids::{GameId, PlayerSerial},
    player::Player,
    race::{Effects, Event, Race, Refusal, Room, Seat, SeatGame, Status, Who},
    service::{Error, Result},
};

/// How long opponents play on after the last socket has gone. They catch up if anyone comes back.
const UNWATCHED: TimeDelta = TimeDelta::minutes(5);
/// When the clock jumps, every presence lapses at once. Other instances get this long to renew theirs.
const TIME_TO_RENEW: Duration = Duration::from_secs(1);

/// A room at one moment, shared by all who follow it, with room for its messages, which their first reader encodes.
pub struct RoomView {
    pub race: Arc<Race>,
    pub status: Status,
    pub summary_json: OnceLock<String>,
    pub standings_json: OnceLock<Option<String>>,
}

impl RoomView {
    pub(super) fn of(race: Arc<Race>, now: DateTime<Utc>) -> Arc<Self> {
        let status = race.room.status(now);
        Arc::new(Self { race, status, summary_json: OnceLock::new(), standings_json: OnceLock::new() })
    }
}

pub enum RoomRequest {
    /// The player is read in the transaction, since they may have been renamed, banned or deleted.
    Join,
    Event(Event),
}

/// What the room made of a request, and how many of the asker's moves are then stored.
pub type Verdict = (Result<(), Refusal>, usize);

pub struct Pending {
    pub who: Who,
    pub request: RoomRequest,
    pub reply: Option<Reply<Verdict>>,
}

/// What the time and the waiting requests would do.
pub struct Decision {
    /// The room's next version, if anything changes.
    pub next: Option<Race>,
    pub effects: Effects,
    /// For each request, in order.
    verdicts: Vec<Verdict>,
}

pub enum RoomMessage {
    /// A watcher has no player's connection.
    Follow(Option<Connection>, Reply<watch::Receiver<Arc<RoomView>>>),
    Request(Pending),
}

/// A player's socket on this instance.
pub struct Connection {
    player: PlayerSerial,
    open: Weak<PlayerSerial>,
    /// Whether it has just opened, and asks to join.
    joins: bool,
    /// Whether it takes a seat when there is one. Not after its player has given theirs up or been removed.
    wants_seat: bool,
    /// The round in which its player was last seen seated.
    seated_in: Option<u32>,
}

impl Connection {
    /// It is open for as long as the `Arc` lives.
    pub fn new(player: &Arc<PlayerSerial>, joins: bool) -> Self {
        Self { player: **player, open: Arc::downgrade(player), joins, wants_seat: joins, seated_in: None }
    }

    /// What makes the room agree with this connection.
    fn request(&mut self, room: &Room, now: DateTime<Utc>) -> Option<RoomRequest> {
        let seat = room.seat(Who::Player(self.player));
        let was_seated = std::mem::replace(&mut self.seated_in, seat.map(|_| room.round)) == Some(room.round);
        self.wants_seat = seat.is_some() || (self.wants_seat && !was_seated);
        match seat {
            _ if std::mem::take(&mut self.joins) => Some(RoomRequest::Join),
            Some(seat) => seat.needs_renewal(now).then_some(RoomRequest::Event(Event::Present)),
            None => (self.wants_seat && room.has_seat_for(Who::Player(self.player), now)).then_some(RoomRequest::Join),
        }
    }
}

pub struct LiveRoom {
    race: Arc<Race>,
    pending: Vec<Pending>,
    /// Those who wait for their first view.
    newcomers: Vec<Reply<watch::Receiver<Arc<RoomView>>>>,
    connections: Vec<Connection>,
    views: watch::Sender<Arc<RoomView>>,
    watched_at: DateTime<Utc>,
    /// Since when some seat's presence has been seen to have lapsed.
    lapsed_since: Option<Instant>,
}

impl LiveCopy for LiveRoom {
    type Stored = Race;
    type Message = RoomMessage;

    fn new(race: Race, now: DateTime<Utc>) -> Self {
        let race = Arc::new(race);
        let views = watch::Sender::new(RoomView::of(race.clone(), now));
        Self {
            race,
            pending: Vec::new(),
            newcomers: Vec::new(),
            connections: Vec::new(),
            views,
            watched_at: now,
            lapsed_since: None,
        }
    }

    fn stored(&self) -> &Race {
        &self.race
    }

    fn replace(&mut self, race: Race) {
        self.race = Arc::new(race);
    }

    fn receive(&mut self, message: RoomMessage) {
        match message {
            RoomMessage::Follow(connection, reply) => {
                self.connections.extend(connection);
                self.newcomers.push(reply);
            }
            RoomMessage::Request(pending) => {
                if let RoomRequest::Join = pending.request {
                    self.set_wants_seat(pending.who, true);
                }
                self.pending.push(pending);
            }
        }
    }

    fn has_work(&mut self, now: DateTime<Utc>) -> bool {
        self.match_seats_to_connections(now);
        now < self.race.room.expires_at && (!self.pending.is_empty() || self.race.room.is_due(now))
    }

    fn publish(&mut self, now: DateTime<Utc>) {
        let shown = self.views.borrow().clone();
        if !Arc::ptr_eq(&shown.race, &self.race) || shown.status != self.race.room.status(now) {
            self.views.send_replace(RoomView::of(self.race.clone(), now));
        }
        for newcomer in self.newcomers.drain(..) {
            let _ = newcomer.send(Ok(self.views.subscribe()));
        }
        if self.views.receiver_count() > 0 {
            self.watched_at = now;
        }
    }

    /// That a player has come or gone is kept for the next turn, since nobody would say it again. An opponent's moves
    /// are worked out again anyway.
    fn fail(&mut self, error: &Error) {
        self.pending.retain_mut(|pending| match pending.reply.take() {
            Some(reply) => {
                let _ = reply.send(Err(error.clone()));
                false
            }
            None => matches!(pending.who, Who::Player(_)),
        });
        for newcomer in self.newcomers.drain(..) {
            let _ = newcomer.send(Err(error.clone()));
        }
    }

    fn is_wanted(&self, now: DateTime<Utc>) -> bool {
        let room = &self.race.room;
        let is_in_use = self.views.receiver_count() > 0 || !self.connections.is_empty() || !self.pending.is_empty();
        let has_bots_playing = room.has_opponents_playing() && now < self.watched_at + UNWATCHED;
        // A sealed game's moves come another way, and can end the round.
        let can_end = room.is_running() && (room.settings.is_sealed() || room.is_closing(now));
        now < room.expires_at && (is_in_use || has_bots_playing || can_end)
    }
}

impl LiveRoom {
    /// A player with a socket on each of two instances is marked away when one closes, and back again by the other.
    fn match_seats_to_connections(&mut self, now: DateTime<Utc>) {
        let room = &self.race.room;
        let closed: Vec<_> =
            self.connections.extract_if(.., |connection| connection.open.strong_count() == 0).collect();
        let is_elsewhere = |who: &Who| self.connections.iter().all(|open| Who::Player(open.player) != *who);
        let gone = closed.iter().map(|gone| Who::Player(gone.player)).filter(is_elsewhere);
        let mut requests: Vec<_> = gone.map(|who| (who, RoomRequest::Event(Event::Disconnect))).collect();

        let lapsed = room.seats.iter().filter(|seat| seat.has_lapsed(now)).map(Seat::who).filter(is_elsewhere);
        let lapsed: Vec<_> = lapsed.collect();
        self.lapsed_since = (!lapsed.is_empty()).then(|| self.lapsed_since.unwrap_or_else(Instant::now));
        if self.lapsed_since.is_some_and(|since| since.elapsed() >= TIME_TO_RENEW) {
            requests.extend(lapsed.into_iter().map(|who| (who, RoomRequest::Event(Event::Lapse))));
        }

        let asked =
            self.connections.iter_mut().filter_map(|open| Some((Who::Player(open.player), open.request(room, now)?)));
        for (who, request) in requests.into_iter().chain(asked) {
            // While the database is failing, only the latest news of each player is kept.
            self.pending.retain(|pending| pending.reply.is_some() || pending.who != who);
            self.pending.push(Pending { who, request, reply: None });
        }
    }

    fn set_wants_seat(&mut self, who: Who, wants_seat: bool) {
        let theirs = self.connections.iter_mut().filter(|connection| Who::Player(connection.player) == who);
        theirs.for_each(|connection| connection.wants_seat = wants_seat);
    }

    /// For once the transaction is on disk.
    pub fn settle(&mut self, Decision { next, verdicts, .. }: Decision) {
        if let Some(next) = next {
            self.replace(next);
        }
        for (pending, verdict) in std::mem::take(&mut self.pending).into_iter().zip(verdicts) {
            match (pending.request, &verdict.0) {
                // The player has been banned or deleted.
                (RoomRequest::Join, Err(Refusal::NoSeat)) => self.set_wants_seat(pending.who, false),
                (RoomRequest::Event(Event::Leave), _) if self.race.room.is_lobby() => {
                    self.set_wants_seat(pending.who, false)
                }
                _ => {}
            }
            pending.reply.map(|reply| reply.send(Ok(verdict)));
        }
    }

    pub fn joiners(&self) -> impl Iterator<Item = PlayerSerial> {
        self.pending.iter().filter_map(|pending| match pending {
            Pending { who: Who::Player(player), request: RoomRequest::Join, .. } => Some(*player),
            _ => None,
        })
    }

    /// Takes what has been read of its sealed games, at the same version.
    pub fn follow_games(&mut self, read: &HashMap<GameId, SeatGame>) {
        let mut known = self.race.room.seats.iter().filter_map(|seat| seat.game);
        if known.any(|game| read.get(&game.id).is_some_and(|read| *read != game)) {
            Arc::make_mut(&mut self.race).room.follow_games(|id| read.get(&id).copied());
        }
    }

    /// This instance has been able to store without a break since `serving_since`.
    pub fn decide(
        &self,
        players: &HashMap<PlayerSerial, Player>,
        serving_since: DateTime<Utc>,
        now: DateTime<Utc>,
    ) -> Decision {
        let (mut room, mut effects) = (self.race.room.clone(), Effects::default());
        room.note_outage(serving_since);
        room.advance(now, &mut effects);
        let judge = |Pending { who, request, .. }: &Pending| {
            let event = match (request, who) {
                (RoomRequest::Event(event), _) => Some(event.clone()),
                (RoomRequest::Join, Who::Player(player)) => players.get(player).cloned().map(Event::Join),
                (RoomRequest::Join, Who::Opponent(_)) => None,
            };
            let result = event.ok_or(Refusal::NoSeat).and_then(|event| room.apply(*who, event, now, &mut effects));
            (result, room.seat(*who).map_or(0, |seat| seat.moves().len()))
        };
        let verdicts = self.pending.iter().map(judge).collect();
        Decision { next: (room != self.race.room).then(|| self.race.next(room)), effects, verdicts }
    }
}
