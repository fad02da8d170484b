//! Finding results: one round's, and one player's.

use sqlx::AssertSqlSafe;

use super::rows::{PlaceRow, PlayRow, RoundRow, SELECT_PLACES, SELECT_ROUNDS, SELECT_TOTALS, TotalRow};
use crate::{
    ids::{GameId, ResultId, ResultSerial},
    player::Player,
    race::{Earned, KeptPlace, KeptResult, OwnResult, Play, Racer, ResultShare, Rivalry, Round, Total},
    store::{
        Conn, Result, Store, ratings,
        rows::RacerRow,
        sql::{Sql, row, sql, values},
    },
};

/// Of `places`, those whose sealed game is not hidden.
const NOT_HIDDEN: &str = "NOT EXISTS (SELECT 1 FROM games g WHERE g.id = places.game AND g.hidden <> 0)";

impl Store {
    pub async fn result(&self, id: ResultId) -> Result<Option<KeptResult>> {
        let conn = &mut self.snapshot().await?;
        let Some(round) = rounds(conn, select(SELECT_ROUNDS, "WHERE id = $1").bind(id)).await?.pop() else {
            return Ok(None);
        };
        let rows = select(SELECT_PLACES, "WHERE result = $1 ORDER BY rank").bind(round.serial).all(conn).await?;
        let places = places(conn, std::slice::from_ref(&round), rows).await?;
        let (mut table, mut rounds) = (Vec::new(), Vec::new());
        if round.settings.is_tournament() {
            let query = select(SELECT_TOTALS, "WHERE result = $1 ORDER BY line").bind(round.serial);
            table = totals(query.all(conn).await?)?.into_iter().map(|(_, total)| total).collect();
            let query = sql("SELECT round, id FROM results WHERE race = $1 ORDER BY round").bind(round.race);
            rounds = query.all::<(i64, _)>(conn).await?.into_iter().map(|(number, id)| (number as u32, id)).collect();
        }
        Ok(Some(KeptResult { round, places: places.into_iter().map(|(_, place)| place).collect(), table, rounds }))
    }

    pub async fn result_with_game(&self, player: &Player, game: GameId) -> Result<Option<ResultId>> {
        let query =
            sql("SELECT id FROM results WHERE serial = (SELECT result FROM places WHERE player = $1 AND game = $2
                                                                ORDER BY result DESC LIMIT 1)");
        Ok(query.bind(player.serial).bind(game).column(&mut self.read().await?).await?.pop())
    }

    /// The places of this round, and of those before it in its room.
    pub async fn earned_until(&self, round: &Round) -> Result<Vec<Earned>> {
        let conn = &mut self.snapshot().await?;
        let query = select(SELECT_ROUNDS, "WHERE race = $1 AND round <= $2").bind(round.race).bind(round.number);
        let mut earned = Vec::new();
        for Round { serial, number, .. } in rounds(conn, query).await? {
            for row in select(SELECT_PLACES, "WHERE result = $1").bind(serial).all::<PlaceRow>(conn).await? {
                earned.push(Earned { round: number, place: row.read()?.1 });
            }
        }
        Ok(earned)
    }

    /// The moves of a place, if the room took them.
    pub async fn play_of(&self, round: &Round, place: &KeptPlace) -> Result<Option<Play>> {
        let query = sql("SELECT start, moves, spawns, trail FROM places
                         WHERE result = $1 AND rank = $2 AND moves IS NOT NULL");
        let row = query.bind(round.serial).bind(place.rank).optional::<PlayRow>(&mut self.read().await?).await?;
        row.map(|row| row.read(round, place.position)).transpose()
    }

    /// In how many results the player has a place, and one page of them, newest first.
    pub async fn results_of(
        &self,
        player: &Player,
        with_hidden: bool,
        offset: u64,
        limit: u32,
    ) -> Result<(u64, Vec<OwnResult>)> {
        let conn = &mut self.snapshot().await?;
        let own = format!("FROM places WHERE player = $1 AND ($2 = 1 OR {NOT_HIDDEN})");
        let count = select("SELECT COUNT(*)", &own).bind(player.serial).bind(with_hidden).number(conn).await?;
        let page = format!(
            "WHERE serial IN (SELECT result {own} ORDER BY result DESC LIMIT $3 OFFSET $4) ORDER BY serial DESC"
        );
        let query = select(SELECT_ROUNDS, &page).bind(player.serial).bind(with_hidden).bind(limit).bind(offset);
        let rounds = rounds(conn, query).await?;

        let (mut places, mut totals) = shares(conn, player, &rounds).await?;
        let duels = rounds.iter().filter(|round| round.racers == 2).map(|round| row![round.serial]);
        let query = values(AssertSqlSafe(format!("{SELECT_PLACES} WHERE result IN (VALUES ...)")), duels);
        let rows = query.all(conn).await?;
        let mut rivals = self::places(conn, &rounds, rows).await?;
        rivals.retain(|(_, place)| !matches!(&place.racer, Racer::Person(other) if other.serial == player.serial));
        let own = |round: Round| {
            let (rival, total) = (take(&mut rivals, &round), take(&mut totals, &round));
            Some(OwnResult { place: take(&mut places, &round)?, rival, total, round })
        };
        Ok((count as u64, rounds.into_iter().filter_map(own).collect()))
    }

    /// The player's share in some of the results that follow `after`, oldest first, and without their moves.
    pub async fn result_shares_after(&self, player: &Player, after: ResultSerial) -> Result<Vec<ResultShare>> {
        let conn = &mut self.snapshot().await?;
        let next = "WHERE serial IN (SELECT result FROM places WHERE player = $1 AND result > $2
                                     UNION SELECT result FROM totals WHERE player = $1 AND result > $2
                                     ORDER BY result LIMIT 100) ORDER BY serial";
        let rounds = rounds(conn, select(SELECT_ROUNDS, next).bind(player.serial).bind(after)).await?;
        let (mut places, mut totals) = shares(conn, player, &rounds).await?;
        let share = |round: Round| ResultShare {
            place: take(&mut places, &round),
            total: take(&mut totals, &round),
            play: None,
            round,
        };
        Ok(rounds.into_iter().map(share).collect())
    }

