//! Taking an action and taking it back. The change, its case and its entry in the log are one transaction.

use chrono::{DateTime, Utc};
use sqlx::AssertSqlSafe;

use super::{
    Change, Conn, Error, Result, Store, cases,
    columns::{Flag, Reasons},
    players, refunds,
    sql::{Arg, sql},
    standings,
};
use crate::{
    ids::{ActionId, PlayerSerial},
    moderation::{ActionKind, Appeal, Decision, Ground, Role, SubjectId},
    ranking::{Division, Reason},
};

/// A row of the log.
struct Entry<'a> {
    kind: ActionKind,
    subject: SubjectId,
    role: Role,
    moderator: Option<PlayerSerial>,
    reason: &'a str,
    former: String,
    latter: String,
    whole: bool,
    closed_case: bool,
    answered_appeal: bool,
    undoing: bool,
    told: bool,
    at: DateTime<Utc>,
}

impl<'a> Entry<'a> {
    fn new(kind: ActionKind, subject: SubjectId, role: Role, at: DateTime<Utc>) -> Self {
        Self {
            kind,
            subject,
            role,
            moderator: None,
            reason: "",
            former: String::new(),
            latter: String::new(),
            whole: false,
            closed_case: false,
            answered_appeal: false,
            undoing: false,
            told: true,
            at,
        }
    }

    fn of(decision: &Decision<'a>) -> Self {
        let role = if decision.moderator.is_some() { Role::Moderator } else { Role::Operator };
        Self {
            moderator: decision.moderator.map(|moderator| moderator.serial),
            reason: decision.reason,
            whole: decision.is_whole,
            ..Self::new(decision.kind, decision.subject, role, decision.at)
        }
    }

    async fn insert(self, tx: &mut Conn) -> Result<ActionId> {
        let (id, (table, player)) = (ActionId::generate(), cases::home_of(self.subject));
        let insert = sql(AssertSqlSafe(format!(
            "INSERT INTO actions (subject, player, id, action, kind, role, moderator, reason, former, latter, whole,
                                  closed_case, answered_appeal, undoing, told, unread, created_at)
             SELECT id, {player}, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $14, $15
             FROM {table} WHERE id = $1"
        )));
        let insert = insert.bind(self.subject.uuid()).bind(id).bind(self.kind).bind(self.subject.kind());
        let insert = insert.bind(self.role).bind(self.moderator).bind(self.reason).bind(self.former).bind(self.latter);
        let insert = insert.bind(self.whole).bind(self.closed_case).bind(self.answered_appeal).bind(self.undoing);
        match insert.bind(self.told).bind(self.at).run(tx).await? {
            0 => Err(Error::Gone),
            _ => Ok(id),
        }
    }
}

/// Logs that screening has moved a run or game whose player already has its result, and so tells them.
pub async fn log_move_by_screening(tx: &mut Conn, subject: SubjectId, now: DateTime<Utc>) -> Result<()> {
    Entry::new(ActionKind::MoveToFreestyle, subject, Role::Screening, now).insert(tx).await.map(drop)
}

#[derive(sqlx::FromRow)]
struct UndoneRow {
    serial: i64,
    former: String,
    latter: String,
    closed_case: Flag,
    answered_appeal: Flag,
    told: Flag,
}

