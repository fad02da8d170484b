//! What handlers share. Each takes only the services that it uses, by `FromRef`.

use std::sync::Arc;

use axum::extract::FromRef;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::service::{Accounts, Analysis, Clock, Daily, Leaderboards, Live, Moderation, Results, Services, Upkeep};

#[derive(Clone)]
pub struct WebState(Arc<Parts>);

struct Parts {
    services: Arc<Services>,
    clock: Clock,
    site: Arc<Site>,
}

/// The server as its requests see it.
pub struct Site {
    /// The origin that players see, with no trailing slash.
    pub public_url: Option<String>,
    /// How to reach the operator.
    pub contact: Option<String>,
    /// Tells this site's cookie from those of other sites on the same host.
    pub id: String,
    /// Cancelled when the server begins to stop. Streams and sockets must end then.
    pub stopping: CancellationToken,
    /// Connections and sockets, which the server waits for before it stops.
    pub tasks: TaskTracker,
}

impl WebState {
    pub fn new(services: Arc<Services>, clock: Clock, site: Arc<Site>) -> Self {
        Self(Arc::new(Parts { services, clock, site }))
    }
}

macro_rules! parts {
    ($($type:ty => $($field:ident).+,)*) => {$(
        impl FromRef<WebState> for $type {
            fn from_ref(state: &WebState) -> Self {
                state.0.$($field).+.clone()
            }
        }
    )*};
}

parts! {
    Arc<Accounts> => services.accounts,
    Arc<Daily> => services.daily,
    Arc<Leaderboards> => services.leaderboards,
    Arc<Live> => services.live,
    Arc<Results> => services.results,
    Arc<Analysis> => services.analysis,
    Arc<Moderation> => services.moderation,
    Arc<Upkeep> => services.upkeep,
    Arc<Site> => site,
    Clock => clock,
}
