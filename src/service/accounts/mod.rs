//! Registering, signing in, renaming and leaving.

mod export;
mod watched_tokens;

use std::{sync::Arc, time::Duration};

pub use export::{AccountData, ModerationData};
use uuid::Uuid;
use watched_tokens::WatchedTokens;

use super::{
    Clock, ErrorCode, NameRules, PageCache, Result, background::every, error::name_taken, repeats::make_once,
    visibility::visible_player,
};
use crate::{
    ids::PlayerId,
    player::{Player, RequestKey, Token},
    race::Rating,
    ranking::Streak,
    store::Store,
};

const MAX_TOKENS: i64 = 100;

pub struct Accounts {
    store: Store,
    clock: Clock,
    cache: Arc<PageCache>,
    names: NameRules,
    watched: WatchedTokens,
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub player: Player,
    pub streak: Streak,
    pub sealed_tile: Option<u64>,
    pub rating: Option<Rating>,
}

impl Accounts {
    pub fn new(store: Store, clock: Clock, cache: Arc<PageCache>, names: NameRules) -> Self {
        Self { store, clock, cache, names, watched: WatchedTokens::default() }
    }

    pub(super) async fn work(&self) {
        tokio::join!(
            every(Duration::from_secs(1), "check the tokens of open sockets", || self.watched.check(&self.store)),
            every(Duration::from_secs(60), "drop old request ids", || self.forget_requests()),
        );
    }

    /// Only a token's hash is kept, so a repeat gets a further token.
    pub async fn register(&self, name: &str, bot: bool, request_id: Option<Uuid>) -> Result<(Player, Token)> {
        let (name, now) = (self.names.read(name)?, self.clock.now());
        let key = request_id.map(|id| RequestKey::new(id, &format!("player {bot} {}", name.as_str())));
        let find = || async {
            let Some(earlier) = self.store.repeated(key.as_ref(), now).await? else { return Ok(None) };
            let token = self.add_token(&earlier.player).await?;
            Ok(Some((earlier.player, token)))
        };
        let make = async {
            let token = Token::random();
            let player =
                self.store.add_player(&name, bot, &token, key.as_ref(), now).await.map_err(name_taken(&name))?;
            Ok((player, token))
        };
        make_once(find, make).await
    }

    async fn forget_requests(&self) -> Result<()> {
        while self.store.forget_requests(self.clock.now()).await? > 0 {}
        Ok(())
    }

    /// Completes once the token no longer signs anyone in: at once if it is revoked here, and within a second if
    /// elsewhere.
    pub fn revoked(&self, token: &Token) -> impl Future<Output = ()> + use<> {
        self.watched.revoked(token)
    }

    pub async fn player_with(&self, token: &Token) -> Result<Option<Player>> {
        Ok(self.store.player_with(token).await?)
    }

    pub async fn player(&self, id: PlayerId, viewer: Option<&Player>) -> Result<Player> {
        visible_player(&self.store, id, viewer, self.clock.now()).await
    }

    pub async fn profile(&self, player: Player) -> Result<Profile> {
        let streak = self.store.streaks(&player).await?.on(self.clock.today());
        let rating = self.store.rating(&player).await?.map(|rating| rating.at(self.clock.now()));
        Ok(Profile { streak, rating, sealed_tile: self.store.sealed_tile(&player).await?, player })
    }

    pub async fn rename(&self, player: Player, name: &str) -> Result<Player> {
        let name = self.names.read(name)?;
        self.cache.apply(&self.store.rename(&player, &name).await.map_err(name_taken(&name))?);
        Ok(Player { name: name.as_str().to_owned(), ..player })
    }

    pub async fn add_token(&self, player: &Player) -> Result<Token> {
        let token = Token::random();
        if self.store.add_token(player, &token, MAX_TOKENS, self.clock.now()).await? {
            return Ok(token);
        }
        Err(ErrorCode::TooManyTokens
            .because(format!("a player has at most {MAX_TOKENS} tokens; sign other devices out")))
    }

    pub async fn revoke_other_tokens(&self, player: &Player, kept: &Token) -> Result<()> {
        self.store.revoke_other_tokens(player, kept).await?;
        // If this fails, the check of the next second closes their sockets.
        let _ = self.watched.check(&self.store).await;
        Ok(())
    }

    pub async fn delete(&self, player: &Player) -> Result<()> {
        self.cache.apply(&self.store.delete_player(player).await?);
        Ok(())
    }
}
