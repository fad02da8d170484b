//! A race's socket: what its client asks, and what it has yet to be told.

use std::{ops::Range, sync::Arc};

use futures_util::{
    FutureExt, StreamExt,
    future::{BoxFuture, ready},
    stream::FuturesOrdered,
};
use tokio::time::{Instant, sleep_until};

use super::{
    Session,
    guarded::Ending,
    messages::{self, encode},
    pace::Pace,
    race_messages::{Incoming, Outgoing},
};
use crate::{
    engine::{RULES, Seed},
    race::{Command, Event, Phase, Room, Seat},
    service::{Clock, Error, Result, RoomConnection, RoomRequest, RoomView},
    web::{
        extract::parse_message,
        wire::{Field, RaceRoom},
    },
};

/// Bytes a second in a large room. A seat or a brief socket may be a phone, and any other a projector.
const ROOM_TO_A_PHONE: u32 = 4_000;
const STANDINGS_TO_A_PHONE: u32 = 8_000;
const EACH_TO_A_PROJECTOR: u32 = 250_000;

/// What became of one message.
enum Answer {
    /// The change of the room says it all.
    Done,
    Stored {
        sent: Range<usize>,
        move_count: usize,
    },
    Refused {
        error: Error,
        move_count: Option<usize>,
    },
    Pong,
}

pub struct RaceSession {
    connection: RoomConnection,
    clock: Clock,
    /// The client needs only a part of a tournament's seats, table and standings.
    is_brief: bool,
    seen: Option<Arc<RoomView>>,
    /// The latest view of which this client has been told its part, and that part if it is brief.
    told_room: Option<Arc<RoomView>>,
    told_brief: Option<String>,
    /// The last `standings` or `finished`.
    told_standings: Option<String>,
    room_pace: Pace,
    standings_pace: Pace,
    /// When news that a pace has held back may go.
    held_until: Option<Instant>,
    answers: FuturesOrdered<BoxFuture<'static, Answer>>,
    /// How many of the seat's moves are stored, and how many of those this client is sure to have.
    stored: usize,
    known: usize,
}

impl Session for RaceSession {
    const METRICS: [&str; 2] = ["daily2048_race_sockets", "daily2048_race_sockets_closed_total"];

    fn receive(&mut self, text: Result<&str>) -> bool {
        let answer = text.and_then(|text| self.ask(parse_message(text)?));
        self.answers
            .push_back(answer.unwrap_or_else(|error| ready(Answer::Refused { error, move_count: None }).boxed()));
        false
    }

    fn unanswered(&self) -> usize {
        self.answers.len()
    }

    async fn next(&mut self) -> Result<Vec<String>, Ending> {
        let mut messages = Vec::new();
        tokio::select! {
            biased;
            Some(answer) = self.answers.next() => messages.extend(self.answer_message(answer)),
            changed = self.connection.views.changed() => changed.map_err(|_| Ending::Gone)?,
            () = sleep_until(self.held_until.unwrap_or_else(Instant::now)), if self.held_until.is_some() => {}
        }
        // A room answers before it publishes, so taking the view first puts every `ack` before what it led to.
        let view = self.connection.views.borrow_and_update().clone();
        while let Some(Some(answer)) = tokio::task::unconstrained(self.answers.next()).now_or_never() {
            messages.extend(self.answer_message(answer));
        }
        self.tell(view, &mut messages);
        Ok(messages)
    }

    fn error_message(&self, error: &Error) -> String {
        messages::error(error, self.stored)
    }
}

impl RaceSession {
    pub fn new(connection: RoomConnection, clock: Clock, is_brief: bool) -> Self {
        Self {
            connection,
            clock,
            is_brief,
            seen: None,
            told_room: None,
            told_brief: None,
            told_standings: None,
            room_pace: Pace::default(),
            standings_pace: Pace::default(),
            held_until: None,
            answers: FuturesOrdered::new(),
            stored: 0,
            known: 0,
        }
    }

