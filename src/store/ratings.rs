//! Ratings. Each side of a rated match is a row, and a player's last row is their rating.

use std::collections::HashMap;

use skillratings::Outcomes;

use super::{
    Change, Conn, Result, Store, refunds,
    rows::RatedMatchRow,
    sql::{row, sql, values},
    standings,
    versioned::list,
};
use crate::{
    ids::{PlayerId, PlayerSerial, ResultId},
    player::Player,
    race::{Encounter, Meetings, Place, Played, Racer, RatedMatch, Rating, RoundResult},
};

#[derive(sqlx::FromRow)]
struct ChangeRow {
    player_id: PlayerId,
    #[sqlx(flatten)]
    rated: RatedMatchRow,
}

impl Store {
    /// As its last match left it. `None` before the first.
    pub async fn rating(&self, player: &Player) -> Result<Option<Rating>> {
        Ok(of_players(&mut self.read().await?, &[player.serial]).await?.remove(&player.serial))
    }

    /// Up to `limit` of the player's matches that follow their first `after`, oldest first.
    pub async fn rating_history(&self, player: &Player, after: u32, limit: u32) -> Result<Vec<RatedMatch>> {
        let query = sql("SELECT * FROM ratings WHERE player = $1 AND number > $2 ORDER BY number LIMIT $3");
        let rows =
            query.bind(player.serial).bind(after).bind(limit).all::<RatedMatchRow>(&mut self.read().await?).await?;
        Ok(rows.into_iter().map(RatedMatch::from).collect())
    }
}

/// Of those who have one, as their last matches left them.
pub async fn of_players(conn: &mut Conn, players: &[PlayerSerial]) -> Result<HashMap<PlayerSerial, Rating>> {
    let query = "SELECT r.* FROM (VALUES ...) AS wanted CROSS JOIN ratings r
                 WHERE player = column1 AND number = (SELECT MAX(number) FROM ratings WHERE player = column1)";
    let rows: Vec<RatedMatchRow> = values(query, list(players)).all(conn).await?;
    Ok(rows.into_iter().map(|row| (row.player, RatedMatch::from(row).rating)).collect())
}

/// What these results did to their players' ratings.
pub async fn changes(conn: &mut Conn, results: &[ResultId]) -> Result<HashMap<(ResultId, PlayerId), RatedMatch>> {
    let query = "SELECT p.id AS player_id, r.* FROM (VALUES ...) AS wanted CROSS JOIN ratings r CROSS JOIN players p
                 WHERE result = column1 AND p.serial = r.player";
    let rows: Vec<ChangeRow> = values(query, list(results)).all(conn).await?;
    Ok(rows.into_iter().map(|row| ((row.rated.result, row.player_id), row.rated.into())).collect())
}

/// Rates matches that have just ended, under the leaderboards' lock. It fails for one that has been rated before.
pub async fn rate(tx: &mut Conn, version: i64, results: &[&RoundResult]) -> Result<Change> {
    let mut players = Vec::new();
    for result in results {
        let [first, second] = &result.places[..] else { continue };
        let ratings = [rating_of(tx, &first.racer).await?, rating_of(tx, &second.racer).await?];
        let outcomes = if result.drawn { [Outcomes::DRAW; 2] } else { [Outcomes::WIN, Outcomes::LOSS] };
        add_side(tx, result, [first, second], ratings, outcomes[0]).await?;
        add_side(tx, result, [second, first], [ratings[1], ratings[0]], outcomes[1]).await?;
        for (place, before) in result.places.iter().zip(ratings) {
            if let Racer::Person(player) = &place.racer {
                // A game that ended early may have been set apart already.
                refunds::reconsider(tx, player.serial, before.games, result.ended_at).await?;
                players.push(player.serial);
            }
        }
    }
    standings::rank_ratings(tx, &players, version).await
}

async fn rating_of(tx: &mut Conn, racer: &Racer) -> Result<Rating> {
    Ok(match racer {
        Racer::Person(player) => of_players(tx, &[player.serial]).await?.remove(&player.serial).unwrap_or_default(),
        Racer::Opponent(strength) => strength.rating(),
    })
}

/// Each pair has the player first, and then their rival.
async fn add_side(
    tx: &mut Conn,
    &RoundResult { id, ended_at, .. }: &RoundResult,
    [own, other]: [&Place; 2],
    [before, theirs]: [Rating; 2],
    outcome: Outcomes,
) -> Result<()> {
    let (Racer::Person(player), &Played::Sealed { game, .. }) = (&own.racer, &own.played) else { return Ok(()) };
    let (rival, strength) = match &other.racer {
        Racer::Person(rival) => (Some(rival.serial), None),
        Racer::Opponent(strength) => (None, Some(*strength)),
    };
    let lead = sql("SELECT CAST(COALESCE(SUM(outcome - 1), 0) AS BIGINT) FROM ratings
                    WHERE player = $1 AND number > $2 AND played_at > $3 AND (+rival = $4 OR strength = $5)");
    let lead = lead.bind(player.serial).bind(before.games.saturating_sub(Meetings::AMONG));
    let lead = lead.bind(ended_at - Meetings::WITHIN).bind(rival).bind(strength).number(tx).await?;
    let weight = Meetings { lead, with_house_bot: strength.is_some() }.weight(outcome);
    let encounter @ Encounter { rival_value, rival_deviation, .. } = Encounter::new(ended_at, theirs, outcome, weight);
    let Rating { value, deviation, volatility, games, settled, .. } = before.after(&encounter);
    let insert =
        "INSERT INTO ratings (player, number, result, game, played_at, rival, strength, rival_value, rival_deviation,
                  outcome, weight, was, became, forfeited, refunded, value, deviation, volatility, settled) VALUES ...";
    let side = row![player.serial, games, id, game, ended_at, rival, strength, rival_value, rival_deviation];
    let change = row![outcome, weight, before.value, value, false, false, value, deviation, volatility, settled];
    values(insert, [[&side[..], &change].concat()]).run(tx).await
}
