//! The screening that is left for the background: taking a piece of it, and storing what was found.

use chrono::{DateTime, TimeDelta, Utc};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::{Change, Result, Store, actions, cases, columns::Reasons, evidence, sql::sql, standings};
use crate::{
    ids::{GameId, PlayerSerial, RunId},
    moderation::{Ground, SubjectId},
    ranking::{Division, Finding, Reason, Screening, Stage},
};

/// Work that was taken is left to its taker for this long, and a millisecond more for each move up to the limit. After
/// that it is taken again, since its instance may have stopped. If both finish, the first result stands.
const CLAIM: TimeDelta = TimeDelta::seconds(5);
const MAX_CLAIM: TimeDelta = TimeDelta::seconds(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screened {
    Run,
    Game,
}

impl Screened {
    fn table(self) -> &'static str {
        match self {
            Self::Run => "runs",
            Self::Game => "games",
        }
    }

    fn subject(self, id: Uuid) -> SubjectId {
        match self {
            Self::Run => SubjectId::Run(RunId(id)),
            Self::Game => SubjectId::Game(GameId(id)),
        }
    }
}

impl Store {
    /// Takes the highest ranked run or game that waits for `stage`.
    pub async fn claim_screening(&self, kind: Screened, stage: Stage, now: DateTime<Utc>) -> Result<Option<Uuid>> {
        // Backwards, `people` sorts before `freestyle`. Scores on 5×5 dwarf those on 4×4, which matter more.
        let order = match kind {
            Screened::Run => "division DESC, score DESC",
            Screened::Game => "division DESC, size, score DESC",
        };
        let (table, waits) = (kind.table(), "stage = $1 AND COALESCE(claimed_until, $2) <= $2");
        loop {
            let first = format!("SELECT id, move_count FROM {table} WHERE {waits} ORDER BY {order} LIMIT 1");
            let first = sql(AssertSqlSafe(first)).bind(stage).bind(now);
            let Some((id, moves)) = first.optional::<(Uuid, i64)>(&mut self.read().await?).await? else {
                return Ok(None);
            };
            let until = now + (CLAIM + TimeDelta::milliseconds(moves)).min(MAX_CLAIM);
            let claim = sql(AssertSqlSafe(format!("UPDATE {table} SET claimed_until = $4 WHERE id = $3 AND {waits}")));
            let mut tx = self.write().await?;
            if claim.bind(stage).bind(now).bind(id).bind(until).run(&mut tx).await? > 0 {
                return tx.commit().await.map(|()| Some(id));
            }
        }
    }

    /// Stores the result of `stage`, unless another instance has. The judges' finding moves the run or game, or puts it
    /// before the moderators, unless one of them has already ruled on it.
    pub async fn record_screening(
        &self,
        kind: Screened,
        id: Uuid,
        stage: Stage,
        screening: &Screening,
        now: DateTime<Utc>,
    ) -> Result<Change> {
        let finding = screening.finding().filter(|&finding| stage == Stage::Judges && finding != Finding::Clear);
        // Moderators' actions hold the same lock, so a ruling comes wholly before this or wholly after.
        let (mut tx, version) = if finding.is_some() { self.revise().await? } else { (self.write().await?, 0) };
        let (table, subject) = (kind.table(), kind.subject(id));
        let new_version = if kind == Screened::Game { ", version = version + 1" } else { "" };
        let update = sql(AssertSqlSafe(format!(
            "UPDATE {table} SET screening = $3, evidence = $4, stage = $5, claimed_until = NULL{new_version}
             WHERE id = $1 AND stage = $2 RETURNING player, division, reasons"
        )));
        let [method, evidence, next_stage] = evidence::columns(Some(screening));
        let update = update.bind(id).bind(stage).bind(method).bind(evidence).bind(next_stage);
        let Some((player, division, Reasons(mut reasons))) =
            update.optional::<(PlayerSerial, Division, Reasons)>(&mut tx).await?
        else {
            return Ok(Change::default());
        };
        match finding {
            Some(Finding::Overwhelming)
                if !reasons.contains(&Reason::Engine) && !cases::has_been_judged(&mut tx, subject).await? =>
            {
                reasons.push(Reason::Engine);
                let update =
                    sql(AssertSqlSafe(format!("UPDATE {table} SET division = $2, reasons = $3 WHERE id = $1")));
                update.bind(id).bind(Division::Freestyle).bind(&reasons[..]).run(&mut tx).await?;
                if division == Division::People {
                    standings::rank_afresh(&mut tx, player, version).await?;
                    actions::log_move_by_screening(&mut tx, subject, now).await?;
                    actions::correct_ratings(&mut tx, player, version, now).await?;
                }
            }
            Some(Finding::Doubtful) if division == Division::People => {
                cases::open(&mut tx, subject, Ground::Doubtful, now).await?;
            }
            _ => {}
        }
        tx.commit().await?;
        Ok(if finding.is_some() { Change::unknown(version) } else { Change::default() })
    }

    /// Puts a game before the moderators as a record. Doing so again changes nothing.
    pub async fn queue_record(&self, game: GameId, now: DateTime<Utc>) -> Result<()> {
        let mut tx = self.write().await?;
        cases::open(&mut tx, SubjectId::Game(game), Ground::Record, now).await?;
        tx.commit().await
    }
}
