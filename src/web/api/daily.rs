//! Dates, and the house bots' scores on their tiles.

use std::sync::Arc;

use axum::extract::{FromRef, FromRequestParts, State};
use axum::http::request::Parts;
use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    daily::{Date, Status},
    engine::{RULES, Size},
    house,
    service::{Analysis, Client, Clock, Error, ErrorCode, Result},
    web::{
        WebState,
        extract::{Json, Path},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_date)).routes(routes!(get_house_scores))
}

/// The `{date}` of a route.
#[derive(IntoParams)]
#[into_params(names("date"), parameter_in = Path)]
pub struct DateInPath(
    /// `YYYY-MM-DD`. A GET also takes `today`, the UTC date.
    #[param(value_type = String, example = "2026-01-01")]
    pub Date,
);

impl FromRequestParts<WebState> for DateInPath {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &WebState) -> Result<Self> {
        match Path::<String>::from_request_parts(parts, state).await?.0.as_str() {
            "today" if parts.method.is_safe() => Ok(Self(Clock::from_ref(state).today())),
            "today" => {
                Err(ErrorCode::BadRequest.because("name the date as YYYY-MM-DD: `today` can change during a run"))
            }
            text => Ok(Self(text.parse()?)),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct Day {
    date: Date,
    status: Status,
    opens_at: DateTime<Utc>,
    closes_at: DateTime<Utc>,
    server_time: DateTime<Utc>,
    size: usize,
    seed: String,
    rules: u32,
}

/// A date's seed, and when it takes runs
#[utoipa::path(get, path = "/daily/{date}", tag = "daily", params(DateInPath),
    responses((status = 200, description = "The date", body = Day)))]
async fn get_date(State(clock): State<Clock>, DateInPath(date): DateInPath) -> Json<Day> {
    let now = clock.now();
    Json(Day {
        date,
        status: date.status(now),
        opens_at: date.opens_at(),
        closes_at: date.closes_at(),
        server_time: now,
        size: Size::Four.side(),
        seed: date.seed().to_string(),
        rules: RULES,
    })
}

#[derive(Serialize, ToSchema)]
struct HouseScores {
    date: Date,
    /// The lowest first. Empty on a server that has turned them off.
    scores: Vec<HouseScore>,
}

#[derive(Serialize, ToSchema)]
struct HouseScore {
    #[schema(example = "Rookie")]
    name: &'static str,
    score: u64,
    max_tile: u64,
}

/// The house bots' scores on a date's tiles
///
/// Six marks to pass, from random moves to the strongest solver. They are on no leaderboard, and their moves are never
/// given. Before the date opens the answer is `date_upcoming`.
#[utoipa::path(get, path = "/daily/{date}/house", tag = "daily", params(DateInPath),
    responses((status = 200, description = "The scores", body = HouseScores)))]
async fn get_house_scores(
    State(analysis): State<Arc<Analysis>>,
    client: Client,
    DateInPath(date): DateInPath,
) -> Result<Json<HouseScores>> {
    let scores = analysis.house_scores(&client, date).await?;
    let score = |&house::HouseScore { name, score, max_tile }| HouseScore { name, score, max_tile };
    Ok(Json(HouseScores { date, scores: scores.iter().map(score).collect() }))
}
