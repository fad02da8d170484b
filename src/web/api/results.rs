//! The results of rounds, as JSON and as CSV.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Routes, csv};
use crate::{
    ids::{PlayerId, ResultId},
    race::{KeptPlace, Round, Total, points},
    service::{Accounts, Client, Length, Paging, Result, Results},
    web::{
        auth::{Caller, viewer},
        extract::{Json, Path, Query, switch},
        wire::{OwnResult, RaceResult, ResultGame},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_result))
        .routes(routes!(get_result_game))
        .routes(routes!(download_result))
        .routes(routes!(download_table))
        .routes(routes!(get_player_results))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ResultQuery {
    /// No `games`. A tournament's `table` and `standings` keep only the leaders, and the caller with their neighbours.
    #[param(value_type = Option<bool>)]
    brief: Option<String>,
}

/// The result of one round of a room
///
/// It outlives the room. The room's `finished` message has its id.
#[utoipa::path(get, path = "/results/{id}", tag = "races", params(("id" = Uuid, Path), ResultQuery),
    security((), ("token" = [])), responses((status = 200, description = "The result", body = RaceResult)))]
async fn get_result(
    State(results): State<Arc<Results>>,
    caller: Option<Caller>,
    client: Client,
    Path(id): Path<ResultId>,
    Query(query): Query<ResultQuery>,
) -> Result<Json<RaceResult>> {
    if switch("brief", query.brief.as_deref())? == Some(true) {
        return Ok(Json(RaceResult::brief(results.shared(id, viewer(&caller), &client).await?, viewer(&caller))));
    }
    let (result, plays) = results.charted(id, viewer(&caller), &client).await?;
    Ok(Json(RaceResult::new(&result, &plays)))
}

/// The moves and scores of one place in a result
#[utoipa::path(get, path = "/results/{id}/games/{rank}", tag = "races", security((), ("token" = [])),
    params(("id" = Uuid, Path), ("rank" = u32, Path, minimum = 1, example = 1)),
    responses((status = 200, description = "The game", body = ResultGame)))]
async fn get_result_game(
    State(results): State<Arc<Results>>,
    caller: Option<Caller>,
    client: Client,
    Path((id, rank)): Path<(ResultId, u32)>,
) -> Result<Json<ResultGame>> {
    let (result, place) = results.place(id, rank, viewer(&caller)).await?;
    let play = results.play(&result.round, &place, &client).await?;
    Ok(Json(ResultGame::new(&result.round, &place, Some(&play))))
}

/// A round's result as CSV
#[utoipa::path(get, path = "/results/{id}/csv", tag = "races", params(("id" = Uuid, Path)), security((), ("token" = [])),
    responses((status = 200, description = "UTF-8 with a BOM", content_type = "text/csv", body = String)))]
async fn download_result(
    State(results): State<Arc<Results>>,
    caller: Option<Caller>,
    Path(id): Path<ResultId>,
) -> Result<Response> {
    let result = results.result(id, viewer(&caller)).await?;
    let columns =
        "rank,name,score,max_tile,move_count,points,walked_out,bot,rating_before,rating_after,game_id,player_id";
    let record = |place: &KeptPlace| {
        let (player, outcome) = (place.racer.named(), place.position.outcome());
        let ratings = place.rating.as_ref().map(|change| [change.before.round(), change.after.round()]);
        vec![
            place.rank.to_string(),
            csv::as_text(&player.name),
            outcome.score.to_string(),
            outcome.max_tile.to_string(),
            outcome.move_count.to_string(),
            cell(result.round.settings.is_tournament().then(|| points(place.points))),
            place.walked_out.to_string(),
            place.racer.is_bot().to_string(),
            cell(ratings.map(|[before, _]| before)),
            cell(ratings.map(|[_, after]| after)),
            cell(place.game),
            player.id.to_string(),
        ]
    };
    csv::file(&file_name(&result.round, "round"), columns, result.places.iter().map(record))
}

/// A tournament's table after a round, as CSV
///
/// It has a column for each round so far, which is empty for someone who had no game in it.
#[utoipa::path(get, path = "/results/{id}/table/csv", tag = "races", params(("id" = Uuid, Path)),
    security((), ("token" = [])),
    responses((status = 200, description = "UTF-8 with a BOM", content_type = "text/csv", body = String)))]
async fn download_table(
    State(results): State<Arc<Results>>,
    caller: Option<Caller>,
    client: Client,
    Path(id): Path<ResultId>,
) -> Result<Response> {
    client.admit(Length::Short)?;
    let result = results.with_table(id, viewer(&caller)).await?;
    let earned = results.points_by_round(&result, viewer(&caller)).await?;
    let rounds: String = (1..=result.round.number).map(|round| format!("round_{round},")).collect();
    let record = |(total, earned): (&Total, Vec<Option<u32>>)| {
        let player = total.racer.named();
        let head = [total.rank.to_string(), csv::as_text(&player.name), points(total.points).to_string()];
        let earned = earned.into_iter().map(|earned| cell(earned.map(points)));
        head.into_iter().chain(earned).chain([total.racer.is_bot().to_string(), player.id.to_string()]).collect()
    };
    let name = file_name(&result.round, "table-after-round");
    csv::file(&name, &format!("rank,name,points,{rounds}bot,player_id"), result.table.iter().zip(earned).map(record))
}

fn file_name(round: &Round, part: &str) -> String {
    format!("{}-{part}-{}", round.started_at.format("%Y-%m-%d-%H%M"), round.number)
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ResultsQuery {
    #[param(default = 50, minimum = 1, maximum = 100)]
    limit: Option<u32>,
    offset: Option<u64>,
}

#[derive(Serialize, ToSchema)]
struct ResultList {
    total: u64,
    offset: u64,
    results: Vec<OwnResult>,
}

/// The results of a player's races, newest first
#[utoipa::path(get, path = "/players/{id}/results", tag = "races", params(("id" = Uuid, Path), ResultsQuery),
    security((), ("token" = [])), responses((status = 200, description = "One page", body = ResultList)))]
async fn get_player_results(
    State(accounts): State<Arc<Accounts>>,
    State(results): State<Arc<Results>>,
    caller: Option<Caller>,
    Path(id): Path<PlayerId>,
    Query(query): Query<ResultsQuery>,
) -> Result<Json<ResultList>> {
    let (viewer, paging) = (viewer(&caller), Paging::new(query.offset, query.limit)?);
    let (total, page) = results.results_of(&accounts.player(id, viewer).await?, viewer, paging).await?;
    Ok(Json(ResultList { total, offset: paging.offset, results: page.iter().map(OwnResult::from).collect() }))
}
