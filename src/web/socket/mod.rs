//! WebSockets. A [`Session`] says what one kind of socket means; this serves any of them.

mod game;
mod guarded;
mod messages;
mod pace;
mod race;
mod race_messages;

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    extract::{
        FromRef, FromRequestParts,
        ws::{WebSocket, WebSocketUpgrade, rejection::WebSocketUpgradeRejection},
    },
    http::request::Parts,
    response::Response,
};
use futures_util::{FutureExt, future::BoxFuture};
pub use game::GameSession;
use guarded::{Ending, GuardedSocket, Received};
pub use race::RaceSession;
use tokio_util::sync::CancellationToken;

use super::{
    Site, WebState,
    auth::{Caller, require_same_origin},
    limits::Meter,
};
use crate::service::{Accounts, Error, ErrorCode, Result};

/// How long a stopping server goes on with a socket, to answer what it has already read.
const LAST_ANSWERS: Duration = Duration::from_secs(3);
/// A client with this many messages unanswered is not read until some are.
const MAX_UNANSWERED: usize = 64;

/// One client's conversation on a socket.
pub trait Session: Send + 'static {
    /// The gauge of open sockets, and the counter of closed ones.
    const METRICS: [&str; 2];

    /// Takes a message from the client. Answers come from [`Self::next`], in the order asked. Returns
    /// whether the message was charged to an allowance of its own, and so does not count as flooding.
    fn receive(&mut self, text: Result<&str>) -> bool;

    fn unanswered(&self) -> usize;

    /// Waits for news, and returns the messages to send. Safe to cancel.
    fn next(&mut self) -> impl Future<Output = Result<Vec<String>, Ending>> + Send;

    fn error_message(&self, error: &Error) -> String;
}

/// A request for a socket, which no other site has made.
pub struct Handshake {
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    meter: Meter,
    site: Arc<Site>,
    accounts: Arc<Accounts>,
}

impl FromRequestParts<WebState> for Handshake {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &WebState) -> Result<Self> {
        let site = Arc::from_ref(state);
        require_same_origin(&parts.headers, &site)?;
        let upgrade = WebSocketUpgrade::from_request_parts(parts, state).await;
        Ok(Self {
            upgrade,
            meter: Meter::from_request_parts(parts, state).await?,
            site,
            accounts: Arc::from_ref(state),
        })
    }
}

impl Handshake {
    pub fn meter(&self) -> Meter {
        self.meter.clone()
    }

    /// Starts the session only if the request is a WebSocket's and is within the caps on streams. It ends
    /// when the token of the `caller` for whom it acts is revoked.
    pub async fn accept(
        self,
        caller: Option<&Caller>,
        session: impl Future<Output = Result<impl Session>>,
    ) -> Result<Response> {
        let upgrade =
            self.upgrade.map_err(|cause| ErrorCode::BadRequest.because(format!("this is a WebSocket: {cause}")))?;
        let (permit, session) = (self.meter.open_stream()?, session.await?);
        let revoked = match caller {
            Some(caller) => self.accounts.revoked(&caller.token).boxed(),
            None => std::future::pending().boxed(),
        };
        // axum spawns the socket's task itself, so a token stands for it among those that a stopping server waits for.
        let (task, stopping) = (self.site.tasks.token(), self.site.stopping.child_token());
        Ok(guarded::small(upgrade).on_upgrade(async move |socket| {
            serve(GuardedSocket::new(socket), session, revoked, stopping).await;
            drop((task, permit));
        }))
    }
}

async fn serve<S: Session>(
    mut socket: GuardedSocket<WebSocket>,
    mut session: S,
    revoked: BoxFuture<'_, ()>,
    stopping: CancellationToken,
) {
    let [open, closed] = S::METRICS;
    metrics::gauge!(open).increment(1);
    let ending = match stopping.run_until_cancelled(relay(&mut socket, &mut session, revoked)).await {
        Some(Err(ending)) => ending,
        None => {
            let _ = tokio::time::timeout(LAST_ANSWERS, answer_the_rest(&mut socket, &mut session)).await;
            Ending::Stopping
        }
    };
    let last_message = ending.error().map(|error| session.error_message(&error));
    drop(session);
    socket.close(ending, last_message).await;
    metrics::gauge!(open).decrement(1);
    metrics::counter!(closed, "reason" => ending.name()).increment(1);
}

async fn relay(
    socket: &mut GuardedSocket<WebSocket>,
    session: &mut impl Session,
    mut revoked: BoxFuture<'_, ()>,
) -> Result<Infallible, Ending> {
    loop {
        let can_receive = session.unanswered() < MAX_UNANSWERED;
        tokio::select! {
            biased;
            () = &mut revoked => return Err(Ending::SignedOut),
            messages = session.next() => socket.send(messages?).await?,
            received = socket.receive(), if can_receive => match received? {
                Received::Text(text) => if session.receive(Ok(&text)) { socket.refund(); },
                Received::Binary => _ = session.receive(Err(ErrorCode::BadRequest.because("a message must be text"))),
                Received::Quiet => socket.ping().await?,
            },
        }
    }
}

async fn answer_the_rest(socket: &mut GuardedSocket<WebSocket>, session: &mut impl Session) -> Option<()> {
    while session.unanswered() > 0 {
        socket.send(session.next().await.ok()?).await.ok()?;
    }
    Some(())
}
