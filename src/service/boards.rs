//! Reading leaderboards.

use std::sync::Arc;

use futures_util::{Stream, stream};
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use super::{App, ErrorCode, Result, Snapshot};
use crate::{
    daily::Date,
    ranking::{Division, Place, Scope},
    store::{DayStats, Entry, MOST_MEMBERS, Rank, Selection, Start},
};

const DEFAULT_LIMIT: u32 = 50;
const MOST_LIMIT: u32 = 100;
/// Rows of a download read at once. A whole league fits.
const DOWNLOAD_STEP: u32 = 2 * MOST_MEMBERS;

#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct BoardQuery {
    /// Rows wanted.
    #[param(default = 50, minimum = 1, maximum = 100)]
    pub limit: Option<u32>,
    /// Rows to skip.
    pub offset: Option<u64>,
    /// In place of `offset`: the id of a player to put in the middle of the page.
    pub around: Option<Uuid>,
    /// `people` unless given.
    pub division: Option<Division>,
    /// A league's code, to rank only its members.
    pub league: Option<String>,
}

pub(super) fn page_limit(limit: Option<u32>) -> Result<u32> {
    match limit.unwrap_or(DEFAULT_LIMIT) {
        limit @ 1..=MOST_LIMIT => Ok(limit),
        limit => Err(ErrorCode::BadRequest.because(format!("limit is from 1 to {MOST_LIMIT}, not {limit}"))),
    }
}

impl App {
    /// A week, a month, `all-time` or `streaks`.
    pub fn period_scope(&self, text: &str) -> Result<Scope> {
        Ok(if text == "streaks" { Scope::Streaks(self.today()) } else { Scope::Period(text.parse()?) })
    }

    pub async fn leaderboard(&self, scope: Scope, query: &BoardQuery) -> Result<Arc<Snapshot>> {
        let selection = self.selection(scope, query).await?;
        let found = if selection.league.is_none() && selection.start == Start::Offset(0) {
            self.snapshots.first_page(&self.store, &selection).await?
        } else {
            Box::pin(self.store.page(&selection)).await?.map(Snapshot::of)
        };
        found.ok_or_else(|| ErrorCode::NotFound.because("the player in `around` is not on this leaderboard"))
    }

    /// A whole board in steps, with no transaction open between them. A player who moves up meanwhile can be missed.
    pub async fn whole_leaderboard(
        &self,
        scope: Scope,
        query: &BoardQuery,
    ) -> Result<impl Stream<Item = Result<Vec<Entry>>> + use<>> {
        let selection =
            Selection { start: Start::Offset(0), limit: DOWNLOAD_STEP, ..self.selection(scope, query).await? };
        let first = self.store.page(&selection).await?.map(|page| page.entries).unwrap_or_default();
        let source = Arc::new((self.store.clone(), selection));
        Ok(stream::try_unfold(Some(first), move |entries| {
            let source = source.clone();
            async move {
                let (Some(entries), (store, selection)) = (entries, &*source) else { return Ok(None) };
                let next = match entries.get(DOWNLOAD_STEP as usize - 1) {
                    Some(last) => Some(store.entries_after(selection, last).await?),
                    None => None,
                };
                Ok(Some((entries, next)))
            }
        }))
    }

    async fn selection(&self, scope: Scope, query: &BoardQuery) -> Result<Selection> {
        let start = match (query.offset, query.around) {
            (Some(_), Some(_)) => return Err(ErrorCode::BadRequest.because("give offset or around, not both")),
            (offset, around) => around.map_or(Start::Offset(offset.unwrap_or(0)), Start::Around),
        };
        let limit = page_limit(query.limit)?;
        let league = match &query.league {
            Some(code) => Some(Box::pin(self.league(code)).await?),
            None => None,
        };
        Ok(Selection { scope, division: query.division.unwrap_or_default(), league, start, limit })
    }

    /// The rank that a run with this result would get if it came in now.
    pub async fn rank_for(&self, date: Date, division: Division, score: u64, moves: u32) -> Result<Rank> {
        Ok(self.store.rank_at(Place::of_newcomer(score, moves), date, division).await?)
    }

    pub async fn day_stats(&self, date: Date, division: Division) -> Result<DayStats> {
        Ok(self.store.day_stats(date, division).await?)
    }
}