impl Store {
    /// `None` if it would change nothing. A rename fails with [`Error::Taken`] if the name is.
    pub async fn act(&self, decision: &Decision<'_>) -> Result<Option<(ActionId, Change)>> {
        let (Decision { kind, subject, .. }, (mut tx, version)) = (*decision, self.revise().await?);
        let case = cases::find(&mut tx, subject).await?.filter(|case| case.is_open && !kind.changes_role());
        let changed = match kind {
            ActionKind::Dismiss if case.is_none() => None,
            ActionKind::Approve if case.is_none() && cases::is_approved(&mut tx, subject).await? => None,
            _ => change(&mut tx, kind, decision, &[Reason::Operator], version).await?,
        };
        let Some([former, latter]) = changed else { return Ok(None) };

        let had = |ground| case.as_ref().is_some_and(|case| case.grounds.contains(&ground));
        let told = match kind {
            // A player need not hear of a report or a doubt that came to nothing.
            ActionKind::Dismiss => had(Ground::Appeal),
            ActionKind::Approve => had(Ground::Appeal) || had(Ground::Record),
            _ => true,
        };
        if case.is_some() {
            set_case(&mut tx, subject, false, had(Ground::Appeal).then_some(Appeal::Answered)).await?;
        }
        if kind.can_be_appealed() {
            allow_appeal(&mut tx, subject).await?;
        }
        let entry = Entry {
            former,
            latter,
            closed_case: case.is_some(),
            answered_appeal: had(Ground::Appeal),
            told,
            ..Entry::of(decision)
        };
        finish(tx, entry, decision.player.serial, version).await.map(Some)
    }

