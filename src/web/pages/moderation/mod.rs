//! The moderators' pages: the queue, one entry, and the log. Actions go through the API, from the pages' script.

mod charts;
mod entry;

use std::sync::Arc;

use askama::Template;
use axum::{Router, extract::State, response::Response, routing::get};
use serde::Deserialize;

use super::{
    notices, render_for_viewer,
    standings::{division_name, record_name},
    text,
};
use crate::{
    ids::ActionId,
    moderation::{Action, Ground, QueueEntry, Role},
    player::Player,
    ranking::{Division, Scope},
    service::{Actor, Moderation, Moderator, Paging, Result},
    web::{WebState, extract::Query},
};

const ROWS: u32 = 50;

#[derive(Template)]
#[template(path = "moderation/queue.html")]
struct QueuePage<'a> {
    moderator: &'a Player,
    entries: Vec<QueueEntry>,
    pager: Pager,
    /// What the moderator has just done.
    done: Option<Action>,
}

#[derive(Template)]
#[template(path = "moderation/log.html")]
struct LogPage<'a> {
    moderator: &'a Player,
    actions: Vec<Action>,
    pager: Pager,
}

struct Pager {
    /// From 1.
    page: u64,
    total: u64,
    has_more: bool,
}

#[derive(Deserialize)]
struct PageQuery {
    page: Option<u32>,
    done: Option<ActionId>,
}

impl PageQuery {
    fn paging(&self) -> Paging {
        Paging { offset: u64::from(self.page.unwrap_or(1).saturating_sub(1)) * u64::from(ROWS), limit: ROWS }
    }

    fn pager(&self, total: u64, rows: usize) -> Pager {
        let (offset, full) = (self.paging().offset, u64::from(ROWS));
        Pager { page: offset / full + 1, total, has_more: rows as u64 == full && offset + full < total }
    }
}

pub fn router() -> Router<WebState> {
    Router::new()
        .route("/moderation", get(queue))
        .route("/moderation/log", get(log))
        .route("/moderation/{id}", get(entry::show))
}

async fn queue(
    State(moderation): State<Arc<Moderation>>,
    moderator: Moderator,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    let actor = Actor::Moderator(&moderator);
    let (total, entries) = moderation.queue(actor, query.paging()).await?;
    let done = match query.done {
        Some(id) => moderation.action(actor, id).await?,
        None => None,
    };
    let pager = query.pager(total, entries.len());
    Ok(render_for_viewer(&QueuePage { moderator: moderator.player(), entries, pager, done }))
}

async fn log(
    State(moderation): State<Arc<Moderation>>,
    moderator: Moderator,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    let (total, actions) = moderation.log(Actor::Moderator(&moderator), query.paging()).await?;
    let pager = query.pager(total, actions.len());
    Ok(render_for_viewer(&LogPage { moderator: moderator.player(), actions, pager }))
}

fn ground_name(ground: &Ground) -> &'static str {
    match ground {
        Ground::Appeal => "Appeal",
        Ground::Report => "Reported",
        Ground::Doubtful => "Doubtful",
        Ground::Record => "Top ten",
    }
}

fn leaderboard_name(scope: &Scope) -> String {
    match *scope {
        Scope::Day(date) => text::date_as(date, "%-d %b %Y"),
        Scope::Record(record, _) => record_name(record).to_owned(),
        Scope::Period(_) | Scope::Streaks(_) => scope.to_string(),
        Scope::Ratings(_) => "Ratings".to_owned(),
    }
}

/// For an action that has no moderator to name.
fn role_name(role: &Role) -> &'static str {
    match role {
        Role::Operator => "The operator",
        Role::Moderator => "A former moderator",
        Role::Screening => "Screening",
    }
}

fn may_undo(moderator: &Player, action: &Action) -> bool {
    action.can_be_undone() && !action.kind.changes_role() && action.player.id != moderator.id
}
