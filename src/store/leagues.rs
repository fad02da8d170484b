//! Leagues and their members. Changes take turns with those to leaderboards, which keeps the limits exact.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Conn, Error, Player, PlayerRef, Result, Store, columns, sql::sql};
use crate::{
    player::{Code, Name},
    ranking::Counts,
};

pub const MOST_MEMBERS: u32 = 500;
/// That one player belongs to.
pub const MOST_LEAGUES: u32 = 20;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct League {
    pub code: Code,
    pub name: String,
    pub counts: Counts,
    /// In the order they joined. The first runs the league.
    pub members: Vec<PlayerRef>,
    #[serde(skip)]
    pub serial: i64,
}

/// A league that a player belongs to.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LeagueSummary {
    pub code: String,
    pub name: String,
    pub counts: Counts,
    pub member_count: u64,
    pub joined_at: DateTime<Utc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeagueRefusal {
    Full,
    TooManyLeagues,
}

impl Store {
    pub async fn add_league(
        &self,
        maker: &Player,
        code: &Code,
        name: &Name,
        counts: Counts,
        now: DateTime<Utc>,
    ) -> Result<Result<(), LeagueRefusal>> {
        let (mut tx, _) = self.revise().await?;
        let insert =
            sql("INSERT INTO leagues (code, name, counts, created_at) VALUES ($1, $2, $3, $4) RETURNING serial");
        let insert = insert.bind(code.as_str()).bind(name.as_str()).bind(columns::word(counts)).bind(now);
        let league = insert.number(&mut tx).await?;
        join(tx, league, maker, now).await
    }

    /// Banned members are left out.
    pub async fn league(&self, code: &Code) -> Result<Option<League>> {
        let mut conn = self.read().await?;
        let query = sql("SELECT serial, name, counts FROM leagues WHERE code = $1").bind(code.as_str());
        let Some((serial, name, counts)) = query.optional::<(i64, String, String)>(&mut conn).await? else {
            return Ok(None);
        };
        let members = sql("SELECT id, name FROM members JOIN players ON serial = player
                           WHERE league = $1 AND banned = 0 ORDER BY seniority");
        let members = members.bind(serial).all(&mut conn).await?;
        Ok(Some(League { code: code.clone(), name, counts: columns::from_word(&counts)?, members, serial }))
    }

    pub async fn leagues_of(&self, player: &Player) -> Result<Vec<LeagueSummary>> {
        let query = sql(
            "SELECT code, name, counts, joined_at,
                                (SELECT COUNT(*) FROM members JOIN players p ON p.serial = player
                                 WHERE league = l.serial AND banned = 0)
                         FROM members JOIN leagues l ON l.serial = league WHERE player = $1 ORDER BY joined_at, league",
        );
        let rows: Vec<(String, String, String, i64, i64)> =
            query.bind(player.serial).all(&mut self.read().await?).await?;
        let summary = |(code, name, counts, joined_at, members): (_, _, String, _, i64)| {
            let (counts, joined_at) = (columns::from_word(&counts)?, columns::time(joined_at)?);
            Ok(LeagueSummary { code, name, counts, member_count: members as u64, joined_at })
        };
        rows.into_iter().map(summary).collect()
    }

    /// Joining again changes nothing.
    pub async fn join_league(
        &self,
        league: &League,
        player: &Player,
        now: DateTime<Utc>,
    ) -> Result<Result<(), LeagueRefusal>> {
        join(self.revise().await?.0, league.serial, player, now).await
    }

    /// A league ends with its last member.
    pub async fn remove_member(&self, league: &League, player: Uuid) -> Result<()> {
        let (mut tx, _) = self.revise().await?;
        let delete =
            sql("DELETE FROM members WHERE league = $1 AND player = (SELECT serial FROM players WHERE id = $2)");
        delete.bind(league.serial).bind(player).run(&mut tx).await?;
        let end = sql("DELETE FROM leagues WHERE serial = $1 AND NOT EXISTS (SELECT 1 FROM members WHERE league = $1)");
        end.bind(league.serial).run(&mut tx).await?;
        tx.commit().await
    }

    /// Changes whichever of the name and the code is given.
    pub async fn change_league(&self, league: &League, name: Option<&Name>, code: Option<&Code>) -> Result<()> {
        let mut tx = self.write().await?;
        let update = sql("UPDATE leagues SET name = COALESCE($2, name), code = COALESCE($3, code) WHERE serial = $1");
        if update.bind(league.serial).bind(name.map(Name::as_str)).bind(code.map(Code::as_str)).run(&mut tx).await? == 0
        {
            return Err(Error::Gone);
        }
        tx.commit().await
    }
}

async fn join(mut tx: Conn, league: i64, player: &Player, now: DateTime<Utc>) -> Result<Result<(), LeagueRefusal>> {
    let insert = sql("INSERT INTO members (league, player, seniority, joined_at)
                      VALUES ($1, $2, (SELECT COALESCE(MAX(seniority), 0) + 1 FROM members WHERE league = $1), $3)
                      ON CONFLICT DO NOTHING");
    insert.bind(league).bind(player.serial).bind(now).run(&mut tx).await?;
    let count = sql(
        "SELECT (SELECT COUNT(*) FROM members WHERE league = $1), (SELECT COUNT(*) FROM members WHERE player = $2)",
    );
    let (members, leagues): (i64, i64) = count.bind(league).bind(player.serial).one(&mut tx).await?;
    if members > MOST_MEMBERS.into() {
        return Ok(Err(LeagueRefusal::Full));
    }
    if leagues > MOST_LEAGUES.into() {
        return Ok(Err(LeagueRefusal::TooManyLeagues));
    }
    tx.commit().await.map(Ok)
}

/// Ends the leagues that the player is alone in. Deleting the player then takes them out of the rest.
pub(super) async fn end_solitary_leagues(tx: &mut Conn, player: i64) -> Result<u64> {
    let delete = sql("DELETE FROM leagues WHERE serial IN (SELECT league FROM members WHERE player = $1)
                      AND NOT EXISTS (SELECT 1 FROM members WHERE league = serial AND player <> $1)");
    delete.bind(player).run(tx).await
}
