//! Players and their tokens.

use std::collections::HashSet;

use chrono::{DateTime, Utc};

use super::{
    Change, Conn, Error, Result, Store,
    columns::Time,
    games, leagues, races,
    requests::{self, Made},
    results,
    rows::PlayerRow,
    sql::{Sql, row, sql, values},
    standings,
};
use crate::{
    daily::Date,
    ids::{PlayerId, PlayerSerial},
    player::{Name, Player, RequestKey, Token},
    ranking::Streaks,
};

macro_rules! select_player {
    ($rest:literal) => {
        sql(concat!("SELECT serial, id, name, bot, banned, created_at FROM players ", $rest))
    };
}

impl Store {
    /// Fails with [`Error::Taken`] if the name, or one like it, is in use.
    pub async fn add_player(
        &self,
        name: &Name,
        bot: bool,
        token: &Token,
        request: Option<&RequestKey>,
        now: DateTime<Utc>,
    ) -> Result<Player> {
        let (id, [key, shape]) = (PlayerId::generate(), name.keys());
        let mut tx = self.write().await?;
        let insert = sql("INSERT INTO players (id, name, name_key, name_shape, bot, created_at)
                          VALUES ($1, $2, $3, $4, $5, $6) RETURNING serial");
        let (serial,) =
            insert.bind(id).bind(name.as_str()).bind(key).bind(shape).bind(bot).bind(now).one(&mut tx).await?;
        insert_token(&mut tx, serial, token, now).await?;
        requests::remember(&mut tx, request, serial, Made::Player, now).await?;
        tx.commit().await?;
        Ok(Player { serial, id, name: name.as_str().to_owned(), bot, banned: false, created_at: now })
    }

    pub async fn player(&self, id: PlayerId) -> Result<Option<Player>> {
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

    async fn find_player(&self, query: Sql) -> Result<Option<Player>> {
        Ok(query.optional::<PlayerRow>(&mut self.read().await?).await?.map(Player::from))
    }

    pub async fn streaks(&self, player: &Player) -> Result<Streaks> {
        let query = sql("SELECT first_day, last_day FROM streaks WHERE player = $1").bind(player.serial);
        Ok(Streaks(query.all::<(Date, Date)>(&mut self.read().await?).await?.into_iter().collect()))
    }

    pub async fn sealed_tile(&self, player: &Player) -> Result<Option<u64>> {
        let query = sql("SELECT sealed_tile FROM players WHERE serial = $1").bind(player.serial);
        Ok(query.column::<Option<i64>>(&mut self.read().await?).await?.pop().flatten().map(|tile| tile as u64))
    }

    /// Fails with [`Error::Taken`] as [`Self::add_player`] does.
    pub async fn rename(&self, player: &Player, name: &Name) -> Result<Change> {
        let (mut tx, version) = self.revise().await?;
        rename(&mut tx, player, name, version).await?;
        tx.commit().await?;
        self.erase_log_later();
        Ok(Change::unknown(version))
    }

    /// Removes the player and all that refers to them.
    pub async fn delete_player(&self, player: &Player) -> Result<Change> {
        let (mut tx, version) = self.revise().await?;
        ban(&mut tx, player, true, version).await?;
        leagues::end_solitary_leagues(&mut tx, player.serial).await?;
        results::delete_solitary_results(&mut tx, player.serial).await?;
        sql("DELETE FROM players WHERE serial = $1").bind(player.serial).run(&mut tx).await?;
        tx.commit().await?;
        self.erase_log_later();
        // The player is gone whether or not this succeeds, and it is tried again.
        let _ = self.erase_log().await;
        Ok(Change::unknown(version))
    }

    /// Returns false, and adds nothing, if the player already has `max` tokens.
    pub async fn add_token(&self, player: &Player, token: &Token, max: i64, now: DateTime<Utc>) -> Result<bool> {
        let mut tx = self.write().await?;
        if sql("SELECT COUNT(*) FROM tokens WHERE player = $1").bind(player.serial).number(&mut tx).await? >= max {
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
        // Repeating the registration would give a new token.
        let forget = sql("DELETE FROM requests WHERE player = $1 AND league IS NULL AND race IS NULL");
        forget.bind(player.serial).run(&mut tx).await?;
        tx.commit().await
    }

    /// Those of these tokens' hashes that still sign someone in.
    pub async fn valid_tokens(&self, hashes: &[Vec<u8>]) -> Result<HashSet<Vec<u8>>> {
        let query =
            values("SELECT hash FROM tokens WHERE hash IN (VALUES ...)", hashes.iter().map(|hash| row![&hash[..]]));
        Ok(query.all::<(Vec<u8>,)>(&mut self.read().await?).await?.into_iter().map(|(hash,)| hash).collect())
    }

    /// When each of the player's tokens was made.
    pub async fn token_times(&self, player: &Player) -> Result<Vec<DateTime<Utc>>> {
        let query = sql("SELECT created_at FROM tokens WHERE player = $1 ORDER BY created_at").bind(player.serial);
        Ok(query.column::<Time>(&mut self.read().await?).await?.into_iter().map(|time| time.0).collect())
    }
}

async fn insert_token(tx: &mut Conn, player: PlayerSerial, token: &Token, now: DateTime<Utc>) -> Result<u64> {
    let insert = sql("INSERT INTO tokens (hash, player, created_at) VALUES ($1, $2, $3)");
    insert.bind(token.hash()).bind(player).bind(now).run(tx).await
}

pub(super) async fn rename(tx: &mut Conn, player: &Player, name: &Name, version: i64) -> Result<()> {
    let [key, shape] = name.keys();
    races::touch_races_of(tx, player.serial).await?;
    games::touch_games_of(tx, player.serial).await?;
    let update = sql("UPDATE players SET name = $2, name_key = $3, name_shape = $4 WHERE serial = $1");
    if update.bind(player.serial).bind(name.as_str()).bind(key).bind(shape).run(tx).await? == 0 {
        return Err(Error::Gone);
    }
    standings::touch_days_of(tx, player.serial, version).await.map(drop)
}

/// A banned player's runs are kept, and ranked again if the ban is lifted.
pub(super) async fn ban(tx: &mut Conn, player: &Player, banned: bool, version: i64) -> Result<()> {
    if banned {
        races::unseat(tx, player.serial).await?;
    }
    games::touch_games_of(tx, player.serial).await?;
    sql("UPDATE players SET banned = $2 WHERE serial = $1").bind(player.serial).bind(banned).run(tx).await?;
    standings::rank_afresh(tx, player.serial, version).await
}
