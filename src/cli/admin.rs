//! `daily2048 admin`

use std::{path::PathBuf, sync::Arc};

use chrono::Utc;
use clap::Subcommand;
use serde_json::json;
use uuid::Uuid;

use super::{Failure, Result, print};
use crate::{
    ranking::Division,
    server::DatabaseFlag,
    service::{App, Config},
    store::{Access, Store},
};

#[derive(clap::Args)]
#[command(mut_arg("database", |flag| flag.global(true)))]
pub struct Args {
    #[command(flatten)]
    database: DatabaseFlag,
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
    /// Lift a ban, which ranks the player's runs again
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
    /// Take a run off every leaderboard; the player's next best takes its place
    HideRun { run: Uuid },
    /// Rank a hidden run again
    UnhideRun { run: Uuid },
    /// Move a run between people and freestyle
    SetDivision { run: Uuid, division: Division },
    /// List players' reports, newest first, beside each run's accuracy
    Reports {
        #[arg(long, default_value_t = 100)]
        limit: u32,
    },
    /// Write the whole database, as of one moment, to a new SQLite file
    Backup { file: PathBuf },
    /// Check every leaderboard against the stored runs
    Check {
        /// Put right what is wrong
        #[arg(long)]
        repair: bool,
    },
}

pub async fn run(args: Args) -> Result {
    let store = Store::open(&args.database.database, Access::Existing).await.map_err(Failure::other)?;
    let app = App::new(store.clone(), Arc::new(Utc::now), Config { word_filter: false, ..Config::default() });
    let result = perform(&app, &store, args.task).await;
    app.close().await;
    result
}

async fn perform(app: &App, store: &Store, task: Task) -> Result {
    match task {
        Task::Ban { player } => print(&app.set_banned(app.any_player(&player).await?, true).await?),
        Task::Unban { player } => print(&app.set_banned(app.any_player(&player).await?, false).await?),
        Task::Rename { player, name } => {
            print(&app.profile(&app.rename(&app.any_player(&player).await?, &name).await?).await?)
        }
        Task::HideRun { run } => print(&app.set_hidden(run, true).await?),
        Task::UnhideRun { run } => print(&app.set_hidden(run, false).await?),
        Task::SetDivision { run, division } => print(&app.set_division(run, division).await?),
        Task::Reports { limit } => print(&app.latest_reports(limit).await?),
        Task::Backup { file } => {
            let bytes =
                store.backup(&file).await.map_err(|cause| Failure::Other(format!("no backup was made: {cause}")))?;
            print(&json!({"file": file.to_string_lossy(), "bytes": bytes}))
        }
        Task::Check { repair } => {
            let audit = store.audit(repair).await?;
            print(&audit)?;
            if repair || audit.is_clean() {
                return Ok(());
            }
            Err(Failure::other("the leaderboards differ from the runs; `admin check --repair` puts them right"))
        }
    }
}
