//! Giving rating points back. A side of a match is set apart while its game is hidden or in `freestyle`, or its player is
//! banned. It then gains nothing and its rival loses nothing, and both ratings are worked out again from that match on.
//!
//! The marks only follow that state, so no order or repeat of decisions gives anything twice, and taking a decision back
//! restores the ratings exactly.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use skillratings::Outcomes;

use super::{
    Conn, Result,
    columns::{Flag, MatchOutcome},
    rows::RatedMatchRow,
    sql::{row, sql, values},
};
use crate::{
    ids::{ActionId, GameId, PlayerSerial, ResultId},
    moderation::{ActionKind, Role, SubjectKind},
    race::{RatedMatch, Rating},
};

/// Only this many of a player's latest matches are worked out again, which bounds the work of a ban. Later matches make
/// up for an earlier one by themselves: after this many between equals, less than a point of it is left.
const REACH: i64 = 200;

#[derive(sqlx::FromRow)]
struct RivalRow {
    player: PlayerSerial,
    number: i64,
    game: GameId,
    outcome: MatchOutcome,
    refunded: Flag,
}

/// Brings the player's matches after their first `after` into line with what is now set apart, and tells the rivals
/// whose ratings change. Returns everyone who must be ranked again.
pub async fn reconsider(
    tx: &mut Conn,
    player: PlayerSerial,
    after: u32,
    now: DateTime<Utc>,
) -> Result<Vec<PlayerSerial>> {
    let mark = sql("UPDATE ratings SET forfeited = 1 - forfeited WHERE player = $1 AND number > $2 AND forfeited <> (
                        SELECT CASE WHEN hidden = 1 OR division = 'freestyle' OR banned = 1 THEN 1 ELSE 0 END
                        FROM games g CROSS JOIN players p WHERE g.id = ratings.game AND p.serial = $1)
                    RETURNING number, result, rival, forfeited");
    let marked: Vec<(i64, ResultId, Option<PlayerSerial>, Flag)> = mark.bind(player).bind(after).all(tx).await?;
    let Some(first) = marked.iter().map(|&(number, ..)| number).min() else { return Ok(Vec::new()) };

    let mirror =
        "UPDATE ratings SET refunded = column3 FROM (VALUES ...) AS marked WHERE result = column1 AND player = column2
                  RETURNING player, number, game, outcome, refunded";
    let others = marked.into_iter().filter_map(|(_, result, rival, Flag(apart))| Some(row![result, rival?, apart]));
    let mut victims: Vec<RivalRow> = values(mirror, others.collect::<Vec<_>>()).all(tx).await?;
    victims.retain(|side| side.outcome.0 != Outcomes::WIN);
    // Each victim's first such match.
    victims.sort_by_key(|side| (side.player, side.number));
    victims.dedup_by_key(|side| side.player);

    let from: Vec<_> = victims.iter().map(|side| (side.player, side.number)).chain([(player, first)]).collect();
    let changes = work_out_again(tx, &from).await?;
    let notices = victims.iter().filter_map(|side| {
        let [former, latter] = changes.get(&side.player)?.map(|value| value.round().to_string());
        let (action, undoing) = (ActionKind::Refund, !side.refunded.0);
        let notice = row![ActionId::generate(), action, side.game, SubjectKind::Game, side.player, Role::Screening];
        (former != latter).then(|| [&notice[..], &row![former, latter, undoing, now]].concat())
    });
    let tell = "INSERT INTO actions (id, action, subject, kind, player, role, former, latter, undoing, created_at, reason, whole,
                                     closed_case, answered_appeal, told, unread)
                SELECT notices.*, '', 1, 0, 0, 1, 1 FROM (VALUES ...) AS notices";
    values(tell, notices.collect::<Vec<_>>()).run(tx).await?;
    Ok(changes.into_keys().collect())
}

/// For each player, from the match with that number on. A rating that has settled stays so.
/// Returns the value of each one's rating before and after.
async fn work_out_again(tx: &mut Conn, from: &[(PlayerSerial, i64)]) -> Result<BTreeMap<PlayerSerial, [f64; 2]>> {
    // The match before the first holds the rating to start from.
    let query = "SELECT r.* FROM (VALUES ...) AS wanted CROSS JOIN ratings r WHERE player = column1 AND number >= (
                     SELECT CASE WHEN MAX(number) - column3 > column2 THEN MAX(number) - column3 ELSE column2 END
                     FROM ratings WHERE player = column1)
                 ORDER BY player, number";
    let wanted: Vec<_> = from.iter().map(|&(player, first)| row![player, first - 1, REACH]).collect();
    let mut histories = BTreeMap::<_, Vec<RatedMatch>>::new();
    for row in values(query, wanted).all::<RatedMatchRow>(tx).await? {
        histories.entry(row.player).or_default().push(row.into());
    }
    let (mut changes, mut rewritten) = (BTreeMap::new(), Vec::new());
    for (&player, history) in &histories {
        // A player's very first match has a newcomer's rating before it.
        let (mut rating, later) = match &history[..] {
            [first, later @ ..] if first.rating.games > 1 => (first.rating, later),
            all => (Rating::default(), all),
        };
        for rated in later {
            rating = rating.after(&rated.encounter);
            let Rating { value, deviation, volatility, games, .. } = rating;
            rewritten.push(row![player, games, value, deviation, volatility]);
        }
        changes.extend(history.last().map(|last| (player, [last.rating.value, rating.value])));
    }
    let update = "UPDATE ratings SET value = column3, deviation = column4, volatility = column5
                  FROM (VALUES ...) AS rewritten WHERE player = column1 AND number = column2";
    values(update, rewritten).run(tx).await?;
    Ok(changes)
}
