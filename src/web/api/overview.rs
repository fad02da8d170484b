//! What the front page shows of a day.

use std::sync::Arc;

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Routes, daily::DateInPath};
use crate::{
    daily::Date,
    player::Player,
    ranking::{Division, LeaderboardPage, Scope},
    service::{Accounts, ErrorCode, LeaderboardQuery, Leaderboards, Live, Result},
    web::{auth::Caller, extract::Json, wire::PlayerRef},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_overview))
}

#[derive(Serialize, ToSchema)]
struct Overview {
    /// Players ranked in `people` on that date.
    total: u64,
    /// The first of them.
    leader: Option<DayPlace>,
    /// The caller's place on that date, in whichever division they have one.
    own: Option<DayPlace>,
    /// The caller's current streak, in days.
    streak: u64,
    /// People in a sealed game or a race now, counted at most every 10 seconds. Other games are played on the device.
    playing: u64,
}

#[derive(Serialize, ToSchema)]
struct DayPlace {
    player: PlayerRef,
    division: Division,
    rank: u64,
    /// Players in that division.
    total: u64,
    score: u64,
}

impl DayPlace {
    fn first_on(page: &LeaderboardPage, division: Division) -> Option<Self> {
        let entry = page.entries.first()?;
        let player = entry.player.clone().into();
        Some(Self { player, division, rank: entry.rank, total: page.total, score: entry.key.score })
    }
}

/// A day at a glance: its leader, the caller's place, and how many are playing
#[utoipa::path(get, path = "/daily/{date}/overview", tag = "daily", params(DateInPath), security((), ("token" = [])),
    responses((status = 200, description = "The figures", body = Overview)))]
async fn get_overview(
    State(leaderboards): State<Arc<Leaderboards>>,
    State(accounts): State<Arc<Accounts>>,
    State(live): State<Arc<Live>>,
    caller: Option<Caller>,
    DateInPath(date): DateInPath,
) -> Result<Json<Overview>> {
    let top = leaderboards.page(Scope::Day(date), &LeaderboardQuery { limit: Some(1), ..Default::default() }).await?;
    let (own, streak) = match caller {
        Some(Caller { player, .. }) => {
            (place_of(&leaderboards, &player, date).await?, accounts.profile(player).await?.streak.current.into())
        }
        None => (None, 0),
    };
    let leader = DayPlace::first_on(&top.page, Division::People);
    Ok(Json(Overview { total: top.page.total, leader, own, streak, playing: live.count_playing().await? }))
}

async fn place_of(leaderboards: &Leaderboards, player: &Player, date: Date) -> Result<Option<DayPlace>> {
    for division in [if player.bot { Division::Bots } else { Division::People }, Division::Freestyle] {
        let query = LeaderboardQuery {
            limit: Some(1),
            around: Some(player.id),
            division: Some(division),
            ..Default::default()
        };
        match leaderboards.page(Scope::Day(date), &query).await {
            Err(error) if error.code == ErrorCode::NotFound => {}
            found => return Ok(DayPlace::first_on(&found?.page, division)),
        }
    }
    Ok(None)
}
