//! Who is calling: a bearer token, or the cookie that holds one.

use axum::{
    extract::{FromRequestParts, OptionalFromRequestParts},
    http::{HeaderMap, HeaderName, Method, header, request::Parts},
};
use axum_extra::extract::CookieJar;

use super::limits::{Allowance, Meter};
use crate::{
    player::Token,
    service::{App, Error, ErrorCode, Result},
    store::Player,
};

const COOKIE: &str = "daily2048_token";
/// The longest that browsers allow. Each submitted run starts it again.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

/// The signed-in player. As `Option<Caller>`, a visitor or a stale cookie is `None`.
///
/// Writes are charged to the player, and refused if the player is banned or another site sent the cookie.
pub struct Caller {
    pub player: Player,
    pub token: Token,
    pub by_cookie: bool,
}

/// The player who is looking, if any.
pub fn viewer(caller: &Option<Caller>) -> Option<&Player> {
    caller.as_ref().map(|caller| &caller.player)
}

pub fn unknown_token() -> Error {
    ErrorCode::Unauthorized.because("that token is not known; it may have been mistyped or revoked")
}

impl FromRequestParts<App> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = <Self as OptionalFromRequestParts<App>>::from_request_parts(parts, app).await?;
        caller.ok_or_else(|| {
            ErrorCode::Unauthorized.because("this needs a player: sign in, or send Authorization: Bearer TOKEN")
        })
    }
}

impl OptionalFromRequestParts<App> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Option<Self>> {
        let bearer = bearer_token(&parts.headers);
        let by_cookie = bearer.is_none();
        let cookie = || CookieJar::from_headers(&parts.headers).get(COOKIE).map(|cookie| Token::read(cookie.value()));
        let Some(token) = bearer.or_else(cookie) else { return Ok(None) };
        let Some(player) = app.player_with(&token).await? else {
            return if by_cookie { Ok(None) } else { Err(unknown_token()) };
        };
        if !parts.method.is_safe() {
            if by_cookie {
                require_same_origin(&parts.headers, app)?;
            }
            // A banned player may still leave leagues, sign devices out and delete everything.
            if player.banned && parts.method != Method::DELETE {
                return Err(ErrorCode::Forbidden.because("the operator of this server has banned this player"));
            }
            Meter::from_request_parts(parts, app).await?.charge(Allowance::Writes(player.serial), 1)?;
        }
        Ok(Some(Self { player, token, by_cookie }))
    }
}

/// Other schemes are passed over: they are meant for a proxy in front.
fn bearer_token(headers: &HeaderMap) -> Option<Token> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Token::read(token))
}

/// Refuses what a browser sends on behalf of another site. A program that names no origin passes.
pub fn require_same_origin(headers: &HeaderMap, app: &App) -> Result<()> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let same = match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        // Sockets, and pages on plain HTTP, come with an origin alone.
        (None, Some(origin)) => {
            let is_host =
                origin.split_once("://").zip(text("host")).is_some_and(|((_, a), b)| a.eq_ignore_ascii_case(b));
            is_host || app.config.public_url.as_deref() == Some(origin)
        }
        (None, None) => true,
    };
    same.then_some(()).ok_or_else(|| ErrorCode::Forbidden.because("another site cannot act for a signed-in player"))
}

/// The header that sets the cookie or, with no token, removes it.
pub fn set_cookie(app: &App, token: Option<&Token>) -> [(HeaderName, String); 1] {
    let (value, seconds) = token.map_or(("", 0), |token| (token.reveal(), COOKIE_SECONDS));
    let https = app.config.public_url.as_ref().is_some_and(|url| url.starts_with("https:"));
    let secure = if https { "; Secure" } else { "" };
    [(header::SET_COOKIE, format!("{COOKIE}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))]
}
