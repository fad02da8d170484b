//! A case: one run, game or name, with all the grounds for looking at it.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    ids::{GameId, PlayerId, RunId},
    player::PlayerRef,
    ranking::{Division, Scope},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubjectId {
    Run(RunId),
    Game(GameId),
    /// A player, and so their name.
    Name(PlayerId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum SubjectKind {
    Run,
    Game,
    Name,
}

impl SubjectId {
    pub fn new(kind: SubjectKind, id: Uuid) -> Self {
        match kind {
            SubjectKind::Run => Self::Run(RunId(id)),
            SubjectKind::Game => Self::Game(GameId(id)),
            SubjectKind::Name => Self::Name(PlayerId(id)),
        }
    }

    pub fn kind(self) -> SubjectKind {
        match self {
            Self::Run(_) => SubjectKind::Run,
            Self::Game(_) => SubjectKind::Game,
            Self::Name(_) => SubjectKind::Name,
        }
    }

    pub fn uuid(self) -> Uuid {
        match self {
            Self::Run(RunId(id)) | Self::Game(GameId(id)) | Self::Name(PlayerId(id)) => id,
        }
    }
}

/// Why a case was opened: its player has appealed, someone has reported it, screening has doubts, or it is a new record
/// among the ten best of all time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    Appeal,
    Report,
    Doubtful,
    Record,
}

/// A player has one appeal against each decision to move or hide a run or game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Appeal {
    Waiting,
    Answered,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub subject: SubjectId,
    pub player: PlayerRef,
    pub is_open: bool,
    pub grounds: Vec<Ground>,
    pub appeal: Option<Appeal>,
    /// What the player wrote with their latest appeal.
    pub note: String,
    pub opened_at: DateTime<Utc>,
}

/// An open case, with what puts it in its place in the queue.
#[derive(Clone, Debug)]
pub struct QueueEntry {
    pub case: Case,
    pub reports: u64,
    /// Of a run or game.
    pub result: Option<(u64, Division)>,
    /// The best rank that a run or game has, or would have if it were ranked among people. For a name, its player's
    /// rank today; for a game in a race, their rank by rating.
    pub rank: Option<(u64, Scope)>,
}

impl QueueEntry {
    /// The highest ranks come first, then what has none, and among equals what has waited longest.
    pub fn order(&self) -> impl Ord + use<> {
        (self.rank.map_or(u64::MAX, |(rank, _)| rank), self.case.opened_at, self.case.subject.uuid())
    }
}

/// A report as it is listed under its subject.
#[derive(Clone, Debug)]
pub struct Complaint {
    pub reporter: PlayerRef,
    pub reason: String,
    /// The name that was reported, which its player may have changed since.
    pub name: Option<String>,
    pub reported_at: DateTime<Utc>,
}

/// A report of a name as it is listed under its reporter.
#[derive(Clone, Debug)]
pub struct NameReport {
    pub player: PlayerId,
    pub name: String,
    pub reason: String,
    pub reported_at: DateTime<Utc>,
}