    /// Those whom the player met most often in their latest `results`, in rounds of up to `max_racers`. A meeting
    /// counts if it was rated or both moved, and neither game is hidden.
    pub async fn rivalries(&self, player: &Player, results: u32, max_racers: u32, limit: u32) -> Result<Vec<Rivalry>> {
        #[derive(sqlx::FromRow)]
        struct Row {
            #[sqlx(flatten)]
            racer: RacerRow,
            won: i64,
            level: i64,
            lost: i64,
        }
        let query = format!(
            "SELECT p.serial, p.id, name, bot, banned, created_at, strength, won, level, lost FROM (
                 SELECT places.player, places.strength, COUNT(*) AS met, MAX(r.serial) AS latest,
                        COUNT(*) FILTER (WHERE drawn = 0 AND own.rank < places.rank) AS won,
                        COUNT(*) FILTER (WHERE drawn <> 0) AS level,
                        COUNT(*) FILTER (WHERE drawn = 0 AND own.rank > places.rank) AS lost
                 FROM (SELECT result, rank, move_count FROM places WHERE player = $1 AND {NOT_HIDDEN}
                       ORDER BY result DESC LIMIT $2) AS own
                 JOIN results r ON r.serial = own.result AND racers <= $3
                 JOIN places ON places.result = own.result AND places.rank <> own.rank
                 WHERE (rated <> 0 OR (own.move_count > 0 AND places.move_count > 0)) AND {NOT_HIDDEN}
                 GROUP BY places.player, places.strength
             ) AS meetings LEFT JOIN players p ON p.serial = player
             ORDER BY met DESC, latest DESC, COALESCE(name, strength) LIMIT $4"
        );
        let query = sql(AssertSqlSafe(query)).bind(player.serial).bind(results).bind(max_racers).bind(limit);
        let rivalry = |Row { racer, won, level, lost }| {
            Ok(Rivalry { rival: racer.read()?, won: won as u32, drawn: level as u32, lost: lost as u32 })
        };
        query.all(&mut self.read().await?).await?.into_iter().map(rivalry).collect()
    }
}

type Rows<T> = Vec<(ResultSerial, T)>;

fn select(columns: &str, rest: &str) -> Sql {
    sql(AssertSqlSafe(format!("{columns} {rest}")))
}

fn take<T>(rows: &mut Rows<T>, round: &Round) -> Option<T> {
    rows.iter().position(|(result, _)| *result == round.serial).map(|index| rows.swap_remove(index).1)
}

async fn rounds(conn: &mut Conn, query: Sql) -> Result<Vec<Round>> {
    query.all(conn).await?.into_iter().map(RoundRow::read).collect()
}

fn totals(rows: Vec<TotalRow>) -> Result<Rows<Total>> {
    rows.into_iter().map(TotalRow::read).collect()
}

/// Places of these rounds, with what each did to its player's rating.
async fn places(conn: &mut Conn, rounds: &[Round], rows: Vec<PlaceRow>) -> Result<Rows<KeptPlace>> {
    let rated = Vec::from_iter(rounds.iter().filter(|round| round.rated));
    let changes = ratings::changes(conn, &Vec::from_iter(rated.iter().map(|round| round.id))).await?;
    let place = |row: PlaceRow| {
        let (result, mut place) = row.read()?;
        if let (Some(round), Racer::Person(player)) = (rated.iter().find(|round| round.serial == result), &place.racer)
        {
            place.rating = changes.get(&(round.id, player.id)).copied();
        }
        Ok((result, place))
    };
    rows.into_iter().map(place).collect()
}

/// One player's places in these rounds, and their lines in the tables.
async fn shares(conn: &mut Conn, player: &Player, rounds: &[Round]) -> Result<(Rows<KeptPlace>, Rows<Total>)> {
    let serials = || rounds.iter().map(|round| round.serial);
    let own = |columns: &str| {
        let query = select(columns, "WHERE x.player = $1 AND result BETWEEN $2 AND $3");
        query.bind(player.serial).bind(serials().min()).bind(serials().max())
    };
    let rows = own(SELECT_PLACES).all(conn).await?;
    Ok((places(conn, rounds, rows).await?, totals(own(SELECT_TOTALS).all(conn).await?)?))
}
