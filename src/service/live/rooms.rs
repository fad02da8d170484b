//! All the rooms of an instance: their shared transaction, the moves of the server's own bots, and their sealed games.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use chrono::{DateTime, Utc};
use futures_util::future::join_all;
use tokio_util::task::AbortOnDropHandle;

use super::{
    coordinator::{Inbox, Kind, LiveCopy, To},
    game::GameMessage,
    games::Games,
    room::{LiveRoom, Pending, RoomMessage, RoomRequest},
};
use crate::{
    race::{Effects, Event, Race, Stop, Who},
    sealed::{Ending, SealedGame},
    service::{Client, Error, ErrorCode, Length, PageCache, Result, workers::Workers},
    store::{Locked, Store},
};

pub struct Rooms {
    inbox: Inbox<Self>,
    games: Inbox<Games>,
    opponents: Arc<Workers>,
    store: Store,
    cache: Arc<PageCache>,
    /// The instance's start, or its database's latest failure.
    serving_since: DateTime<Utc>,
    /// The job that is working out opponents' moves.
    thinking: Option<AbortOnDropHandle<()>>,
    /// The job that is ending sealed games.
    stopping: Option<AbortOnDropHandle<()>>,
}

impl Rooms {
    pub fn new(
        inbox: Inbox<Self>,
        games: Inbox<Games>,
        opponents: Arc<Workers>,
        store: Store,
        cache: Arc<PageCache>,
        now: DateTime<Utc>,
    ) -> Self {
        Self { inbox, games, opponents, store, cache, serving_since: now, thinking: None, stopping: None }
    }

    /// Opponents' moves come back as messages, and are judged like anyone's.
    fn play_opponents(&mut self, races: &[&Race], now: DateTime<Utc>) {
        let turns = races.iter().flat_map(|race| race.room.opponent_turns(now).map(|turn| (race.serial, turn)));
        let turns: Vec<_> = turns.collect();
        if turns.is_empty() {
            return;
        }
        let (inbox, opponents) = (self.inbox.clone(), self.opponents.clone());
        let think = move |_: &_| {
            // If the queue is full, the moves are still owed at the next turn.
            turns.into_iter().try_for_each(|(race, turn)| {
                let (who, (from, moves)) = (Who::Opponent(turn.strength), turn.play());
                let request = RoomRequest::Event(Event::Moves { from, moves });
                inbox.send(To::Followed(race), RoomMessage::Request(Pending { who, request, reply: None }))
            })
        };
        self.thinking = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            drop(opponents.run(&Client::SERVER, Length::Short, think).await)
        })));
    }

    /// Games are changed only by their own coordinator. Whatever fails here is still to do at the next turn.
    fn stop_games(&mut self, races: &[&Race], now: DateTime<Utc>) {
        let sealed = races.iter().filter(|race| race.room.has_open_games());
        let stops: HashMap<_, _> = sealed.flat_map(|race| race.room.games_to_stop(now)).collect();
        if stops.is_empty() {
            return;
        }
        let (store, games) = (self.store.clone(), self.games.clone());
        self.stopping = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            let stop = |game: SealedGame| {
                let ending = match stops[&game.id] {
                    Stop::Left => Ending::Resigned,
                    Stop::RoundIsOver => Ending::Time,
                };
                games.ask(To::Stored(game), move |reply| GameMessage::Stop(ending, reply))
            };
            let read = store.games(&Vec::from_iter(stops.keys().copied())).await.unwrap_or_default();
            join_all(Vec::from_iter(read.into_iter().filter(|game| game.finish.is_none()).map(stop))).await;
        })));
    }
}

impl Kind for Rooms {
    type Copy = LiveRoom;

    const JOB: &str = "run races";
    const GAUGE: &str = "daily2048_race_rooms";
    const POLL: Duration = Duration::from_millis(75);

