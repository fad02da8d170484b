//! The leaderboard of ratings, beside the viewer's own and the ladder of house bots.

use std::sync::Arc;

use askama::Template;
use axum::{Router, extract::State, response::Response, routing::get};

use super::{
    render_for_viewer,
    standings::{Address, AddressQuery, Source, Standings},
    text,
};
use crate::{
    race::Strength,
    ranking::Membership,
    service::{Accounts, Result},
    web::{
        WebState,
        auth::{Caller, viewer},
        extract::Query,
        wire::Rating,
    },
};

#[derive(Template)]
#[template(path = "ratings.html")]
struct RatingsPage {
    standings: Standings,
    /// The viewer's, as are `leagues`.
    rating: Option<Rating>,
    leagues: Vec<Membership>,
    /// The bot that the viewer would meet if nobody else were waiting.
    next_bot: Strength,
}

pub fn router() -> Router<WebState> {
    Router::new().route("/ratings", get(show))
}

async fn show(
    source: Source,
    State(accounts): State<Arc<Accounts>>,
    caller: Option<Caller>,
    Query(query): Query<AddressQuery>,
) -> Result<Response> {
    let (address, viewer) = (Address::read("ratings", &query, None, source.clock.today())?, viewer(&caller));
    let (rating, leagues) = match viewer {
        Some(player) => (accounts.profile(player.clone()).await?.rating, source.leaderboards.leagues_of(player).await?),
        None => (None, Vec::new()),
    };
    let standings = Standings::load(&source, address, viewer).await?;
    let next_bot = Strength::nearest(rating.unwrap_or_default().value);
    Ok(render_for_viewer(&RatingsPage { standings, rating: rating.map(Rating::from), leagues, next_bot }))
}
