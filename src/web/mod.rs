//! HTTP: the JSON API, the pages, and what stands around both. This is the only module with axum or askama.

mod api;
mod assets;
mod auth;
mod cookies;
mod extract;
mod limits;
mod listen;
mod middleware;
mod origin;
mod pages;
mod problem;
mod qr;
mod socket;
mod state;
mod strip;
pub mod wire;

use std::{any::Any, sync::Arc};

use axum::{
    Router,
    extract::State,
    middleware::{from_extractor, from_fn_with_state},
    response::{IntoResponse, Response},
    routing::get,
};
use metrics_exporter_prometheus::PrometheusHandle;
use tower::ServiceBuilder;
use tower_http::{catch_panic::CatchPanicLayer, compression::CompressionLayer};

pub use limits::Limits;
pub use listen::accept;
pub use state::{Site, WebState};

use crate::service::{Error, Result, Upkeep};

pub fn router(state: WebState, limits: Arc<Limits>) -> Router {
    let layers = ServiceBuilder::new()
        .map_request(middleware::simplify_accept_encoding)
        .layer(CompressionLayer::new())
        .layer(from_fn_with_state(limits, middleware::wrap))
        .layer(CatchPanicLayer::custom(panicked));
    let counted = pages::router().merge(qr::router()).fallback(async || pages::not_found());
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(ready))
        .merge(api::router())
        .merge(counted.layer(from_extractor::<limits::Counted>()))
        .merge(assets::router())
        .layer(layers)
        .with_state(state)
}

/// For the address that only the operator can reach.
pub fn metrics_router(metrics: PrometheusHandle) -> Router {
    let headers = [("content-type", "text/plain; version=0.0.4; charset=utf-8")];
    Router::new().route("/metrics", get(async move || (headers, metrics.render())))
}

async fn ready(State(upkeep): State<Arc<Upkeep>>) -> Result<&'static str> {
    upkeep.check_ready().await.map(|()| "ok\n")
}

fn panicked(panic: Box<dyn Any + Send>) -> Response {
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::internal(format!("a handler panicked: {}", message.unwrap_or_default())).into_response()
}
