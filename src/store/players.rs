//! Players and their tokens.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Conn, Error, Result, Store, columns, leagues, races, sql::sql, standings};
use crate::{
    player::{Name, Token},
    ranking::Streaks,
};

#[derive(Clone, Debug)]
pub struct Player {
    /// Grows with each new player, and is never shown.
    pub serial: i64,
    pub id: Uuid,
    pub name: String,
    pub bot: bool,
    pub banned: bool,
    pub created_at: DateTime<Utc>,
}

/// How a player is named beside something of theirs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema, sqlx::FromRow)]
pub struct PlayerRef {
    pub id: Uuid,
    pub name: String,
}

impl From<&Player> for PlayerRef {
    fn from(player: &Player) -> Self {
        Self { id: player.id, name: player.name.clone() }
    }
}

macro_rules! select_player {
    ($rest:literal) => {
        sql(concat!("SELECT serial, id, name, bot, banned, created_at FROM players ", $rest))
    };
}

impl Store {
    /// Fails with [`Error::Taken`] if the name, or one like it, is in use.
    pub async fn add_player(&self, name: &Name, bot: bool, token: &Token, now: DateTime<Utc>) -> Result<Player> {
        let (id, [key, shape]) = (Uuid::now_v7(), name.keys());
        let mut tx = self.write().await?;
        let insert = sql("INSERT INTO players (id, name, name_key, name_shape, bot, created_at)
                          VALUES ($1, $2, $3, $4, $5, $6) RETURNING serial");
        let serial =
            insert.bind(id).bind(name.as_str()).bind(key).bind(shape).bind(bot).bind(now).number(&mut tx).await?;
        insert_token(&mut tx, serial, token, now).await?;
        tx.commit().await?;
        Ok(Player { serial, id, name: name.as_str().to_owned(), bot, banned: false, created_at: now })
    }

    pub async fn player(&self, id: Uuid) -> Result<Option<Player>> {
        self.find_player(select_player!("WHERE id = $1").bind(id)).await
    }

    pub async fn player_named(&self, name: &Name) -> Result<Option<Player>> {
        let [key, shape] = name.keys();
        let query = select_player!("WHERE name_key = $1 OR name_shape = $2 ORDER BY name_key <> $1");
        self.find_player(query.bind(key).bind(shape)).await
    }

    pub async fn player_with(&self, token: &Token) -> Result<Option<Player>> {
        self.find_player(
            select_player!("WHERE serial = (SELECT player FROM tokens WHERE hash = $1)").bind(token.hash()),
        )
        .await
    }

    async fn find_player(&self, query: super::sql::Sql) -> Result<Option<Player>> {
        let found: Option<(i64, Uuid, String, i64, i64, i64)> = query.optional(&mut self.read().await?).await?;
        let Some((serial, id, name, bot, banned, created_at)) = found else { return Ok(None) };
        Ok(Some(Player {
            serial,
            id,
            name,
            bot: bot != 0,
            banned: banned != 0,
            created_at: columns::time(created_at)?,
        }))
    }

    pub async fn streaks(&self, player: &Player) -> Result<Streaks> {
        let query = sql("SELECT first_day, last_day FROM streaks WHERE player = $1").bind(player.serial);
        let stretches: Vec<(i64, i64)> = query.all(&mut self.read().await?).await?;
        let dates = stretches.into_iter().map(|(first, last)| Ok((columns::date(first)?, columns::date(last)?)));
        dates.collect::<Result<_>>().map(Streaks)
    }

    /// Returns the new version. Fails with [`Error::Taken`] as [`Self::add_player`] does.
    pub async fn rename(&self, player: &Player, name: &Name) -> Result<i64> {
        let [key, shape] = name.keys();
        let (mut tx, version) = self.revise().await?;
        races::touch_races_of(&mut tx, player.serial).await?;
        let update = sql("UPDATE players SET name = $2, name_key = $3, name_shape = $4 WHERE serial = $1");
        if update.bind(player.serial).bind(name.as_str()).bind(key).bind(shape).run(&mut tx).await? == 0 {
            return Err(Error::Gone);
        }
        standings::touch_days_of(&mut tx, player.serial, version).await?;
        tx.commit().await?;
        Ok(version)
    }

    /// A banned player's runs are kept, and ranked again if the ban is lifted.
    pub async fn set_banned(&self, player: &Player, banned: bool) -> Result<()> {
        let (mut tx, version) = self.revise().await?;
        ban(&mut tx, player, banned, version).await?;
        tx.commit().await
    }

    /// Removes the player and all that refers to them, and returns the new version.
    pub async fn delete_player(&self, player: &Player) -> Result<i64> {
        let (mut tx, version) = self.revise().await?;
        ban(&mut tx, player, true, version).await?;
        leagues::end_solitary_leagues(&mut tx, player.serial).await?;
        sql("DELETE FROM players WHERE serial = $1").bind(player.serial).run(&mut tx).await?;
        tx.commit().await?;
        Ok(version)
    }

    /// Returns false, and adds nothing, if the player already has `most` tokens.
    pub async fn add_token(&self, player: &Player, token: &Token, most: i64, now: DateTime<Utc>) -> Result<bool> {
        let mut tx = self.write().await?;
        if sql("SELECT COUNT(*) FROM tokens WHERE player = $1").bind(player.serial).number(&mut tx).await? >= most {
            return Ok(false);
        }
        insert_token(&mut tx, player.serial, token, now).await?;
        tx.commit().await?;
        Ok(true)
    }

    pub async fn revoke_other_tokens(&self, player: &Player, kept: &Token) -> Result<()> {
        let mut tx = self.write().await?;
        sql("DELETE FROM tokens WHERE player = $1 AND hash <> $2")
            .bind(player.serial)
            .bind(kept.hash())
            .run(&mut tx)
            .await?;
        tx.commit().await
    }

    /// When each of the player's tokens was made.
    pub async fn token_times(&self, player: &Player) -> Result<Vec<DateTime<Utc>>> {
        let query = sql("SELECT created_at FROM tokens WHERE player = $1 ORDER BY created_at").bind(player.serial);
        query.all::<(i64,)>(&mut self.read().await?).await?.into_iter().map(|(time,)| columns::time(time)).collect()
    }
}

async fn insert_token(tx: &mut Conn, player: i64, token: &Token, now: DateTime<Utc>) -> Result<u64> {
    let insert = sql("INSERT INTO tokens (hash, player, created_at) VALUES ($1, $2, $3)");
    insert.bind(token.hash()).bind(player).bind(now).run(tx).await
}

async fn ban(tx: &mut Conn, player: &Player, banned: bool, version: i64) -> Result<()> {
    if banned {
        races::unseat(tx, player.serial).await?;
    }
    sql("UPDATE players SET banned = $2 WHERE serial = $1").bind(player.serial).bind(banned).run(tx).await?;
    standings::restate(tx, player.serial, version).await
}
