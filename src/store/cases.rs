//! Opening cases, and reading the queue of open ones.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::{
    Conn, Result, Store,
    columns::{Flag, Splits, Time},
    rows::{NameRow, PositionRow},
    spans,
    sql::{row, sql, values},
};
use crate::{
    daily::Date,
    ids::{GameSerial, RunSerial},
    moderation::{Appeal, Case, Ground, QueueEntry, SubjectId, SubjectKind},
    player::Player,
    ranking::{Division, LeaderboardId, RecordPeriod, Scope, SortKey},
    sealed,
};

/// Each case's rank is worked out when the queue is read, so only this many are put in order.
const MAX_QUEUE: u32 = 500;

#[derive(sqlx::FromRow)]
struct CaseRow {
    subject: Uuid,
    kind: SubjectKind,
    #[sqlx(flatten)]
    player: NameRow,
    is_open: Flag,
    reported: Flag,
    doubtful: Flag,
    record: Flag,
    appeal: Option<Appeal>,
    note: String,
    opened_at: Time,
}

impl From<CaseRow> for Case {
    fn from(row: CaseRow) -> Self {
        let grounds = [
            (row.appeal == Some(Appeal::Waiting)).then_some(Ground::Appeal),
            row.reported.0.then_some(Ground::Report),
            row.doubtful.0.then_some(Ground::Doubtful),
            row.record.0.then_some(Ground::Record),
        ];
        Self {
            subject: SubjectId::new(row.kind, row.subject),
            player: row.player.into(),
            is_open: row.is_open.0,
            grounds: grounds.into_iter().flatten().collect(),
            appeal: row.appeal,
            note: row.note,
            opened_at: row.opened_at.0,
        }
    }
}

macro_rules! select_cases {
    ($rest:literal) => {
        sql(concat!(
            "SELECT subject, kind, p.id AS player_id, name, is_open, reported, doubtful, record, appeal, note, opened_at
             FROM cases c JOIN players p ON p.serial = c.player ",
            $rest
        ))
    };
}

/// The rest of a query for the standing approvals of the run or game whose id is `$subject`.
macro_rules! approvals {
    ($subject:literal) => {
        concat!(
            "FROM actions WHERE subject = ",
            $subject,
            " AND action IN ('approve', 'move_to_people') AND whole = 1 AND undone = 0 AND undoing = 0"
        )
    };
}
pub(super) use approvals;

/// The table that has the subject's id, and its column for the player.
pub fn home_of(subject: SubjectId) -> (&'static str, &'static str) {
    match subject {
        SubjectId::Run(_) => ("runs", "player"),
        SubjectId::Game(_) => ("games", "player"),
        SubjectId::Name(_) => ("players", "serial"),
    }
}

