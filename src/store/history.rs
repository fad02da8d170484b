//! A player's days, for their profile.

use uuid::Uuid;

use super::{Player, Result, Store, columns, sql::sql};
use crate::{daily::Date, ranking::Division};

/// A player's best run of one date, in whichever division.
#[derive(Clone, Copy, Debug)]
pub struct DailyBest {
    pub date: Date,
    pub run: Uuid,
    pub division: Division,
    pub score: u64,
    pub max_tile: u64,
}

impl Store {
    /// Oldest first, without hidden runs.
    pub async fn daily_bests(&self, player: &Player) -> Result<Vec<DailyBest>> {
        let query = sql("SELECT day, id, division, score, board FROM (
                             SELECT day, id, division, score, board,
                                    ROW_NUMBER() OVER (PARTITION BY day ORDER BY score DESC, move_count, serial) AS nth
                             FROM runs WHERE player = $1 AND hidden = 0
                         ) AS ranked WHERE nth = 1 ORDER BY day");
        let rows: Vec<(i64, Uuid, String, i64, Vec<u8>)> =
            query.bind(player.serial).all(&mut self.read().await?).await?;
        let best = |(day, run, division, score, board): (_, _, String, i64, Vec<u8>)| {
            let (date, division) = (columns::date(day)?, columns::from_word(&division)?);
            Ok(DailyBest {
                date,
                run,
                division,
                score: score as u64,
                max_tile: columns::daily_board(&board)?.max_tile(),
            })
        };
        rows.into_iter().map(best).collect()
    }
}
