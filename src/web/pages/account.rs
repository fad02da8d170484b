//! The visitor's own page. Changes go through the API, from the page's script.

use askama::Template;
use axum::{Router, extract::State, response::Response, routing::get};

use super::{render_for_viewer, text};
use crate::{
    service::{App, Profile, Result},
    store::LeagueSummary,
    web::{auth::Caller, origin::Origin},
};

#[derive(Template)]
#[template(path = "sign-in.html")]
struct SignIn;

#[derive(Template)]
#[template(path = "account.html")]
struct Account {
    profile: Profile,
    leagues: Vec<LeagueSummary>,
    origin: Origin,
}

pub fn router() -> Router<App> {
    Router::new().route("/account", get(show))
}

async fn show(State(app): State<App>, caller: Option<Caller>, origin: Origin) -> Result<Response> {
    let Some(Caller { player, .. }) = caller else { return Ok(render_for_viewer(&SignIn)) };
    let (profile, leagues) = (app.profile(&player).await?, app.leagues_of(&player).await?);
    Ok(render_for_viewer(&Account { profile, leagues, origin }))
}