/// Whether a moderator or the operator has ruled on the division of this run or game, which screening must then leave.
pub async fn has_been_judged(tx: &mut Conn, subject: SubjectId) -> Result<bool> {
    let query = sql("SELECT COUNT(*) FROM actions
                     WHERE subject = $1 AND whole = 1 AND undone = 0 AND undoing = 0 AND role <> 'screening'
                     AND action IN ('dismiss', 'approve', 'move_to_people', 'move_to_freestyle')");
    Ok(query.bind(subject.uuid()).number(tx).await? > 0)
}

/// Whether a moderator's or the operator's approval of this run or game stands.
pub async fn is_approved(tx: &mut Conn, subject: SubjectId) -> Result<bool> {
    Ok(sql(concat!("SELECT COUNT(*) ", approvals!("$1"))).bind(subject.uuid()).number(tx).await? > 0)
}

/// Puts the subject in the queue, or adds a ground to its entry. A doubt or a record does so only once, and not for what
/// has been judged or approved.
pub async fn open(tx: &mut Conn, subject: SubjectId, ground: Ground, now: DateTime<Utc>) -> Result<()> {
    let (column, value, condition) = match ground {
        Ground::Appeal => ("appeal", "'waiting'", "true"),
        Ground::Report => ("reported", "1", "true"),
        Ground::Doubtful if has_been_judged(tx, subject).await? => return Ok(()),
        Ground::Doubtful => ("doubtful", "1", "cases.doubtful = 0"),
        Ground::Record if is_approved(tx, subject).await? => return Ok(()),
        Ground::Record => ("record", "1", "cases.record = 0"),
    };
    let (table, player) = home_of(subject);
    let upsert = sql(AssertSqlSafe(format!(
        "INSERT INTO cases (subject, kind, player, {column}, opened_at)
         SELECT id, $2, {player}, {value}, $3 FROM {table} WHERE id = $1
         ON CONFLICT (subject) DO UPDATE SET {column} = {value}, is_open = 1,
             opened_at = CASE WHEN cases.is_open = 1 THEN cases.opened_at ELSE $3 END
         WHERE {condition}"
    )));
    upsert.bind(subject.uuid()).bind(subject.kind()).bind(now).run(tx).await.map(drop)
}

pub async fn find(tx: &mut Conn, subject: SubjectId) -> Result<Option<Case>> {
    Ok(select_cases!("WHERE subject = $1").bind(subject.uuid()).optional::<CaseRow>(tx).await?.map(Case::from))
}

impl Store {
    pub async fn case(&self, subject: SubjectId) -> Result<Option<Case>> {
        find(&mut self.read().await?, subject).await
    }

    pub async fn is_approved(&self, subject: SubjectId) -> Result<bool> {
        is_approved(&mut self.read().await?, subject).await
    }

    pub async fn cases_of(&self, player: &Player) -> Result<Vec<Case>> {
        let query = select_cases!("WHERE c.player = $1 ORDER BY subject").bind(player.serial);
        Ok(query.all::<CaseRow>(&mut self.read().await?).await?.into_iter().map(Case::from).collect())
    }

    /// Returns how the appeal then stands. One that has been answered stays so, and one that waits takes a new note.
    pub async fn appeal(&self, subject: SubjectId, note: Option<&str>, now: DateTime<Utc>) -> Result<Appeal> {
        // Appeals take turns with actions, so that none is answered unseen or opened twice.
        let mut tx = self.write().await?;
        sql("UPDATE revision SET version = version").run(&mut tx).await?;
        let note = match find(&mut tx, subject).await?.and_then(|case| case.appeal) {
            Some(Appeal::Answered) => return Ok(Appeal::Answered),
            Some(Appeal::Waiting) => note,
            None => note.or(Some("")),
        };
        open(&mut tx, subject, Ground::Appeal, now).await?;
        let update = sql("UPDATE cases SET note = COALESCE($2, note) WHERE subject = $1");
        update.bind(subject.uuid()).bind(note).run(&mut tx).await?;
        tx.commit().await.map(|()| Appeal::Waiting)
    }

    /// How many cases are open, leaving out those of banned players and of `except`, and the queue's head in order. Of a
    /// long queue, that holds what people have asked for and the records, then the highest scores.
    pub async fn queue(&self, except: Option<&Player>, today: Date) -> Result<(u64, Vec<QueueEntry>)> {
        let (mut tx, except) = (self.snapshot().await?, except.map(|player| player.serial).unwrap_or_default());
        let count = sql("SELECT COUNT(*) FROM cases c JOIN players p ON p.serial = c.player
                         WHERE is_open = 1 AND banned = 0 AND c.player <> $1");
        let total = count.bind(except).number(&mut tx).await?;
        let head = select_cases!(
            "LEFT JOIN runs r ON r.id = subject LEFT JOIN games g ON g.id = subject
             WHERE is_open = 1 AND banned = 0 AND c.player <> $1
             ORDER BY (reported = 1 OR record = 1 OR appeal IS NOT NULL) DESC, COALESCE(r.score, g.score, 0) DESC, subject
             LIMIT $2"
        );
        let cases: Vec<CaseRow> = head.bind(except).bind(MAX_QUEUE).all(&mut tx).await?;
        let mut standings = standings(&mut tx, &cases, today).await?;
        let (mut entries, mut keys, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for row in cases {
            let Standing { reports, result, places } = standings.remove(&row.subject).unwrap_or_default();
            let division = result.map_or(Division::People, |(_, division)| ranked_among(division));
            for (scope, key) in places {
                keys.push((LeaderboardId::new(scope, division), key));
                owners.push((entries.len(), scope));
            }
            entries.push(QueueEntry { case: row.into(), reports: reports as u64, result, rank: None });
        }
        for ((index, scope), rank) in owners.into_iter().zip(spans::ranks(&mut tx, &keys).await?) {
            let best = &mut entries[index].rank;
            *best = best.filter(|&(best, _)| best <= rank).or(Some((rank, scope)));
        }
        entries.sort_by_key(QueueEntry::order);
        Ok((total as u64, entries))
    }
}

/// An appeal is as urgent as the rank that it would restore.
fn ranked_among(division: Division) -> Division {
    if division == Division::Bots { Division::Bots } else { Division::People }
}

#[derive(Default)]
struct Standing {
    reports: i64,
    result: Option<(u64, Division)>,
    places: Vec<(Scope, SortKey)>,
}

#[derive(sqlx::FromRow)]
struct ResultRow<T> {
    id: Uuid,
    serial: i64,
    division: Division,
    #[sqlx(flatten)]
    position: PositionRow,
    reports: i64,
    more: T,
}

async fn standings(tx: &mut Conn, cases: &[CaseRow], today: Date) -> Result<HashMap<Uuid, Standing>> {
    let ids = |kind| cases.iter().filter(|row| row.kind == kind).map(|row| row![row.subject]).collect::<Vec<_>>();
    let mut found = HashMap::new();

    let runs = "SELECT id, serial, division, board, score, move_count, day AS more,
                       (SELECT COUNT(*) FROM reports WHERE run = serial) AS reports
                FROM runs WHERE id IN (VALUES ...)";
    for row in values(runs, ids(SubjectKind::Run)).all::<ResultRow<Date>>(tx).await? {
        let outcome = row.position.position().outcome();
        let places = vec![(Scope::Day(row.more), SortKey::of_run(RunSerial(row.serial), &outcome))];
        found.insert(row.id, Standing { reports: row.reports, result: Some((outcome.score, row.division)), places });
    }

    let games = "SELECT id, serial, division, board, score, move_count, splits AS more,
                        (SELECT COUNT(*) FROM game_reports WHERE game = serial) AS reports
                 FROM games WHERE id IN (VALUES ...) AND ends_at IS NULL";
    for row in values(games, ids(SubjectKind::Game)).all::<ResultRow<Splits>>(tx).await? {
        let position = row.position.position();
        // The day on which a game ended has no bearing on the records of all time.
        let game = sealed::ranked(GameSerial(row.serial), row.division, position, &row.more.0, DateTime::UNIX_EPOCH);
        let places = game.keys().map(|(record, key)| (Scope::Record(record, RecordPeriod::ALL_TIME), key)).collect();
        found.insert(row.id, Standing { reports: row.reports, result: Some((position.score, row.division)), places });
    }

    // A game in a race sets no record. What is at stake is its player's place among the ratings.
    let [people, bots] =
        [Division::People, Division::Bots].map(|among| LeaderboardId::new(Scope::Ratings(today), among).0);
    let races = format!(
        "SELECT id, serial, division, board, score, move_count,
                (SELECT place FROM standings s WHERE s.player = g.player AND s.board IN ({people}, {bots})) AS more,
                (SELECT COUNT(*) FROM game_reports WHERE game = serial) AS reports
         FROM games g WHERE id IN (VALUES ...) AND ends_at IS NOT NULL"
    );
    for row in values(AssertSqlSafe(races), ids(SubjectKind::Game)).all::<ResultRow<Option<SortKey>>>(tx).await? {
        let places = Vec::from_iter(row.more.map(|key| (Scope::Ratings(today), key)));
        let result = Some((row.position.position().score, row.division));
        found.insert(row.id, Standing { reports: row.reports, result, places });
    }

    let names = format!(
        "SELECT id, (SELECT COUNT(*) FROM name_reports WHERE named = serial),
                (SELECT place FROM standings WHERE player = serial AND board = {})
         FROM players WHERE id IN (VALUES ...)",
        LeaderboardId::new(Scope::Day(today), Division::People).0
    );
    let names = values(AssertSqlSafe(names), ids(SubjectKind::Name));
    for (id, reports, key) in names.all::<(Uuid, i64, Option<SortKey>)>(tx).await? {
        let places = Vec::from_iter(key.map(|key| (Scope::Day(today), key)));
        found.insert(id, Standing { reports, result: None, places });
    }
    Ok(found)
}
