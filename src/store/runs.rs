//! Reading stored runs, and the operator's changes to them.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    Error, Player, PlayerRef, Result, Store, columns,
    sql::{Sql, sql},
    standings,
};
use crate::{
    daily::Date,
    engine::{Direction, Outcome, Position, Seed, WINNING_TILE},
    ranking::{Division, Reason},
};

/// A daily run, with the outcome that the server worked out.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Run {
    pub id: Uuid,
    pub date: Date,
    pub player: PlayerRef,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub attempt: u32,
    pub division: Division,
    /// Why the run is in `freestyle`; empty in the other divisions.
    pub reasons: Vec<Reason>,
    pub rules: u32,
    pub submitted_at: DateTime<Utc>,
    /// Set while the operator hides the run or bans its player. Only its owner then sees it.
    pub hidden: bool,
    /// Present for the run's owner, and for everyone once the date is closed. Lists leave it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    #[serde(skip)]
    pub serial: i64,
    #[serde(skip)]
    pub seed: Seed,
    /// The version of the screening method and the evidence it found, if the run was screened.
    #[serde(skip)]
    pub screening: Option<(u32, f64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RunOrder {
    #[default]
    Newest,
    Best,
}

#[derive(sqlx::FromRow)]
struct RunRow {
    serial: i64,
    id: Uuid,
    player_id: Uuid,
    name: String,
    day: i64,
    seed: String,
    rules: i64,
    attempt: i64,
    division: String,
    reasons: String,
    screening: Option<i64>,
    foresight: Option<f64>,
    hidden: i64,
    score: i64,
    move_count: i64,
    board: Vec<u8>,
    submitted_at: i64,
}

impl TryFrom<RunRow> for Run {
    type Error = Error;

    fn try_from(row: RunRow) -> Result<Self> {
        Ok(Self {
            id: row.id,
            date: columns::date(row.day)?,
            player: PlayerRef { id: row.player_id, name: row.name },
            outcome: outcome(&row.board, row.score, row.move_count)?,
            attempt: row.attempt as u32,
            division: columns::from_word(&row.division)?,
            reasons: row.reasons.split_whitespace().map(columns::from_word).collect::<Result<_>>()?,
            rules: row.rules as u32,
            submitted_at: columns::time(row.submitted_at)?,
            hidden: row.hidden != 0,
            moves: None,
            serial: row.serial,
            seed: row.seed.parse().map_err(|_| Error::Damaged("a seed"))?,
            screening: row.screening.map(|method| method as u32).zip(row.foresight),
        })
    }
}

pub(super) fn outcome(board: &[u8], score: i64, move_count: i64) -> Result<Outcome> {
    let board = columns::daily_board(board)?;
    // Without tools the top tile never falls.
    let won = board.max_tile() >= WINNING_TILE;
    Ok(Position { board, score: score as u64, move_count: move_count as u32, won }.outcome())
}

macro_rules! select_runs {
    ($rest:literal) => {
        sql(concat!(
            "SELECT r.serial, r.id, p.id AS player_id, p.name, day, seed, rules, attempt, division, reasons, screening,
                    foresight, hidden + banned AS hidden, score, move_count, board, submitted_at
             FROM runs r JOIN players p ON p.serial = r.player ",
            $rest
        ))
    };
}

impl Store {
    pub async fn run(&self, id: Uuid) -> Result<Option<Run>> {
        Ok(self.find_runs(select_runs!("WHERE r.id = $1").bind(id)).await?.pop())
    }

    /// The player's run with exactly these moves.
    pub async fn same_run(&self, player: &Player, date: Date, moves: &[Direction]) -> Result<Option<Run>> {
        let query = select_runs!("WHERE r.player = $1 AND day = $2 AND digest = $3");
        Ok(self.find_runs(query.bind(player.serial).bind(date).bind(super::submissions::digest(moves))).await?.pop())
    }

    pub async fn moves_of(&self, run: &Run) -> Result<Vec<Direction>> {
        let query = sql("SELECT moves, move_count FROM runs WHERE serial = $1").bind(run.serial);
        let (packed, count): (Vec<u8>, i64) = query.optional(&mut self.read().await?).await?.ok_or(Error::Gone)?;
        Ok(columns::unpack_moves(&packed, count))
    }

    /// How many runs the player has, and one page of them.
    pub async fn runs_of(
        &self,
        player: &Player,
        with_hidden: bool,
        order: RunOrder,
        offset: u64,
        limit: u32,
    ) -> Result<(u64, Vec<Run>)> {
        let count = sql("SELECT COUNT(*) FROM runs WHERE player = $1 AND hidden <= $2");
        let total = count.bind(player.serial).bind(with_hidden).number(&mut self.read().await?).await?;
        let page = match order {
            RunOrder::Newest => {
                select_runs!("WHERE r.player = $1 AND hidden <= $2 ORDER BY day DESC, r.serial DESC LIMIT $3 OFFSET $4")
            }
            RunOrder::Best => select_runs!(
                "WHERE r.player = $1 AND hidden <= $2 ORDER BY score DESC, move_count, r.serial LIMIT $3 OFFSET $4"
            ),
        };
        let runs = self.find_runs(page.bind(player.serial).bind(with_hidden).bind(limit).bind(offset)).await?;
        Ok((total as u64, runs))
    }

    /// The player's runs on the first date after `after` that has any, oldest first.
    pub async fn next_day_of_runs(&self, player: &Player, after: Option<Date>) -> Result<Vec<Run>> {
        let query = select_runs!(
            "WHERE r.player = $1 AND day = (SELECT MIN(day) FROM runs WHERE player = $1 AND day > $2) ORDER BY r.serial"
        );
        self.find_runs(query.bind(player.serial).bind(after.map_or(0, Date::number))).await
    }

    async fn find_runs(&self, query: Sql) -> Result<Vec<Run>> {
        query.all::<RunRow>(&mut self.read().await?).await?.into_iter().map(Run::try_from).collect()
    }

    pub async fn set_hidden(&self, run: &Run, hidden: bool) -> Result<()> {
        self.change_run(
            sql("UPDATE runs SET hidden = $2 WHERE serial = $1 RETURNING player").bind(run.serial).bind(hidden),
        )
        .await
    }

    pub async fn set_division(&self, run: &Run, division: Division, reasons: &[Reason]) -> Result<()> {
        let update = sql("UPDATE runs SET division = $2, reasons = $3 WHERE serial = $1 RETURNING player");
        self.change_run(update.bind(run.serial).bind(division.as_str()).bind(reason_words(reasons))).await
    }

    /// Runs an update that returns the run's player, and ranks that player anew.
    async fn change_run(&self, update: Sql) -> Result<()> {
        let (mut tx, version) = self.revise().await?;
        let (player,): (i64,) = update.optional(&mut tx).await?.ok_or(Error::Gone)?;
        standings::restate(&mut tx, player, version).await?;
        tx.commit().await
    }
}

pub(super) fn reason_words(reasons: &[Reason]) -> String {
    reasons.iter().map(columns::word).collect::<Vec<_>>().join(" ")
}
