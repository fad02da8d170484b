//! The JSON API. Each route is registered once, which gives both the router and the OpenAPI document.

mod account;
mod appeals;
mod csv;
mod daily;
mod document;
mod endgame;
mod games;
mod leaderboards;
mod leagues;
mod moderation;
mod overview;
mod players;
mod puzzles;
mod races;
mod records;
mod replay;
mod results;
mod review;
mod runs;
mod solve;

use axum::{
    Router,
    extract::OriginalUri,
    http::{Method, header},
    middleware::from_extractor,
    routing::any,
};
use tower_http::cors::{Any, CorsLayer};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use super::{WebState, auth::EXPECTED_PLAYER, limits::Counted};
use crate::service::{Error, ErrorCode};

const PREFIX: &str = "/api/v1";

type Routes = OpenApiRouter<WebState>;

fn routes() -> Routes {
    OpenApiRouter::with_openapi(document::Base::openapi())
        .merge(document::routes())
        .merge(daily::routes())
        .merge(overview::routes())
        .merge(replay::routes())
        .merge(runs::routes())
        .merge(solve::routes())
        .merge(endgame::routes())
        .merge(puzzles::routes())
        .merge(review::routes())
        .merge(leaderboards::routes())
        .merge(csv::routes())
        .merge(players::routes())
        .merge(account::routes())
        .merge(leagues::routes())
        .merge(races::routes())
        .merge(results::routes())
        .merge(games::routes())
        .merge(records::routes())
        .merge(appeals::routes())
        .merge(moderation::routes())
}

pub fn router() -> Router<WebState> {
    // No credentials: other origins may read, and write with a token they hold, but never with the cookie.
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE, EXPECTED_PLAYER])
        .expose_headers([header::RETRY_AFTER])
        .max_age(std::time::Duration::from_secs(86_400));
    Router::new()
        .nest(PREFIX, routes().into())
        .merge(document::viewer())
        .method_not_allowed_fallback(wrong_method)
        .route("/api", any(no_route))
        .route("/api/", any(no_route))
        .route("/api/{*rest}", any(no_route))
        // Inside CORS, so that a script on another origin can read the refusal.
        .layer(from_extractor::<Counted>())
        .layer(cors)
}

async fn wrong_method(method: Method) -> Error {
    ErrorCode::MethodNotAllowed
        .because(format!("this route does not take {method}; the Allow header says what it does"))
}

async fn no_route(OriginalUri(uri): OriginalUri) -> Error {
    ErrorCode::NotFound.because(format!("there is no route {}; /api/docs lists them", uri.path()))
}
