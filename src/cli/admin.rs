//! `daily2048 admin`

use std::{path::PathBuf, sync::Arc, time::SystemTime};

use clap::Subcommand;
use serde::Serialize;
use serde_json::json;
use uuid::Uuid;

use super::{Failure, Result, print, serve::stop_signal};
use crate::{
    ids::ActionId,
    moderation::ActionKind,
    ranking::Division,
    server::DatabaseFlag,
    service::{Accounts, Actor, Analysis, Clock, ErrorCode, Moderated, Moderation, NameRules, Order, Paging, Reported},
    store::{Access, DEADLINE, Store},
    web::wire,
};

#[derive(clap::Args)]
#[command(mut_arg("database", |flag| flag.global(true)))]
pub struct Args {
    #[command(flatten)]
    database: DatabaseFlag,
    /// Why, for the log and for the player
    #[arg(long, global = true, value_name = "TEXT")]
    reason: Option<String>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Take a player off every leaderboard and refuse their writes
    Ban {
        /// The player's id or name
        player: String,
    },
    /// Lift a ban, which ranks the player's runs and games again
    Unban {
        /// The player's id or name
        player: String,
    },
    /// Give a player another name
    Rename {
        /// The player's id or name
        player: String,
        name: String,
    },
    /// Take a run or a sealed game off every leaderboard; the player's next best takes its place
    #[command(visible_alias = "hide-game")]
    HideRun { id: Uuid },
    /// Rank a hidden run or sealed game again
    #[command(visible_alias = "unhide-game")]
    UnhideRun { id: Uuid },
    /// Move a run or a sealed game between people and freestyle
    SetDivision { id: Uuid, division: Division },
    /// Make a player a moderator
    Grant {
        /// The player's id or name
        player: String,
    },
    /// Make a moderator a plain player again
    Revoke {
        /// The player's id or name
        player: String,
    },
    /// List the open cases, the highest ranks first
    Queue(Page),
    /// Close the case of a run, a sealed game or a player's name
    Dismiss { id: Uuid },
    /// Mark a run or a finished sealed game as checked, and close its case
    Approve { id: Uuid },
    /// List who did what, newest first
    Log(Page),
    /// Take back an action of the log
    Undo { id: Uuid },
    /// List players' reports, newest first, beside each run's accuracy
    Reports {
        #[arg(long, default_value_t = 100)]
        limit: u32,
    },
    /// Write the whole database, as of one moment, to a new SQLite file
    Backup { file: PathBuf },
    /// Check every leaderboard against the stored runs and games, and each sealed game against its seed
    Check {
        /// Put right what is wrong
        #[arg(long)]
        repair: bool,
    },
}

#[derive(clap::Args)]
struct Page {
    #[arg(long, default_value_t = 100)]
    limit: u32,
    #[arg(long, default_value_t = 0)]
    offset: u64,
}

pub async fn run(args: Args) -> Result {
    let store = Store::open(&args.database.database, Access::Existing).await.map_err(Failure::other)?;
    let result = perform(&store, args.task, args.reason.as_deref()).await;
    // An interrupted backup's statement runs on, and is not worth waiting for.
    let _ = tokio::time::timeout(DEADLINE, store.close()).await;
    result
}

/// A report, beside what helps to judge it.
#[derive(Serialize)]
#[serde(untagged)]
enum ReportLine {
    Run {
        #[serde(flatten)]
        report: wire::Report,
        accuracy: f64,
        foresight: Option<f64>,
        run: wire::Run,
    },
    Game {
        #[serde(flatten)]
        report: wire::GameReport,
        game: wire::Game,
    },
}

#[derive(Serialize)]
struct PlayerLine {
    #[serde(flatten)]
    profile: wire::Profile,
    moderator: bool,
}

/// To put something in the division that it is in already confirms it there, where screening then leaves it.
fn way_to(division: Division, subject: &Moderated) -> Result<ActionKind> {
    let is_there = subject.standing().is_some_and(|(present, _)| present == division);
    match division {
        Division::People | Division::Bots if is_there && subject.is_whole() => Ok(ActionKind::Approve),
        Division::Bots if is_there => Ok(ActionKind::Dismiss),
        Division::People => Ok(ActionKind::MoveToPeople),
        Division::Freestyle => Ok(ActionKind::MoveToFreestyle),
        Division::Bots => Err(ErrorCode::BadRequest
            .because("`bots` holds every run and game of a registered bot, and no other")
            .into()),
    }
}

