//! Registering, signing in, renaming and leaving.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{App, Error, ErrorCode, Result};
use crate::{
    player::{Name, Token},
    ranking::Streak,
    store::{self, Player},
};

const MOST_TOKENS: i64 = 100;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Profile {
    pub id: Uuid,
    pub name: String,
    pub bot: bool,
    /// Only the banned player themselves can see this true.
    pub banned: bool,
    pub streak: Streak,
    pub created_at: DateTime<Utc>,
}

impl App {
    pub async fn register(&self, name: &str, bot: bool) -> Result<(Player, Token)> {
        let (name, token) = (self.name(name)?, Token::random());
        let player = self.store.add_player(&name, bot, &token, self.now()).await.map_err(taken(&name))?;
        Ok((player, token))
    }

    pub async fn player_with(&self, token: &Token) -> Result<Option<Player>> {
        Ok(self.store.player_with(token).await?)
    }

    /// A banned player is found only by themselves.
    pub async fn player(&self, id: Uuid, viewer: Option<&Player>) -> Result<Player> {
        let found = self.store.player(id).await?.filter(|player| !player.banned || viewer.is_some_and(|v| v.id == id));
        found.ok_or_else(|| ErrorCode::NotFound.because(format!("there is no player {id}")))
    }

    pub async fn profile(&self, player: &Player) -> Result<Profile> {
        let streak = self.store.streaks(player).await?.on(self.today());
        let Player { id, name, bot, banned, created_at, .. } = player.clone();
        Ok(Profile { id, name, bot, banned, streak, created_at })
    }

    pub async fn rename(&self, player: &Player, name: &str) -> Result<Player> {
        let name = self.name(name)?;
        self.snapshots.expire_before(self.store.rename(player, &name).await.map_err(taken(&name))?);
        Ok(Player { name: name.as_str().to_owned(), ..player.clone() })
    }

    pub async fn add_token(&self, player: &Player) -> Result<Token> {
        let token = Token::random();
        if self.store.add_token(player, &token, MOST_TOKENS, self.now()).await? {
            return Ok(token);
        }
        Err(ErrorCode::TooManyTokens
            .because(format!("a player has at most {MOST_TOKENS} tokens; sign other devices out")))
    }

    pub async fn revoke_other_tokens(&self, player: &Player, kept: &Token) -> Result<()> {
        Ok(self.store.revoke_other_tokens(player, kept).await?)
    }

    pub async fn delete_player(&self, player: &Player) -> Result<()> {
        self.snapshots.expire_before(self.store.delete_player(player).await?);
        Ok(())
    }

    /// For a player or a league.
    pub(super) fn name(&self, text: &str) -> Result<Name> {
        let name: Name = text.parse()?;
        if self.config.word_filter {
            name.check_words()?;
        }
        Ok(name)
    }
}

fn taken(name: &Name) -> impl FnOnce(store::Error) -> Error {
    move |error| match error {
        store::Error::Taken => {
            ErrorCode::NameTaken.because(format!("the name “{}”, or one that looks like it, is taken", name.as_str()))
        }
        other => other.into(),
    }
}
