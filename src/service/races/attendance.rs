//! One socket's stay in a room: what it asks, and what it has yet to be told.

use std::{ops::Range, sync::Arc};

use futures_util::{
    FutureExt, StreamExt,
    future::{BoxFuture, ready},
    stream::FuturesOrdered,
};
use tokio::sync::watch;
use uuid::Uuid;

use super::{
    followed::{Ask, Guest},
    messages::{self, Incoming, Outgoing},
    view::{self, View},
};
use crate::{
    engine::RULES,
    race::{Event, Refusal, Seat, Who},
    service::{App, Error, Result},
    store::{Player, Race},
};

/// A client with this many messages unanswered is not read until some are.
const MOST_UNANSWERED: usize = 64;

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

/// A reader who falls behind is told only the room's latest state, so nothing piles up here.
pub struct Attendance {
    app: App,
    race: i64,
    /// None for a watcher. The referee notices when it is dropped.
    guest: Option<Arc<Guest>>,
    views: watch::Receiver<Arc<View>>,
    told: Option<Arc<View>>,
    answers: FuturesOrdered<BoxFuture<'static, Answer>>,
    /// How many of the seat's moves are stored, and how many of those this client is sure to have.
    stored: usize,
    known: usize,
}

impl App {
    /// Follows a room, seating the player if there is one and the room has a place.
    pub async fn attend(&self, race: Race, player: Option<&Player>) -> Result<Attendance> {
        let (serial, guest) = (race.serial, player.map(|player| Arc::new(Guest { player: player.serial })));
        let mut views = self.race_inbox.follow(race, guest.as_ref()).await?;
        views.mark_changed();
        let answers = FuturesOrdered::new();
        Ok(Attendance { app: self.clone(), race: serial, guest, views, told: None, answers, stored: 0, known: 0 })
    }
}

impl Attendance {
    pub fn can_receive(&self) -> bool {
        self.answers.len() < MOST_UNANSWERED
    }

    pub fn owes_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    /// Takes a message from the client. Answers come from [`Self::next`], in the order asked.
    pub fn receive(&mut self, text: Result<&str>) {
        let answer = text.and_then(Incoming::decode).and_then(|message| self.ask(message));
        self.answers
            .push_back(answer.unwrap_or_else(|error| ready(Answer::Refused { error, move_count: None }).boxed()));
    }

    fn ask(&self, message: Incoming) -> Result<BoxFuture<'static, Answer>> {
        let mut sent = None;
        let ask = match message {
            Incoming::Ping {} => return Ok(ready(Answer::Pong).boxed()),
            Incoming::Join {} => Ask::Join,
            Incoming::Ready {} => Ask::Event(Event::Ready),
            Incoming::Leave {} => Ask::Event(Event::Leave),
            Incoming::Rematch {} => Ask::Event(Event::Rematch),
            Incoming::AddBot { strength } => Ask::Event(Event::AddOpponent(strength)),
            Incoming::RemoveBot { strength } => Ask::Event(Event::RemoveOpponent(strength)),
            Incoming::Moves { from, moves } => {
                let moves = messages::directions(&moves)?;
                sent = Some(from..from.saturating_add(moves.len()));
                Ask::Event(Event::Moves { from, moves })
            }
        };
        let reply = self.app.race_inbox.ask(self.race, self.who().ok_or(Refusal::NoSeat)?, ask);
        let answer = reply.map(|reply| match (reply, sent) {
            (Err(error), _) => Answer::Refused { error, move_count: None },
            (Ok((Err(refusal), count)), _) => Answer::Refused { error: refusal.into(), move_count: Some(count) },
            (Ok((Ok(()), move_count)), Some(sent)) => Answer::Stored { sent, move_count },
            (Ok(_), None) => Answer::Done,
        });
        Ok(answer.boxed())
    }

    /// Waits for news, and returns the messages to send, or `None` once the room is gone. Safe to cancel.
    pub async fn next(&mut self) -> Option<Vec<String>> {
        let mut messages = Vec::new();
        tokio::select! {
            biased;
            Some(answer) = self.answers.next() => messages.extend(self.word(answer)),
            changed = self.views.changed() => changed.ok()?,
        }
        // The referee answers before it publishes, so taking the view first puts every `ack` before what it led to.
        let view = self.views.borrow_and_update().clone();
        while let Some(Some(answer)) = tokio::task::unconstrained(self.answers.next()).now_or_never() {
            messages.extend(self.word(answer));
        }
        self.tell(view, &mut messages);
        Some(messages)
    }

    /// The `error` message for something that ends the connection.
    pub fn farewell(&self, error: &Error) -> String {
        Outgoing::error(error, self.stored).encode()
    }

    fn word(&mut self, answer: Answer) -> Option<String> {
        match answer {
            Answer::Done => None,
            Answer::Pong => Some(Outgoing::Pong { server_time: self.app.now() }.encode()),
            Answer::Stored { sent, move_count } => {
                self.stored = move_count;
                if sent.start <= self.known {
                    self.known = self.known.max(sent.end);
                }
                Some(Outgoing::Ack { move_count }.encode())
            }
            Answer::Refused { error, move_count } => {
                metrics::counter!("daily2048_race_refusals_total").increment(1);
                self.stored = move_count.unwrap_or(self.stored);
                Some(Outgoing::error(&error, self.stored).encode())
            }
        }
    }

    fn tell(&mut self, view: Arc<View>, messages: &mut Vec<String>) {
        let told = self.told.replace(view.clone());
        let (told, room, seat) = (told.as_deref(), &view.race.room, self.seat(&view));
        if told.is_none_or(|told| told.summary != view.summary) {
            let you: Option<Uuid> = seat.map(|seat| view::player(seat).id);
            messages.push(Outgoing::Room { room: &view.summary, you, server_time: self.app.now() }.encode());
        }
        let count = seat.map_or(0, |seat| seat.play.moves.len());
        let letters = |from| seat.map(|seat| seat.play.letters(from)).unwrap_or_default();
        if told.is_none_or(|told| told.race.room.seed != room.seed) {
            (self.stored, self.known) = (count, count);
            if let Some(seed) = room.seed.as_ref().filter(|_| room.ended_at.is_none()) {
                let size = room.terms.size.side();
                messages.push(Outgoing::Start { seed: seed.as_str(), size, rules: RULES, moves: letters(0) }.encode());
            }
        } else if count > self.known && !self.owes_answers() {
            messages.push(Outgoing::Played { from: self.known, moves: letters(self.known) }.encode());
            self.known = count;
        }
        self.stored = self.stored.max(count);
        messages.extend(
            view.standings.as_ref().filter(|&new| told.and_then(|t| t.standings.as_ref()) != Some(new)).cloned(),
        );
    }

    fn who(&self) -> Option<Who> {
        self.guest.as_ref().map(|guest| Who::Player(guest.player))
    }

    fn seat<'v>(&self, view: &'v View) -> Option<&'v Seat> {
        view.race.room.seat(self.who()?)
    }
}