    fn ask(&self, message: Incoming) -> Result<BoxFuture<'static, Answer>> {
        let (mut sent, command) = (None, |command| RoomRequest::Event(Event::Host(command)));
        let request = match message {
            Incoming::Ping {} => return Ok(ready(Answer::Pong).boxed()),
            Incoming::Join {} => RoomRequest::Join,
            Incoming::Ready {} => RoomRequest::Event(Event::Ready),
            Incoming::Leave {} => RoomRequest::Event(Event::Leave),
            Incoming::Rematch {} => RoomRequest::Event(Event::Rematch),
            Incoming::AddBot { strength } => command(Command::AddOpponent(strength)),
            Incoming::RemoveBot { strength } => command(Command::RemoveOpponent(strength)),
            Incoming::Remove { player } => command(Command::Remove(player)),
            Incoming::StartNow {} => command(Command::StartNow),
            Incoming::Pause {} => command(Command::Pause),
            Incoming::Resume {} => command(Command::Resume),
            Incoming::Moves { from, moves } => {
                let moves = moves.directions("a race")?;
                sent = Some(from..from.saturating_add(moves.len()));
                RoomRequest::Event(Event::Moves { from, moves })
            }
        };
        let reply = self.connection.ask(request)?;
        let answer = reply.map(|reply| match (reply, sent) {
            (Err(error), _) => Answer::Refused { error, move_count: None },
            (Ok((Err(refusal), count)), _) => Answer::Refused { error: refusal.into(), move_count: Some(count) },
            (Ok((Ok(()), move_count)), Some(sent)) => Answer::Stored { sent, move_count },
            (Ok(_), None) => Answer::Done,
        });
        Ok(answer.boxed())
    }

    fn answer_message(&mut self, answer: Answer) -> Option<String> {
        match answer {
            Answer::Done => {
                self.room_pace = Pace::default();
                None
            }
            Answer::Pong => Some(messages::pong(self.clock.now())),
            Answer::Stored { sent, move_count } => {
                self.stored = move_count;
                if sent.start <= self.known {
                    self.known = self.known.max(sent.end);
                }
                Some(encode(&Outgoing::Ack { move_count }))
            }
            Answer::Refused { error, move_count } => {
                metrics::counter!("daily2048_race_refusals_total").increment(1);
                self.stored = move_count.unwrap_or(self.stored);
                Some(self.error_message(&error))
            }
        }
    }

    fn tell(&mut self, view: Arc<RoomView>, messages: &mut Vec<String>) {
        let seen = self.seen.replace(view.clone());
        let (seen, room, who) = (seen.as_deref(), &view.race.room, self.connection.who());
        let seat = who.and_then(|who| room.seat(who));
        let headline = |view: &RoomView| {
            let room = &view.race.room;
            let own = who.and_then(|who| room.seat(who)).map(|seat| (seat.ready, seat.left));
            (view.status, room.round, room.starts_at(), room.next_round_at(), room.is_held(), own)
        };
        if seen.is_none_or(|seen| headline(seen) != headline(&view)) {
            (self.room_pace, self.standings_pace) = Default::default();
        }
        let (is_large, is_brief) = (room.settings.is_large(), self.is_brief && room.settings.is_tournament());
        let is_phone = is_large && (seat.is_some() || is_brief);
        let rate = |is_phone, to_a_phone| is_large.then_some(if is_phone { to_a_phone } else { EACH_TO_A_PROJECTOR });
        let held = [self.room_pace.held_until(), self.standings_pace.held_until()];
        self.held_until = held.into_iter().flatten().min();

        if held[0].is_none() && self.told_room.as_ref().is_none_or(|told| summary_json(told) != summary_json(&view)) {
            // A host has to see everyone, to be able to remove them.
            let is_host = self.connection.is_host_of(room);
            if let Some(room) = self.news_of_room(&view, is_brief && !is_host) {
                let you = seat.map(|seat| seat.player().id.0);
                let message = encode(&Outgoing::Room { room, you, server_time: self.clock.now() });
                self.room_pace.spend(message.len(), rate(is_phone && !is_host, ROOM_TO_A_PHONE));
                messages.push(message);
            }
        }
        let is_new_round = seen.is_none_or(|seen| seen.race.room.phase.seed() != room.phase.seed());
        messages.extend(self.own_moves(room, seat, is_new_round));
        if held[1].is_none() {
            let message = match is_phone {
                true => standings_json(room, Field::around(room, who)),
                false => view.standings_json.get_or_init(|| standings_json(room, Field::whole(room))).clone(),
            };
            if message != self.told_standings || is_new_round {
                self.standings_pace
                    .spend(message.as_ref().map_or(0, String::len), rate(is_phone, STANDINGS_TO_A_PHONE));
                messages.extend(message.clone());
                self.told_standings = message;
            }
        }
    }

    /// `None` if the room has changed only in parts that this client is not told.
    fn news_of_room(&mut self, view: &Arc<RoomView>, is_brief: bool) -> Option<RaceRoom> {
        let room = if is_brief { RaceRoom::brief_for(view, self.connection.who()) } else { RaceRoom::of(view) };
        let told = std::mem::replace(&mut self.told_brief, is_brief.then(|| encode(&room)));
        self.told_room = Some(view.clone());
        (!is_brief || told != self.told_brief).then_some(room)
    }

    /// The `start` of a new round, or the seat's moves that came by another socket.
    fn own_moves(&mut self, room: &Room, seat: Option<&Seat>, is_new_round: bool) -> Option<String> {
        let count = seat.map_or(0, |seat| seat.moves().len());
        let letters = |from| seat.map(|seat| seat.letters(from)).unwrap_or_default();
        if is_new_round {
            (self.stored, self.known) = (count, count);
            let (seed, game) = (room.seed().map(Seed::as_str), seat.and_then(|seat| Some(seat.game?.id)));
            let start =
                Outgoing::Start { seed, game, size: room.settings.size.side(), rules: RULES, moves: letters(0) };
            let sits_out = seat.is_some_and(|seat| seat.position().is_none());
            return (room.is_running() && !sits_out).then(|| encode(&start));
        }
        self.stored = self.stored.max(count);
        (count > self.known && self.answers.is_empty()).then(|| {
            let from = std::mem::replace(&mut self.known, count);
            encode(&Outgoing::Played { from, moves: letters(from) })
        })
    }
}

fn summary_json(view: &RoomView) -> &str {
    view.summary_json.get_or_init(|| encode(&RaceRoom::of(view)))
}

/// The `standings` or `finished` message.
fn standings_json(room: &Room, field: Field) -> Option<String> {
    let (standings, total) = (field.standings(), field.total);
    Some(encode(&match room.phase {
        Phase::Lobby { .. } => return None,
        Phase::Running { .. } => Outgoing::Standings { standings, total },
        Phase::Finished { .. } => Outgoing::Finished {
            standings,
            total,
            seed: room.seed().map(Seed::as_str),
            result: room.result,
            rated: room.is_rated(),
            drawn: room.is_drawn(),
            games: field.games(),
        },
    }))
}
