//! Starting, playing, watching and reading sealed games.

use std::{
    ops::Range,
    sync::{Arc, atomic::Ordering},
};

use chrono::TimeDelta;
use futures_util::future::try_join_all;

use super::{
    Live,
    coordinator::{Inbox, Kind, To},
    game::{Control, GameMessage, GameViews, Moved, Refusal, Sender},
    games::Games,
};
use crate::{
    engine::{Direction, Size},
    game::SealedSeed,
    ids::GameId,
    player::Player,
    ranking::Division,
    sealed::{DealtMove, Ending, MoveRefusal, SealedGame},
    service::{
        Clock, Error, ErrorCode, Paging, Result,
        visibility::{Subject, Visible, visible, visible_game},
    },
    store::{self, Store},
};

/// A game is in play for this long after a move.
pub(super) const IN_PLAY: TimeDelta = TimeDelta::minutes(2);

impl Live {
    /// The player's open game of this size, and whether it has just been made.
    pub async fn start_game(&self, player: &Player, size: Size) -> Result<(Arc<SealedGame>, bool)> {
        loop {
            if let Some(open) = self.store.open_game(player, size).await? {
                let open = self.up_to_date(open).await?;
                if open.finish.is_none() {
                    return Ok((open, false));
                }
            }
            let (seed, division) = (SealedSeed::random(), Division::of(player, &[]));
            match self.store.add_game(player, size, &seed, division, self.clock.now()).await {
                Err(store::Error::Taken) => {}
                added => return Ok((Arc::new(added?), true)),
            }
        }
    }

    pub async fn game(&self, id: GameId, viewer: Option<&Player>) -> Result<Arc<SealedGame>> {
        self.up_to_date(visible_game(&self.store, id, viewer, self.clock.now()).await?).await
    }

    /// All of a game's moves, for its transcript or its review, which an open game does not have.
    pub async fn transcript(&self, game: &SealedGame, viewer: Option<&Player>) -> Result<Vec<DealtMove>> {
        if visible(Subject::Game(game), viewer, self.clock.now()) < Visible::Everything {
            return Err(ErrorCode::NotFinished.because("the game is still being played; ask again once it has ended"));
        }
        Ok(self.store.moves_of_game(game, 0..u32::MAX).await?)
    }

    /// A finished game's moves, and none of an open one's.
    pub async fn final_moves(&self, game: &SealedGame) -> Result<Option<Vec<DealtMove>>> {
        final_moves(&self.store, game).await
    }

    /// How many games the player has, and one page of them, newest first.
    pub async fn games_of(
        &self,
        player: &Player,
        viewer: Option<&Player>,
        finished: Option<bool>,
        paging: Paging,
    ) -> Result<(u64, Vec<SealedGame>)> {
        let own = viewer.is_some_and(|viewer| viewer.id == player.id);
        Ok(self.store.games_of(player, finished, own, paging.offset, paging.limit).await?)
    }

    /// The highest scores first.
    pub async fn games_in_play(&self, division: Option<Division>, limit: u32) -> Result<Vec<SealedGame>> {
        Ok(self.store.games_in_play(self.clock.now() - IN_PLAY, division, limit).await?)
    }

    /// Makes the move that follows `from` others. A repeat gives the same tile again, beside how the game stands now.
    pub async fn play(
        &self,
        player: &Player,
        id: GameId,
        from: u32,
        direction: Direction,
    ) -> Result<(DealtMove, Moved)> {
        let game = self.own_game(player, id).await?;
        let moved = self
            .games
            .ask(To::Stored(game), |reply| GameMessage::Move(direction, Sender::Numbered(from), reply))
            .await?;
        let dealt = match moved.result.clone() {
            Err(refusal @ Refusal::Rules(MoveRefusal::Made(number))) => {
                let made = self.store.moves_of_game(&self.own_game(player, id).await?, from..number).await?.pop();
                made.filter(|made| made.direction == direction).ok_or(refusal)?
            }
            result => result?,
        };
        Ok((dealt, moved))
    }

    pub async fn resign(&self, player: &Player, id: GameId) -> Result<Arc<SealedGame>> {
        let game = self.own_game(player, id).await?;
        Ok(self.games.ask(To::Stored(game), |reply| GameMessage::Stop(Ending::Resigned, reply)).await?.borrow().clone())
    }