    /// A racer's own board does not wait for the server, so rooms can afford long rests.
    fn rest(turn: Duration) -> Duration {
        (2 * turn).clamp(Duration::from_millis(5), Duration::from_millis(40))
    }

    fn gone() -> Error {
        ErrorCode::NotFound.because("no race has that code; it may be mistyped, or its room may have expired")
    }

    /// A match is rated in the transaction that ends it. Other transactions leave the leaderboards' lock alone.
    async fn lock(&self, store: &Store, rooms: &[&LiveRoom], now: DateTime<Utc>) -> Result<Locked<Race>> {
        let serials: Vec<_> = rooms.iter().map(|room| room.stored().serial).collect();
        // Joining ends no match, so no player needs to be read.
        let mut matches = rooms.iter().filter(|room| room.stored().room.is_match());
        Ok(match matches.any(|room| room.decide(&HashMap::new(), self.serving_since, now).effects.is_rated()) {
            true => store.lock_to_rank(&serials).await?,
            false => store.lock(&serials).await?,
        })
    }

    async fn commit(&self, mut locked: Locked<Race>, rooms: Vec<&mut LiveRoom>, now: DateTime<Utc>) -> Result<()> {
        let began = Instant::now();
        let joiners: Vec<_> = rooms.iter().flat_map(|room| room.joiners()).collect();
        let players = locked.players(&joiners).await?;
        let decided = rooms.into_iter().map(|room| (room.decide(&players, self.serving_since, now), room));
        // A match that turns out to end, because its copy was out of date, waits for the next turn.
        let mut decided: Vec<_> = decided.filter(|(it, _)| locked.can_rank() || !it.effects.is_rated()).collect();
        let changes = decided
            .iter_mut()
            .filter_map(|(decision, room)| Some((room.stored(), decision.next.as_mut()?, &decision.effects)));
        let mut changes: Vec<_> = changes.collect();
        self.cache.apply(&locked.commit(&mut changes).await?);
        count(&changes, began.elapsed());

        for (decision, room) in decided {
            room.settle(decision);
            // Straight after its answers, so that a socket mostly sends both in one write.
            room.publish(now);
        }
        Ok(())
    }

    async fn refresh(&mut self, mut rooms: Vec<&mut LiveRoom>) -> Result<()> {
        rooms.retain(|room| room.stored().room.has_open_games());
        let read = self.store.seat_games(&Vec::from_iter(rooms.iter().map(|room| room.stored().serial))).await?;
        rooms.into_iter().for_each(|room| room.follow_games(&read));
        Ok(())
    }

    fn note_failure(&mut self, now: DateTime<Utc>) {
        self.serving_since = now;
    }

    fn after_turn<'a>(&mut self, rooms: impl Iterator<Item = &'a LiveRoom>, now: DateTime<Utc>) {
        let races: Vec<_> = rooms.map(LiveRoom::stored).collect();
        if self.thinking.as_ref().is_none_or(AbortOnDropHandle::is_finished) {
            self.play_opponents(&races, now);
        }
        if self.stopping.as_ref().is_none_or(AbortOnDropHandle::is_finished) {
            self.stop_games(&races, now);
        }
    }
}

fn count(changes: &[(&Race, &mut Race, &Effects)], took: Duration) {
    let moves = |race: &Race| race.room.seats.iter().map(|seat| seat.moves().len() as u64).sum::<u64>();
    let started = changes.iter().filter(|(old, new, _)| old.room.is_lobby() && !new.room.is_lobby()).count();
    let rated = changes.iter().filter(|(.., effects)| effects.is_rated()).count();
    metrics::counter!("daily2048_races_total").increment(started as u64);
    metrics::counter!("daily2048_matches_rated_total").increment(rated as u64);
    metrics::counter!("daily2048_race_moves_total")
        .increment(changes.iter().map(|(old, new, _)| moves(new).saturating_sub(moves(old))).sum());
    metrics::histogram!("daily2048_race_transaction_seconds").record(took);
}
