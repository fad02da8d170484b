//! Who may see what of a stored run, and reporting one.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{App, ErrorCode, Result, boards::page_limit};
use crate::{
    daily::Status,
    store::{Player, Run, RunOrder},
};

const MOST_REASON_CHARACTERS: usize = 500;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RunList {
    pub total: u64,
    pub offset: u64,
    pub runs: Vec<Run>,
}

impl App {
    /// The run without its moves. A hidden one is found only by its owner.
    pub async fn run(&self, id: Uuid, viewer: Option<&Player>) -> Result<Run> {
        let found = self.store.run(id).await?.filter(|run| !run.hidden || owns(viewer, run));
        found.ok_or_else(|| ErrorCode::NotFound.because(format!("there is no run {id}")))
    }

    /// The run, with its moves if the viewer may see them: they give away the day's tiles.
    pub async fn run_with_moves(&self, id: Uuid, viewer: Option<&Player>) -> Result<Run> {
        let run = self.run(id, viewer).await?;
        if owns(viewer, &run) || run.date.status(self.now()) == Status::Closed {
            return self.with_moves(run).await;
        }
        Ok(run)
    }

    pub(super) async fn with_moves(&self, run: Run) -> Result<Run> {
        let moves = self.store.moves_of(&run).await?.iter().map(|direction| direction.letter()).collect();
        Ok(Run { moves: Some(moves), ..run })
    }

    pub async fn runs_of(
        &self,
        player: &Player,
        viewer: Option<&Player>,
        order: RunOrder,
        offset: u64,
        limit: Option<u32>,
    ) -> Result<RunList> {
        let own = viewer.is_some_and(|viewer| viewer.id == player.id);
        let (total, runs) = self.store.runs_of(player, own, order, offset, page_limit(limit)?).await?;
        Ok(RunList { total, offset, runs })
    }

    pub async fn report(&self, reporter: &Player, run: Uuid, reason: &str) -> Result<()> {
        let reason = reason.trim();
        if !(1..=MOST_REASON_CHARACTERS).contains(&reason.chars().count()) {
            return Err(ErrorCode::BadRequest.because(format!("a reason has 1 to {MOST_REASON_CHARACTERS} characters")));
        }
        if let Some(control) = reason.chars().find(|&c| c.is_control() && !matches!(c, '\n' | '\r' | '\t')) {
            let detail = format!("a reason cannot hold the control character U+{:04X}", u32::from(control));
            return Err(ErrorCode::BadRequest.because(detail));
        }
        let run = self.run(run, Some(reporter)).await?;
        Ok(self.store.report(&run, reporter, reason, self.now()).await?)
    }
}

pub(super) fn owns(viewer: Option<&Player>, run: &Run) -> bool {
    viewer.is_some_and(|viewer| viewer.id == run.player.id)
}
