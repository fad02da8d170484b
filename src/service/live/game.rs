//! An instance's copy of a sealed game, with what has been asked of it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use chrono::{DateTime, Utc};
use tokio::sync::watch;

use super::coordinator::{LiveCopy, Reply};
use crate::{
    engine::{Direction, Position},
    sealed::{DealtMove, Ending, MoveRefusal, SealedGame},
    service::Error,
};

/// What lets one socket move, until a newer one of the same player takes over.
pub struct Control {
    pub number: i64,
    /// One of its moves may not have been stored. Those that were sent after it would be made on the wrong board.
    pub is_broken: AtomicBool,
}

impl Control {
    pub fn random() -> Arc<Self> {
        let number = getrandom::u64().expect("the operating system provides random bytes") as i64 | 1;
        Arc::new(Self { number, is_broken: AtomicBool::new(false) })
    }
}

/// Where a move comes from.
pub enum Sender {
    /// A request that says how many moves came before.
    Numbered(u32),
    Socket(Arc<Control>),
}

#[derive(Clone, Debug)]
pub enum Refusal {
    Rules(MoveRefusal),
    NotInControl,
    Banned,
}

/// What became of a move, and how the game stood straight after it.
#[derive(Clone, Debug)]
pub struct Moved {
    pub result: Result<DealtMove, Refusal>,
    pub position: Position,
    pub milliseconds: u64,
    pub is_finished: bool,
}

pub type GameViews = watch::Receiver<Arc<SealedGame>>;

/// Each is answered once what it changed is on disk.
pub enum GameMessage {
    Move(Direction, Sender, Reply<Moved>),
    Stop(Ending, Reply<GameViews>),
    /// Brings the game up to the clock, and gives control to a socket if there is one.
    Follow(Option<Arc<Control>>, Reply<GameViews>),
}

/// What the waiting messages would do.
pub struct Decision {
    /// The game's next version, if anything changes.
    pub next: Option<SealedGame>,
    /// For each move, in order.
    moved: Vec<Moved>,
}

impl Decision {
    pub fn finishes(&self) -> bool {
        self.next.as_ref().is_some_and(|game| game.finish.is_some())
    }
}

pub struct LiveGame {
    game: Arc<SealedGame>,
    pending: Vec<GameMessage>,
    views: watch::Sender<Arc<SealedGame>>,
}

impl LiveCopy for LiveGame {
    type Stored = SealedGame;
    type Message = GameMessage;

    fn new(game: SealedGame, _: DateTime<Utc>) -> Self {
        let game = Arc::new(game);
        Self { views: watch::Sender::new(game.clone()), game, pending: Vec::new() }
    }

    fn stored(&self) -> &SealedGame {
        &self.game
    }

    fn replace(&mut self, game: SealedGame) {
        self.game = Arc::new(game);
        self.views.send_replace(self.game.clone());
    }

    fn receive(&mut self, message: GameMessage) {
        self.pending.push(message);
    }

    fn has_work(&mut self, now: DateTime<Utc>) -> bool {
        // Nothing changes a finished game, so its answers need no transaction.
        if self.game.finish.is_some() && !self.pending.is_empty() {
            self.settle(self.decide(now));
        }
        !self.pending.is_empty() || self.game.is_due(now)
    }

    /// Every change is published as it is stored.
    fn publish(&mut self, _: DateTime<Utc>) {}

    fn fail(&mut self, error: &Error) {
        for message in self.pending.drain(..) {
            match message {
                GameMessage::Move(_, sender, reply) => {
                    if let Sender::Socket(control) = sender {
                        control.is_broken.store(true, Ordering::Relaxed);
                    }
                    drop(reply.send(Err(error.clone())));
                }
                GameMessage::Stop(_, reply) | GameMessage::Follow(_, reply) => drop(reply.send(Err(error.clone()))),
            }
        }
    }

    fn is_wanted(&self, _: DateTime<Utc>) -> bool {
        !self.pending.is_empty() || self.views.receiver_count() > 0
    }
}

impl LiveGame {
    /// Works on a copy, which nobody sees unless it is stored.
    pub fn decide(&self, now: DateTime<Utc>) -> Decision {
        let (mut game, mut moved) = (SealedGame::clone(&self.game), Vec::new());
        game.advance(now);
        for message in &self.pending {
            match message {
                GameMessage::Move(direction, sender, _) => {
                    let result = play(&mut game, *direction, sender, now);
                    let SealedGame { position, milliseconds, finish, .. } = game;
                    moved.push(Moved { result, position, milliseconds, is_finished: finish.is_some() });
                }
                GameMessage::Stop(ending, _) => game.stop(*ending, now),
                GameMessage::Follow(Some(control), _) if game.finish.is_none() => game.controller = control.number,
                GameMessage::Follow(..) => {}
            }
        }
        Decision { next: (game != *self.game).then(|| SealedGame { version: game.version + 1, ..game }), moved }
    }

    /// For once the decision is on disk. Moves are answered before their result is published, so that a socket can tell
    /// its own from those that came another way.
    pub fn settle(&mut self, Decision { next, moved }: Decision) {
        let (mut moved, mut followers) = (moved.into_iter(), Vec::new());
        for message in self.pending.drain(..) {
            match message {
                GameMessage::Move(.., reply) => drop(moved.next().map(|moved| reply.send(Ok(moved)))),
                GameMessage::Stop(_, reply) | GameMessage::Follow(_, reply) => followers.push(reply),
            }
        }
        if let Some(next) = next {
            self.replace(next);
        }
        followers.into_iter().for_each(|reply| drop(reply.send(Ok(self.views.subscribe()))));
    }
}

fn play(
    game: &mut SealedGame,
    direction: Direction,
    sender: &Sender,
    now: DateTime<Utc>,
) -> Result<DealtMove, Refusal> {
    let from = match sender {
        _ if game.player.banned => return Err(Refusal::Banned),
        Sender::Numbered(from) => Some(*from),
        Sender::Socket(control) => {
            let is_in_control = control.number == game.controller && !control.is_broken.load(Ordering::Relaxed);
            if !is_in_control && game.finish.is_none() {
                return Err(Refusal::NotInControl);
            }
            None
        }
    };
    game.play(from, direction, now).map_err(Refusal::Rules)
}
