//! Bodies, queries and paths, refused with the product's own errors where axum's would be plain text.

mod tagged;

use std::{error::Error as _, marker::PhantomData, sync::Arc, time::Duration};

use axum::{
    body::HttpBody,
    extract::{self, FromRef, FromRequest, FromRequestParts, Request},
    http::{HeaderMap, header, request::Parts},
    response::{IntoResponse, Response},
};
use futures_util::StreamExt;
use serde::{
    Serialize,
    de::{DeserializeOwned, DeserializeSeed},
};

use super::{
    WebState,
    limits::{Allowance, Meter},
};
use crate::service::{Analysis, Client, Error, ErrorCode, Length, Result};

const MAX_BODY_BYTES: usize = 1 << 20;
/// deploy/nginx.conf lets this much through.
const MAX_LARGE_BODY_BYTES: usize = 16 << 20;
/// Reading and parsing this many costs about as much as another request.
const BYTES_COUNTED_AS_A_REQUEST: usize = 16 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Json<T>(pub T);
/// A body that may hold a whole game with its tiles. A long one is parsed by a worker, at the caller's cost.
pub struct LargeJson<T>(pub T);
pub struct Query<T>(pub T);
pub struct Path<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Json<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        parse_body(&receive_json(request, MAX_BODY_BYTES).await?).map(Self)
    }
}

impl<T: DeserializeOwned + Send + 'static> FromRequest<WebState> for LargeJson<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &WebState) -> Result<Self> {
        let (mut parts, body) = request.into_parts();
        let client = Client::from_request_parts(&mut parts, state).await?;
        let body = receive_json(Request::from_parts(parts, body), MAX_LARGE_BODY_BYTES).await?;
        if body.len() <= MAX_BODY_BYTES {
            return parse_body(&body).map(Self);
        }
        Arc::<Analysis>::from_ref(state).compute(&client, Length::Long, move |_| parse_body(&body)).await.map(Self)
    }
}

async fn receive_json(request: Request, max_bytes: usize) -> Result<Vec<u8>> {
    let media_type = request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let media_type = media_type.and_then(|value| value.split(';').next()).unwrap_or_default().trim();
    if !media_type.eq_ignore_ascii_case("application/json") {
        return Err(ErrorCode::UnsupportedMediaType.because("send the body with Content-Type: application/json"));
    }
    let slow = |_| ErrorCode::RequestTimeout.because(format!("the body took over {BODY_TIMEOUT:?} to arrive"));
    tokio::time::timeout(BODY_TIMEOUT, read_body(request, max_bytes)).await.map_err(slow)?
}

fn parse_body<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    parse_object("the body", body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body), PhantomData)
}

async fn read_body(request: Request, max_bytes: usize) -> Result<Vec<u8>> {
    let check = |bytes: u64| match bytes > max_bytes as u64 {
        true => {
            Err(ErrorCode::TooLarge.because(format!("the body of this request has at most {} MiB", max_bytes >> 20)))
        }
        false => Ok(()),
    };
    check(request.body().size_hint().lower())?;
    let (mut parts, stream) = request.into_parts();
    let meter = Meter::from_request_parts(&mut parts, &()).await?;
    let (mut body, mut chunks) = (Vec::new(), stream.into_data_stream());
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|error| ErrorCode::BadRequest.because(format!("the body broke off: {error}")))?;
        check((body.len() + chunk.len()) as u64)?;
        meter.hold_body(body.len() + chunk.len())?;
        body.extend_from_slice(&chunk);
    }
    meter.charge(Allowance::Requests, (body.len() / BYTES_COUNTED_AS_A_REQUEST) as u32)?;
    Ok(body)
}

/// A socket's message, whose `type` names a variant of `T`. Each variant must have braces, and `T` no `serde(tag)`.
pub fn parse_message<T: DeserializeOwned>(text: &str) -> Result<T> {
    let tag = parse_object("the message", text.as_bytes(), PhantomData)?;
    parse_object("the message", text.as_bytes(), tagged::Variant::new(tag))
}

/// `part` is what an error calls the text.
fn parse_object<'a, S: DeserializeSeed<'a>>(part: &str, body: &'a [u8], seed: S) -> Result<S::Value> {
    // serde would also fill a struct from an array, by position.
    if body.trim_ascii_start().first() != Some(&b'{') {
        return Err(ErrorCode::BadRequest.because(format!("{part} must be a JSON object")));
    }
    let (mut reader, mut track) = (serde_json::Deserializer::from_slice(body), serde_path_to_error::Track::new());
    let value = seed.deserialize(serde_path_to_error::Deserializer::new(&mut reader, &mut track));
    let value = value.map_err(|error| match error.is_data() {
        true => Error::unreadable(part, &serde_path_to_error::Error::new(track.path(), error)),
        false => Error::unreadable(&format!("{part} is not JSON"), &error),
    })?;
    reader.end().map_err(|error| Error::unreadable(&format!("{part} is not JSON"), &error))?;
    Ok(value)
}

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        match extract::Query::try_from_uri(&parts.uri) {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => {
                let cause = rejection.source().unwrap_or(&rejection);
                // The parser's message starts with the parameter's name.
                let (message, mut pairs) = (cause.to_string(), parts.uri.query().unwrap_or_default().split('&'));
                let blamed = pairs.find(|pair| pair.split('=').next() == message.split(':').next());
                Err(broken_address("the query", cause, blamed))
            }
        }
    }
}

/// A switch in a query, which may stand alone, as in `?watch`.
pub fn switch(name: &str, value: Option<&str>) -> Result<Option<bool>> {
    match value {
        None => Ok(None),
        Some("false" | "0") => Ok(Some(false)),
        Some("" | "true" | "1") => Ok(Some(true)),
        Some(_) => Err(ErrorCode::BadRequest.because(format!("the query: {name} is true or false"))),
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|rejection| broken_address("the address", &rejection, None))
    }
}

fn broken_address(part: &str, cause: &dyn std::error::Error, blamed: Option<&str>) -> Error {
    let for_page = match blamed.filter(|pair| pair.len() <= 100) {
        Some(pair) => format!("The “{pair}” in this address is mistyped or cut short."),
        None => "Part of this address is mistyped or cut short.".to_owned(),
    };
    Error { for_page: Some(for_page.into()), ..Error::unreadable(part, cause) }
}

/// For answers that are kept compressed.
pub struct AcceptsGzip(pub bool);

impl AcceptsGzip {
    pub fn of(headers: &HeaderMap) -> Self {
        let lines = headers.get_all(header::ACCEPT_ENCODING).iter().filter_map(|line| line.to_str().ok());
        Self(lines.flat_map(|line| line.split(',')).any(|item| {
            let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
            let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok()).unwrap_or(1.0);
            coding.trim().eq_ignore_ascii_case("gzip") && weight > 0.0
        }))
    }
}

impl<S: Sync> FromRequestParts<S> for AcceptsGzip {
    type Rejection = std::convert::Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Self::Rejection> {
        Ok(Self::of(&parts.headers))
    }
}
