//! The caller's own name, tokens, cookie and data.

use std::sync::Arc;

use axum::{
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::{
    player::Token,
    service::{Accounts, Clock, Moderation, Result},
    web::{
        Site,
        auth::{Caller, require_same_origin, unknown_token},
        cookies::SiteCookie,
        extract::Json,
        limits::{Allowance, Meter},
        wire::{Export, Profile, export_json},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_me, rename_me, delete_me))
        .routes(routes!(add_token, revoke_other_tokens))
        .routes(routes!(get_session, sign_in, sign_out))
        .routes(routes!(export_me))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Rename {
    /// 1 to 24 characters in any script.
    pub name: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SignIn {
    /// Case, spaces and hyphens are ignored.
    token: String,
}

#[derive(Serialize, ToSchema)]
struct NewToken {
    /// Shown this once: the server keeps only its hash.
    token: String,
}

/// The caller
#[utoipa::path(get, path = "/me", tag = "account", security(("token" = [])),
    responses((status = 200, description = "The player", body = Profile)))]
async fn get_me(State(accounts): State<Arc<Accounts>>, caller: Caller) -> Result<Json<Profile>> {
    Ok(Json(accounts.profile(caller.player).await?.into()))
}

/// Change name
#[utoipa::path(patch, path = "/me", tag = "account", request_body = Rename, security(("token" = [])),
    responses((status = 200, description = "The player", body = Profile)))]
async fn rename_me(
    State(accounts): State<Arc<Accounts>>,
    caller: Caller,
    Json(change): Json<Rename>,
) -> Result<Json<Profile>> {
    Ok(Json(accounts.profile(accounts.rename(caller.player, &change.name).await?).await?.into()))
}

/// Delete the caller and everything of theirs
#[utoipa::path(delete, path = "/me", tag = "account", security(("token" = [])),
    responses((status = 204, description = "Deleted; those ranked below move up")))]
async fn delete_me(State(accounts): State<Arc<Accounts>>, caller: Caller) -> Result<impl IntoResponse> {
    accounts.delete(&caller.player).await?;
    Ok((StatusCode::NO_CONTENT, caller.cookie.map(|cookie| cookie.set(None)), ()))
}

/// Everything stored about the caller
#[utoipa::path(get, path = "/me/export", tag = "account", security(("token" = [])),
    responses((status = 200, description = "One document, streamed", body = Export)))]
async fn export_me(
    State(accounts): State<Arc<Accounts>>,
    State(clock): State<Clock>,
    caller: Caller,
    meter: Meter,
) -> Result<impl IntoResponse> {
    meter.charge(Allowance::Writes(caller.player.serial), 20)?;
    let file = "attachment; filename=\"daily2048-account.json\"";
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::CONTENT_DISPOSITION, file)];
    let json = export_json(
        accounts.export(&caller.player).await?,
        accounts.export_results(caller.player.clone()),
        accounts.export_games(caller.player.clone()),
        accounts.export_runs(caller.player),
        clock.now(),
    )?;
    Ok((headers, Body::from_stream(json)))
}

/// A further token, for another device or as a recovery code
#[utoipa::path(post, path = "/me/tokens", tag = "account", security(("token" = [])),
    responses((status = 201, description = "The token", body = NewToken)))]
async fn add_token(State(accounts): State<Arc<Accounts>>, caller: Caller) -> Result<(StatusCode, Json<NewToken>)> {
    let token = accounts.add_token(&caller.player).await?;
    Ok((StatusCode::CREATED, Json(NewToken { token: token.reveal().to_owned() })))
}

/// Revoke every token but the one in use
#[utoipa::path(delete, path = "/me/tokens", tag = "account", security(("token" = [])),
    responses((status = 204, description = "Revoked")))]
async fn revoke_other_tokens(State(accounts): State<Arc<Accounts>>, caller: Caller) -> Result<StatusCode> {
    accounts.revoke_other_tokens(&caller.player, &caller.token).await.map(|()| StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct Session {
    /// Null for a visitor.
    #[schema(required)]
    player: Option<Profile>,
    /// The cookie holds a token that has been revoked, or whose player has been deleted.
    revoked: bool,
    /// How many of the player's notices are unread.
    unread_notices: u64,
}

/// Whose cookie this browser holds
///
/// The cookie is renewed.
#[utoipa::path(get, path = "/session", tag = "account", responses((status = 200, description = "The player, if any", body = Session)))]
async fn get_session(
    State(accounts): State<Arc<Accounts>>,
    State(moderation): State<Arc<Moderation>>,
    cookie: SiteCookie,
) -> Result<impl IntoResponse> {
    let (player, unread_notices) = match cookie.player() {
        Some(player) => {
            (Some(accounts.profile(player.clone()).await?.into()), moderation.unread_notices(player).await?)
        }
        None => (None, 0),
    };
    Ok((cookie.renew(), Json(Session { player, revoked: cookie.revoked, unread_notices })))
}

/// Put a token in this browser's cookie
#[utoipa::path(post, path = "/session", tag = "account", request_body = SignIn,
    responses((status = 204, description = "The cookie is set")))]
async fn sign_in(
    State(accounts): State<Arc<Accounts>>,
    State(site): State<Arc<Site>>,
    headers: HeaderMap,
    cookie: SiteCookie,
    Json(body): Json<SignIn>,
) -> Result<impl IntoResponse> {
    require_same_origin(&headers, &site)?;
    let token = Token::read(&body.token);
    accounts.player_with(&token).await?.ok_or_else(unknown_token)?;
    Ok((StatusCode::NO_CONTENT, cookie.set(Some(&token)), ()))
}

/// Remove this browser's cookie
///
/// The token stays valid, since it may be the player's recovery code.
#[utoipa::path(delete, path = "/session", tag = "account", responses((status = 204, description = "The cookie is removed")))]
async fn sign_out(State(site): State<Arc<Site>>, headers: HeaderMap, cookie: SiteCookie) -> Result<impl IntoResponse> {
    require_same_origin(&headers, &site)?;
    Ok((StatusCode::NO_CONTENT, cookie.set(None), ()))
}