async fn perform(store: &Store, task: Task, reason: Option<&str>) -> Result {
    let (clock, operator) = (Clock::new(SystemTime::now), Actor::Operator);
    let moderation = Moderation::new(store.clone(), clock.clone(), Arc::default());
    let accounts = Accounts::new(store.clone(), clock.clone(), Arc::default(), NameRules { word_filter: false });
    // An action that changes nothing is no failure, so that a script can be run again.
    let act = async |id: Uuid, kind, name: Option<&str>| {
        moderation.act(operator, id, Order { kind, reason, name }).await?;
        match moderation.find(operator, id).await? {
            Moderated::Run(run) => print(&wire::Run::new(run, None)),
            Moderated::Game(game) => print(&wire::Game::new(&game, None, clock.now())),
            Moderated::Name(player) => {
                let moderator = store.is_moderator(&player).await?;
                print(&PlayerLine { profile: accounts.profile(player).await?.into(), moderator })
            }
        }
    };
    let id_of = async |player: &str| moderation.find_player(operator, player).await.map(|player| player.id.0);
    match task {
        Task::Ban { player } => act(id_of(&player).await?, ActionKind::Ban, None).await,
        Task::Unban { player } => act(id_of(&player).await?, ActionKind::Unban, None).await,
        Task::Rename { player, name } => act(id_of(&player).await?, ActionKind::Rename, Some(&name)).await,
        Task::Grant { player } => act(id_of(&player).await?, ActionKind::Grant, None).await,
        Task::Revoke { player } => act(id_of(&player).await?, ActionKind::Revoke, None).await,
        Task::HideRun { id } => act(id, ActionKind::Hide, None).await,
        Task::UnhideRun { id } => act(id, ActionKind::Unhide, None).await,
        Task::SetDivision { id, division } => {
            act(id, way_to(division, &moderation.find(operator, id).await?)?, None).await
        }
        Task::Dismiss { id } => act(id, ActionKind::Dismiss, None).await,
        Task::Approve { id } => act(id, ActionKind::Approve, None).await,
        Task::Undo { id } => print(&wire::Action::from(moderation.undo(operator, ActionId(id), reason).await?)),
        Task::Queue(Page { limit, offset }) => {
            print(&wire::Queue::new(moderation.queue(operator, Paging { offset, limit }).await?, offset))
        }
        Task::Log(Page { limit, offset }) => {
            print(&wire::ActionLog::new(moderation.log(operator, Paging { offset, limit }).await?, offset))
        }
        Task::Reports { limit } => {
            let (analysis, mut lines) = (Analysis::new(store.clone(), clock.clone(), false), Vec::new());
            for reported in moderation.latest_reports(operator, limit).await? {
                lines.push(match reported {
                    Reported::Run(report, run) => ReportLine::Run {
                        report: report.into(),
                        accuracy: analysis.run_accuracy(&run).await?,
                        foresight: run.screening.as_ref().and_then(|found| found.foresight),
                        run: wire::Run::new(run, None),
                    },
                    Reported::Game(report, game) => {
                        ReportLine::Game { report: report.into(), game: wire::Game::new(&game, None, clock.now()) }
                    }
                });
            }
            print(&lines)
        }
        Task::Backup { file } => {
            let stop = stop_signal().map_err(Failure::other)?;
            let bytes = tokio::select! {
                written = store.backup(&file) => written.map_err(|cause| cause.to_string()),
                () = stop => Err("it was interrupted".to_owned()),
            };
            let bytes = bytes.map_err(|cause| Failure::Other(format!("no backup was made: {cause}")))?;
            print(&json!({"file": file.to_string_lossy(), "bytes": bytes}))
        }
        Task::Check { repair } => {
            let (audit, (games, wrong_games)) = (store.audit(repair).await?, store.audit_games().await?);
            print(&json!({
                "players": audit.players,
                "boards": audit.leaderboards,
                "games": games,
                "wrong_players": audit.wrong_players,
                "wrong_boards": audit.wrong_leaderboards,
                "wrong_games": wrong_games,
            }))?;
            if wrong_games > 0 {
                return Err(Failure::other("some sealed games are not what their seeds deal; restore a backup"));
            }
            if repair || audit.is_clean() {
                return Ok(());
            }
            Err(Failure::other("the leaderboards differ from the runs; `admin check --repair` puts them right"))
        }
    }
}
