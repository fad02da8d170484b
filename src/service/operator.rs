//! The operator's tasks. Running servers learn of them by polling the database's version.

use serde::Serialize;
use uuid::Uuid;

use super::{App, ErrorCode, Profile, Result};
use crate::{
    ranking::{Division, Reason},
    store::{Player, Report, Run},
};

/// A report, beside what helps to judge it.
#[derive(Serialize)]
pub struct ReportedRun {
    #[serde(flatten)]
    report: Report,
    accuracy: f64,
    foresight: Option<f64>,
    run: Run,
}

impl App {
    /// By id or by name, banned or not.
    pub async fn any_player(&self, id_or_name: &str) -> Result<Player> {
        let found = match (id_or_name.parse(), id_or_name.parse()) {
            (Ok(id), _) => self.store.player(id).await?,
            (_, Ok(name)) => self.store.player_named(&name).await?,
            _ => None,
        };
        found.ok_or_else(|| ErrorCode::NotFound.because(format!("no player has the id or name {id_or_name:?}")))
    }

    /// Hidden or not.
    pub async fn any_run(&self, id: Uuid) -> Result<Run> {
        self.store.run(id).await?.ok_or_else(|| ErrorCode::NotFound.because(format!("there is no run {id}")))
    }

    pub async fn set_banned(&self, player: Player, banned: bool) -> Result<Profile> {
        self.store.set_banned(&player, banned).await?;
        self.profile(&Player { banned, ..player }).await
    }

    pub async fn set_hidden(&self, run: Uuid, hidden: bool) -> Result<Run> {
        self.store.set_hidden(&self.any_run(run).await?, hidden).await?;
        self.any_run(run).await
    }

    /// Moves a person's run between `people` and `freestyle`.
    pub async fn set_division(&self, id: Uuid, division: Division) -> Result<Run> {
        let run = self.any_run(id).await?;
        if run.division == division {
            return Ok(run);
        }
        if run.division == Division::Bots || division == Division::Bots {
            return Err(ErrorCode::BadRequest.because("`bots` holds every run of a registered bot, and no other"));
        }
        let reasons: &[Reason] = if division == Division::Freestyle { &[Reason::Operator] } else { &[] };
        self.store.set_division(&run, division, reasons).await?;
        self.any_run(id).await
    }

    /// Newest first. A run that nobody has reviewed yet is reviewed now, and the review is kept.
    pub async fn latest_reports(&self, limit: u32) -> Result<Vec<ReportedRun>> {
        let mut reported = Vec::new();
        for report in self.store.reports(limit).await? {
            let run = self.any_run(report.run_id).await?;
            let (accuracy, foresight) = (self.run_accuracy(&run).await?, run.screening.map(|(_, evidence)| evidence));
            reported.push(ReportedRun { report, accuracy, foresight, run });
        }
        Ok(reported)
    }
}