    /// If the viewer is the game's player and does not only `watch`, this connection takes over from any other.
    pub async fn connect_to_game(
        &self,
        game: Arc<SealedGame>,
        viewer: Option<&Player>,
        watch: bool,
    ) -> Result<GameConnection> {
        let plays = !watch && viewer.is_some_and(|viewer| viewer.id == game.player.id && !viewer.banned);
        let (control, stored) = (plays.then(Control::random), To::Stored(Arc::unwrap_or_clone(game)));
        let views = self.games.ask(stored, |reply| GameMessage::Follow(control.clone(), reply)).await?;
        let (inbox, store, clock) = (self.games.clone(), self.store.clone(), self.clock.clone());
        Ok(GameConnection { inbox, store, clock, viewer: viewer.cloned(), control, views })
    }

    pub(super) async fn expire_games(&self) -> Result<()> {
        loop {
            let games = self.store.games_to_expire(self.clock.now()).await?;
            if games.is_empty() {
                return Ok(());
            }
            try_join_all(games.into_iter().map(|game| self.up_to_date(game))).await?;
        }
    }

    /// That a game has expired is told only once it is recorded.
    async fn up_to_date(&self, game: SealedGame) -> Result<Arc<SealedGame>> {
        if !game.is_due(self.clock.now()) {
            return Ok(Arc::new(game));
        }
        Ok(self.games.ask(To::Stored(game), |reply| GameMessage::Follow(None, reply)).await?.borrow().clone())
    }

    async fn own_game(&self, player: &Player, id: GameId) -> Result<SealedGame> {
        let game = visible_game(&self.store, id, Some(player), self.clock.now()).await?;
        if game.player.id != player.id {
            return Err(ErrorCode::Forbidden.because("only the game's player can move or resign"));
        }
        Ok(game)
    }
}

async fn final_moves(store: &Store, game: &SealedGame) -> Result<Option<Vec<DealtMove>>> {
    Ok(if game.finish.is_some() { Some(store.moves_of_game(game, 0..u32::MAX).await?) } else { None })
}

/// One client's connection to a game.
pub struct GameConnection {
    inbox: Inbox<Games>,
    store: Store,
    clock: Clock,
    viewer: Option<Player>,
    control: Option<Arc<Control>>,
    views: GameViews,
}

impl GameConnection {
    pub fn gone() -> Error {
        Games::gone()
    }

    /// The game as last stored, or `None` once this client may no longer see it.
    pub fn latest(&mut self) -> Option<Arc<SealedGame>> {
        let game = self.views.borrow_and_update().clone();
        let is_visible =
            !game.hidden || visible(Subject::Game(&game), self.viewer.as_ref(), self.clock.now()) > Visible::Nothing;
        is_visible.then_some(game)
    }

    /// Waits until there is a later game than [`Self::latest`] gave. `None` once the game is gone.
    pub async fn changed(&mut self) -> Option<()> {
        self.views.changed().await.ok()
    }

    pub fn is_in_control(&self, game: &SealedGame) -> bool {
        self.control.as_ref().is_some_and(|control| control.number == game.controller)
    }

    /// The player whose moves these are, unless this connection has only ever watched.
    pub fn mover(&self) -> Option<&Player> {
        self.viewer.as_ref().filter(|_| self.control.is_some())
    }

    /// The move is queued at once, and answered once it is on disk. After an error, no later move of this connection is
    /// made.
    pub fn play(&self, direction: Direction) -> Result<impl Future<Output = Result<Moved>> + use<>> {
        let control = self.control.clone().ok_or(Refusal::NotInControl)?;
        let (game, sender) = (To::Followed(self.views.borrow().serial), Sender::Socket(control.clone()));
        let moved = self.inbox.ask(game, move |reply| GameMessage::Move(direction, sender, reply));
        Ok(async move { moved.await.inspect_err(|_| control.is_broken.store(true, Ordering::Relaxed)) })
    }

    pub async fn moves(&self, game: &SealedGame, range: Range<u32>) -> Result<Vec<DealtMove>> {
        Ok(self.store.moves_of_game(game, range).await?)
    }

    /// As [`Live::final_moves`].
    pub async fn final_moves(&self, game: &SealedGame) -> Result<Option<Vec<DealtMove>>> {
        final_moves(&self.store, game).await
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Rules(cause @ (MoveRefusal::Gap { .. } | MoveRefusal::Made(_))) => {
                ErrorCode::OutOfOrder.because(cause)
            }
            Refusal::Rules(cause @ MoveRefusal::Finished) => ErrorCode::NotRunning.because(cause),
            Refusal::Rules(cause @ MoveRefusal::Blocked(_)) => ErrorCode::IllegalMove.because(cause),
            Refusal::NotInControl => {
                ErrorCode::Forbidden.because("this socket only watches; the player's newest socket makes the moves")
            }
            Refusal::Banned => Self::banned(),
        }
    }
}
