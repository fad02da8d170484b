//! Taking actions, and taking them back.

use uuid::Uuid;

use super::{Actor, Moderated, Moderation, read_text};
use crate::{
    ids::ActionId,
    moderation::{Action, ActionKind, Decision},
    player::{Name, Player},
    ranking::Division,
    service::{Error, ErrorCode, Result, error::name_taken},
    store::{self, Change},
};

/// What a moderator or the operator asks for.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub kind: ActionKind,
    /// Only the operator may leave it out.
    pub reason: Option<&'a str>,
    /// For a rename. The word filter does not apply.
    pub name: Option<&'a str>,
}

impl Moderation {
    /// `id` is a run's, a sealed game's or a player's, and its case closes. Returns `None` if all was so already.
    pub async fn act(&self, actor: Actor<'_>, id: Uuid, order: Order<'_>) -> Result<Option<Action>> {
        let (Order { kind, reason, name }, (subject, player)) = (order, self.subject(actor, id).await?);
        self.check_right(actor, kind, &player).await?;
        check_fit(kind, &subject)?;
        if name.is_some() != (kind == ActionKind::Rename) {
            return Err(ErrorCode::BadRequest.because("a rename takes a name, and no other action does"));
        }
        let name = name.map(str::parse).transpose()?;
        let decision = self.decision(actor, kind, (&subject, &player), reason, name.as_ref())?;
        self.logged(self.store.act(&decision).await, name.as_ref()).await
    }

    /// Returns the entry of the log that takes this one back.
    pub async fn undo(&self, actor: Actor<'_>, id: ActionId, reason: Option<&str>) -> Result<Action> {
        let unknown = || ErrorCode::NotFound.because(format!("the log has no action {id}"));
        let action = self.store.action(id).await?.ok_or_else(unknown)?;
        let (subject, player) = self.subject(actor, action.subject.uuid()).await?;
        self.check_right(actor, action.kind.inverse(), &player).await?;
        let overtaken = || ErrorCode::OutOfOrder.because("this has been undone already, or changed again since");
        if !action.can_be_undone() {
            let final_entry = "this entry cannot be undone; take a new action instead";
            return Err(if action.undone { overtaken() } else { ErrorCode::BadRequest.because(final_entry) });
        }
        let name = action.names.as_ref().map(|[former, _]| former.parse()).transpose()?;
        let decision = self.decision(actor, action.kind, (&subject, &player), reason, name.as_ref())?;
        self.logged(self.store.undo(id, &decision).await, name.as_ref()).await?.ok_or_else(overtaken)
    }

    /// Hidden or not.
    pub async fn find(&self, actor: Actor<'_>, id: Uuid) -> Result<Moderated> {
        Ok(self.subject(actor, id).await?.0)
    }

    /// Banned or not.
    pub async fn find_player(&self, _: Actor<'_>, id_or_name: &str) -> Result<Player> {
        let found = match (id_or_name.parse(), id_or_name.parse()) {
            (Ok(id), _) => self.store.player(id).await?,
            (_, Ok(name)) => self.store.player_named(&name).await?,
            _ => None,
        };
        found.ok_or_else(|| ErrorCode::NotFound.because(format!("no player has the id or name {id_or_name:?}")))
    }

    async fn check_right(&self, actor: Actor<'_>, kind: ActionKind, player: &Player) -> Result<()> {
        // A ban would shut a moderator out as surely as revoking them.
        let changes_moderators =
            kind.changes_role() || (kind == ActionKind::Ban && self.store.is_moderator(player).await?);
        match actor.moderator().is_some() && changes_moderators {
            true => Err(ErrorCode::Forbidden.because("only the operator can make, unmake or ban a moderator")),
            false => Ok(()),
        }
    }

    fn decision<'a>(
        &self,
        actor: Actor<'a>,
        kind: ActionKind,
        (subject, player): (&Moderated, &'a Player),
        reason: Option<&'a str>,
        name: Option<&'a Name>,
    ) -> Result<Decision<'a>> {
        let reason = match (reason, actor.moderator()) {
            (None, None) => "",
            _ => read_text("reason", reason.unwrap_or_default())?,
        };
        let (moderator, is_whole) = (actor.moderator(), subject.is_whole());
        Ok(Decision { kind, subject: subject.id(), player, moderator, reason, name, is_whole, at: self.clock.now() })
    }

    async fn logged(
        &self,
        outcome: store::Result<Option<(ActionId, Change)>>,
        name: Option<&Name>,
    ) -> Result<Option<Action>> {
        let refusal = |error| match name {
            Some(name) => name_taken(name)(error),
            None => Error::from(error),
        };
        let Some((id, change)) = outcome.map_err(refusal)? else { return Ok(None) };
        self.cache.apply(&change);
        Ok(Some(self.store.action(id).await?.ok_or(store::Error::Gone)?))
    }
}

fn check_fit(kind: ActionKind, subject: &Moderated) -> Result<()> {
    use ActionKind::{Approve, Hide, MoveToFreestyle, MoveToPeople, Refund, Unhide};
    let refusal = match (kind, subject.standing()) {
        (Refund, _) => {
            "points are given back by themselves when the rival's game is moved or hidden, or the rival banned"
        }
        (Approve | MoveToFreestyle | MoveToPeople | Hide | Unhide, None) => "this is a player, not a run or a game",
        (MoveToFreestyle | MoveToPeople, Some((Division::Bots, _))) => {
            "`bots` holds every run and game of a registered bot, and no other"
        }
        (Approve, Some((Division::Freestyle, _))) => "this is in `freestyle`; to approve it, move it to `people`",
        (Approve, _) if !subject.is_whole() => {
            return Err(ErrorCode::NotFinished.because("a game can be approved once it is finished"));
        }
        _ => return Ok(()),
    };
    Err(ErrorCode::BadRequest.because(refusal))
}
