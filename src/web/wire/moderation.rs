//! Cases, actions, and what a player is told of them.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Game, PlayerRef, Run};
use crate::{
    moderation::{self, ActionKind, Appeal, Ground, Role, SubjectId, SubjectKind},
    ranking::{self, Division},
    service::{self, Moderated},
};

/// A run, a sealed game, or a player's name.
#[derive(Serialize, ToSchema)]
pub struct Subject {
    kind: SubjectKind,
    /// The run's, the game's or the player's.
    id: Uuid,
}

impl From<SubjectId> for Subject {
    fn from(subject: SubjectId) -> Self {
        Self { kind: subject.kind(), id: subject.uuid() }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Case {
    subject: Subject,
    player: PlayerRef,
    open: bool,
    grounds: Vec<Ground>,
    appeal: Option<Appeal>,
    /// What the player wrote with their latest appeal.
    note: String,
    opened_at: DateTime<Utc>,
}

impl From<moderation::Case> for Case {
    fn from(moderation::Case { subject, player, is_open, grounds, appeal, note, opened_at }: moderation::Case) -> Self {
        Self { subject: subject.into(), player: player.into(), open: is_open, grounds, appeal, note, opened_at }
    }
}

#[derive(Serialize, ToSchema)]
struct QueueEntry {
    #[serde(flatten)]
    case: Case,
    report_count: u64,
    /// Null for a name, as is `division`.
    score: Option<u64>,
    division: Option<Division>,
    /// The best rank that a run or game has, or would have among people. For a name, its player's rank today; for
    /// a game in a race, their rank by rating.
    rank: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub struct Queue {
    total: u64,
    offset: u64,
    cases: Vec<QueueEntry>,
}

impl Queue {
    pub fn new((total, entries): (u64, Vec<moderation::QueueEntry>), offset: u64) -> Self {
        let entry = |moderation::QueueEntry { case, reports, result, rank }| {
            let ((score, division), rank) = (Option::unzip(result), Option::unzip(rank).0);
            QueueEntry { case: Case::from(case), report_count: reports, score, division, rank }
        };
        Self { total, offset, cases: entries.into_iter().map(entry).collect() }
    }
}

#[derive(Serialize, ToSchema)]
struct Complaint {
    reporter: PlayerRef,
    reason: String,
    /// The name that was reported, if one was.
    name: Option<String>,
    reported_at: DateTime<Utc>,
}

/// Some consecutive moves of a run or game.
#[derive(Serialize, ToSchema)]
struct ScreenedStretch {
    /// The moves before these.
    from: u32,
    moves: u32,
    /// The percentage that were those of the followed solver or, if there is none, of the review's.
    agreement: f32,
    accuracy: f32,
    /// Of a run, up to the end of these moves.
    foresight: Option<f32>,
}

/// The solver that screening found the moves to follow, if only doubtfully.
#[derive(Serialize, ToSchema)]
struct Followed {
    solver: &'static str,
    /// Null for a solver that adapts its depth.
    depth: Option<u8>,
}

/// All that bears on one run, game or name.
#[derive(Serialize, ToSchema)]
pub struct CaseFile {
    subject: Subject,
    player: PlayerRef,
    banned: bool,
    /// Null if none has ever been opened.
    case: Option<Case>,
    approved: bool,
    /// While its date is open, it has its moves only if it has a case.
    run: Option<Run>,
    /// An open game has its moves here too, but not its seed.
    game: Option<Game>,
    /// For each move of the game, the milliseconds since the move before.
    times: Option<Vec<u32>>,
    followed: Option<Followed>,
    /// The evidence over the run or game, in order. Empty until the accuracy is worked out.
    course: Vec<ScreenedStretch>,
    /// The latest, newest first.
    reports: Vec<Complaint>,
    /// The latest about the player, newest first.
    actions: Vec<Action>,
}

impl CaseFile {
    pub fn new(file: service::CaseFile, now: DateTime<Utc>) -> Self {
        let (subject, screening) = (file.subject.id().into(), file.subject.screening());
        let engine = screening.and_then(|screening| screening.engine);
        let followed = engine.and_then(|engine| Some(Followed { solver: engine.solver?.name(), depth: engine.depth }));
        let stretch = |&ranking::Stretch { from, moves, agreement, accuracy, foresight }| ScreenedStretch {
            from,
            moves,
            agreement,
            accuracy,
            foresight,
        };
        let course = screening.iter().flat_map(|screening| &screening.course).map(stretch).collect();
        let (run, game) = match file.subject {
            Moderated::Run(run) => (Some(Run::new(run, file.run_moves.as_ref())), None),
            Moderated::Game(game) => (None, Some(Game::new(&game, file.game_moves.as_deref(), now))),
            Moderated::Name(_) => (None, None),
        };
        let report = |report: moderation::Complaint| Complaint {
            reporter: report.reporter.into(),
            reason: report.reason,
            name: report.name,
            reported_at: report.reported_at,
        };
        Self {
            subject,
            player: PlayerRef { id: file.player.id.0, name: file.player.name },
            banned: file.player.banned,
            case: file.case.map(Case::from),
            approved: file.approved,
            run,
            game,
            times: file.game_moves.map(|moves| moves.iter().map(|dealt| dealt.pause).collect()),
            followed,
            course,
            reports: file.reports.into_iter().map(report).collect(),
            actions: file.actions.into_iter().map(Action::from).collect(),
        }
    }
}

/// An action as its player sees it, without the moderator's name.
#[derive(Serialize, ToSchema)]
pub struct Notice {
    id: Uuid,
    action: ActionKind,
    subject: Subject,
    by: Role,
    /// Empty if the operator gave none, and from screening.
    reason: String,
    /// For a rename, as is `name`.
    former_name: Option<String>,
    name: Option<String>,
    /// For a refund, as is `rating`.
    former_rating: Option<i32>,
    rating: Option<i32>,
    answered_appeal: bool,
    /// It takes back an earlier action of this kind, which is then `undone`.
    undoing: bool,
    undone: bool,
    /// The player has been sent it, and has yet to read it.
    unread: bool,
    at: DateTime<Utc>,
}

impl From<moderation::Action> for Notice {
    fn from(action: moderation::Action) -> Self {
        let (former_name, name) = action.names.map(|[former, name]| (former, name)).unzip();
        let (former_rating, rating) = action.ratings.map(|[former, rating]| (former, rating)).unzip();
        Self {
            id: action.id.0,
            action: action.kind,
            subject: action.subject.into(),
            by: action.role,
            reason: action.reason,
            former_name,
            name,
            former_rating,
            rating,
            answered_appeal: action.answered_appeal,
            undoing: action.undoing,
            undone: action.undone,
            unread: action.unread,
            at: action.at,
        }
    }
}

/// An entry of the log.
#[derive(Serialize, ToSchema)]
pub struct Action {
    #[serde(flatten)]
    notice: Notice,
    /// Whom it concerns.
    player: PlayerRef,
    /// Null unless a moderator took it who still has an account.
    moderator: Option<PlayerRef>,
}

impl From<moderation::Action> for Action {
    fn from(action: moderation::Action) -> Self {
        let (player, moderator) = (action.player.clone().into(), action.moderator.clone().map(PlayerRef::from));
        Self { notice: action.into(), player, moderator }
    }
}

#[derive(Serialize, ToSchema)]
pub struct ActionLog {
    total: u64,
    offset: u64,
    actions: Vec<Action>,
}

impl ActionLog {
    pub fn new((total, actions): (u64, Vec<moderation::Action>), offset: u64) -> Self {
        Self { total, offset, actions: actions.into_iter().map(Action::from).collect() }
    }
}

#[derive(Serialize, ToSchema)]
struct NameReport {
    player_id: Uuid,
    name: String,
    reason: String,
    reported_at: DateTime<Utc>,
}

/// A player's part in moderation.
#[derive(Serialize, ToSchema)]
pub struct ExportedModeration {
    moderator: bool,
    /// Those that the player made.
    name_reports: Vec<NameReport>,
    /// About the player's runs, games and name, as are `actions`.
    cases: Vec<Case>,
    actions: Vec<Notice>,
    /// As a moderator.
    actions_taken: Vec<Notice>,
}

impl From<service::ModerationData> for ExportedModeration {
    fn from(data: service::ModerationData) -> Self {
        let report = |report: moderation::NameReport| NameReport {
            player_id: report.player.0,
            name: report.name,
            reason: report.reason,
            reported_at: report.reported_at,
        };
        Self {
            moderator: data.is_moderator,
            name_reports: data.name_reports.into_iter().map(report).collect(),
            cases: data.cases.into_iter().map(Case::from).collect(),
            actions: data.actions.into_iter().map(Notice::from).collect(),
            actions_taken: data.actions_taken.into_iter().map(Notice::from).collect(),
        }
    }
}
