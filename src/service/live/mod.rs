//! What is played live: races and sealed games.
//!
//! The database is the only truth. For each kind of live thing, an instance has one [`coordinator`]: a task that keeps
//! copies of those that its clients follow, stores their requests in shared transactions, and polls for what other
//! instances have stored.

mod coordinator;
mod game;
mod games;
mod matches;
mod presence;
mod races;
mod room;
mod rooms;
mod sealed;

use std::{sync::Arc, time::Duration};

use coordinator::Inbox;
pub use game::{Moved, Refusal as GameRefusal};
use games::Games;
pub use races::{Entry, RoomConnection};
pub use room::{RoomRequest, RoomView};
use rooms::Rooms;
pub use sealed::GameConnection;

use super::{Clock, PageCache, background::every, workers::Workers};
use crate::store::Store;

pub struct Live {
    store: Store,
    clock: Clock,
    cache: Arc<PageCache>,
    rooms: Inbox<Rooms>,
    games: Inbox<Games>,
    /// Works out the moves of the server's own bots.
    opponents: Arc<Workers>,
    last_count: presence::LastCount,
}

impl Live {
    pub fn new(store: Store, clock: Clock, cache: Arc<PageCache>) -> Self {
        Self {
            store,
            clock,
            cache,
            rooms: Inbox::new(),
            games: Inbox::new(),
            opponents: Arc::new(Workers::new("opponents", 1)),
            last_count: Default::default(),
        }
    }

    pub(super) async fn work(&self) {
        let rooms = || {
            let (inbox, games, opponents) = (self.rooms.clone(), self.games.clone(), self.opponents.clone());
            Rooms::new(inbox, games, opponents, self.store.clone(), self.cache.clone(), self.clock.now())
        };
        tokio::join!(
            self.rooms.serve(&self.store, &self.clock, rooms),
            self.games.serve(&self.store, &self.clock, || Games { cache: self.cache.clone() }),
            every(Duration::from_secs(1), "end expired games", || self.expire_games()),
            every(Duration::from_secs(1), "move unwatched races on", || self.wake_races()),
            every(Duration::from_secs(60), "drop expired races", || self.forget_races()),
        );
    }
}