    /// Takes back the action `id`, whose kind and subject the decision repeats, with the former name if it is a rename.
    /// A case that it closed is open again. `None` if it is undone already, or what it changed has changed since.
    pub async fn undo(&self, id: ActionId, decision: &Decision<'_>) -> Result<Option<(ActionId, Change)>> {
        let (Decision { kind, subject, player, .. }, (mut tx, version)) = (*decision, self.revise().await?);
        let mark = sql("UPDATE actions SET undone = 1, unread = 0 WHERE id = $1 AND undone = 0
                        RETURNING serial, former, latter, closed_case, answered_appeal, told");
        let Some(undone) = mark.bind(id).optional::<UndoneRow>(&mut tx).await? else { return Ok(None) };
        let later = sql("SELECT COUNT(*) FROM actions WHERE player = $1 AND serial > $2 AND action IN ($3, $4)
                         AND (subject = $5 OR $6 = 1) AND undone = 0 AND undoing = 0");
        let later = later.bind(player.serial).bind(undone.serial).bind(kind).bind(kind.inverse());
        if later.bind(subject.uuid()).bind(kind.changes_player()).number(&mut tx).await? > 0 {
            return Ok(None);
        }
        let reasons = match kind {
            ActionKind::MoveToPeople => Reasons::read(&undone.former).ok_or(Error::Damaged("an action"))?.0,
            _ => Vec::new(),
        };
        let changed = change(&mut tx, kind.inverse(), decision, &reasons, version).await?;
        // The player may have chosen another name meanwhile.
        let Some([former, latter]) = changed.filter(|[was, _]| kind != ActionKind::Rename || *was == undone.latter)
        else {
            return Ok(None);
        };

        let appeal = cases::find(&mut tx, subject).await?.and_then(|case| case.appeal);
        let grants_appeal = kind.can_be_appealed() && !undone.answered_appeal.0 && appeal == Some(Appeal::Waiting);
        if grants_appeal {
            set_case(&mut tx, subject, undone.closed_case.0, Some(Appeal::Answered)).await?;
        } else if undone.closed_case.0 {
            set_case(&mut tx, subject, true, undone.answered_appeal.0.then_some(Appeal::Waiting)).await?;
        }
        if kind.inverse().can_be_appealed() {
            allow_appeal(&mut tx, subject).await?;
        }
        let entry = Entry {
            former,
            latter,
            answered_appeal: grants_appeal,
            undoing: true,
            told: undone.told.0,
            ..Entry::of(decision)
        };
        finish(tx, entry, decision.player.serial, version).await.map(Some)
    }
}

async fn finish(mut tx: Conn, entry: Entry<'_>, player: PlayerSerial, version: i64) -> Result<(ActionId, Change)> {
    let at = entry.at;
    let id = entry.insert(&mut tx).await?;
    correct_ratings(&mut tx, player, version, at).await?;
    tx.commit().await.map(|()| (id, Change::unknown(version)))
}

/// Without an `appeal`, that stays as it is.
async fn set_case(tx: &mut Conn, subject: SubjectId, is_open: bool, appeal: Option<Appeal>) -> Result<()> {
    let update = sql("UPDATE cases SET is_open = $2, appeal = COALESCE($3, appeal) WHERE subject = $1");
    update.bind(subject.uuid()).bind(is_open).bind(appeal).run(tx).await.map(drop)
}

async fn allow_appeal(tx: &mut Conn, subject: SubjectId) -> Result<()> {
    let update = sql("UPDATE cases SET appeal = NULL WHERE subject = $1 AND appeal = 'answered'");
    update.bind(subject.uuid()).run(tx).await.map(drop)
}

/// Makes the change itself; `reasons` are for a move to `freestyle`. Returns the name or reasons before and after, where
/// those change, and `None` if all is so already.
async fn change(
    tx: &mut Conn,
    kind: ActionKind,
    &Decision { subject, player, name, .. }: &Decision<'_>,
    reasons: &[Reason],
    version: i64,
) -> Result<Option<[String; 2]>> {
    let (whole_player, unchanged) = (SubjectId::Name(player.id), <[String; 2]>::default());
    let (changed, texts) = match kind {
        ActionKind::Dismiss | ActionKind::Approve => return Ok(Some(unchanged)),
        ActionKind::Refund => return Ok(None),
        ActionKind::MoveToFreestyle | ActionKind::MoveToPeople => {
            let (division, reasons) = if kind == ActionKind::MoveToPeople {
                (Division::People, &[][..])
            } else {
                (Division::Freestyle, reasons)
            };
            let (former, moved) = (text(tx, subject, "reasons").await?, set(tx, subject, "division", division).await?);
            set(tx, subject, "reasons", reasons).await?;
            (moved, [former, text(tx, subject, "reasons").await?])
        }
        ActionKind::Hide | ActionKind::Unhide => {
            (set(tx, subject, "hidden", kind == ActionKind::Hide).await?, unchanged)
        }
        ActionKind::Grant | ActionKind::Revoke => {
            return Ok(set(tx, whole_player, "moderator", kind == ActionKind::Grant).await?.then_some(unchanged));
        }
        ActionKind::Ban | ActionKind::Unban => {
            let banned = sql("SELECT banned FROM players WHERE serial = $1").bind(player.serial).optional(tx).await?;
            let (Flag(banned),) = banned.ok_or(Error::Gone)?;
            if banned == (kind == ActionKind::Ban) {
                return Ok(None);
            }
            return players::ban(tx, player, !banned, version).await.map(|()| Some(unchanged));
        }
        ActionKind::Rename => {
            let former = text(tx, whole_player, "name").await?;
            let Some(name) = name.filter(|name| name.as_str() != former) else { return Ok(None) };
            return players::rename(tx, player, name, version).await.map(|()| Some([former, name.as_str().to_owned()]));
        }
    };
    standings::rank_afresh(tx, player.serial, version).await?;
    Ok(changed.then_some(texts))
}

/// For after a player's game has been set apart or brought back, or their ban has changed.
pub async fn correct_ratings(tx: &mut Conn, player: PlayerSerial, version: i64, now: DateTime<Utc>) -> Result<()> {
    let changed = refunds::reconsider(tx, player, 0, now).await?;
    standings::rank_ratings(tx, &changed, version).await.map(drop)
}

async fn text(tx: &mut Conn, subject: SubjectId, column: &str) -> Result<String> {
    let query = sql(AssertSqlSafe(format!("SELECT {column} FROM {} WHERE id = $1", cases::home_of(subject).0)));
    query.bind(subject.uuid()).column(tx).await?.pop().ok_or(Error::Gone)
}

/// Returns whether the value is new. Every instance then reads a game again.
async fn set(tx: &mut Conn, subject: SubjectId, column: &str, value: impl Into<Arg>) -> Result<bool> {
    let version = if matches!(subject, SubjectId::Game(_)) { ", version = version + 1" } else { "" };
    let update =
        format!("UPDATE {} SET {column} = $2{version} WHERE id = $1 AND {column} <> $2", cases::home_of(subject).0);
    Ok(sql(AssertSqlSafe(update)).bind(subject.uuid()).bind(value).run(tx).await? > 0)
}
