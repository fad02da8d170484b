//! Actions, and the log that keeps them.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::SubjectId;
use crate::{
    ids::ActionId,
    player::{Name, Player, PlayerRef},
};

/// `approve` closes a case and marks its run or finished game as checked; `dismiss` only closes it. `grant` and `revoke`
/// are the operator's alone. `refund` is the server's: it has given a player back the rating points that their game lost
/// to a rival who has been set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    Dismiss,
    Approve,
    MoveToFreestyle,
    MoveToPeople,
    Hide,
    Unhide,
    Rename,
    Ban,
    Unban,
    Grant,
    Revoke,
    Refund,
}

impl ActionKind {
    /// The change that takes this one back.
    pub fn inverse(self) -> Self {
        match self {
            Self::Dismiss | Self::Approve | Self::Rename | Self::Refund => self,
            Self::MoveToFreestyle => Self::MoveToPeople,
            Self::MoveToPeople => Self::MoveToFreestyle,
            Self::Hide => Self::Unhide,
            Self::Unhide => Self::Hide,
            Self::Ban => Self::Unban,
            Self::Unban => Self::Ban,
            Self::Grant => Self::Revoke,
            Self::Revoke => Self::Grant,
        }
    }

    /// Whether it changes the player, whichever of their runs or games gave the occasion.
    pub fn changes_player(self) -> bool {
        matches!(self, Self::Rename | Self::Ban | Self::Unban) || self.changes_role()
    }

    pub fn changes_role(self) -> bool {
        matches!(self, Self::Grant | Self::Revoke)
    }

    pub fn can_be_appealed(self) -> bool {
        matches!(self, Self::MoveToFreestyle | Self::Hide)
    }
}

/// Who took an action. `screening` is the server, when it moves a run or game after its player has had the result,
/// or gives rating points back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Operator,
    Moderator,
    Screening,
}

/// An action that is yet to be taken.
#[derive(Clone, Copy)]
pub struct Decision<'a> {
    pub kind: ActionKind,
    pub subject: SubjectId,
    /// Whose the subject is.
    pub player: &'a Player,
    /// `None` for the operator.
    pub moderator: Option<&'a Player>,
    pub reason: &'a str,
    /// For a rename.
    pub name: Option<&'a Name>,
    /// Whether the subject is a run or a finished game, and so can be judged as a whole.
    pub is_whole: bool,
    pub at: DateTime<Utc>,
}

/// An entry of the log.
#[derive(Clone, Debug)]
pub struct Action {
    pub id: ActionId,
    pub kind: ActionKind,
    pub subject: SubjectId,
    pub player: PlayerRef,
    pub role: Role,
    /// `None` also for a moderator who has since deleted their account.
    pub moderator: Option<PlayerRef>,
    pub reason: String,
    /// Before and after a rename.
    pub names: Option<[String; 2]>,
    /// The rating before and after a refund.
    pub ratings: Option<[i32; 2]>,
    pub answered_appeal: bool,
    /// It takes back an earlier action of this kind.
    pub undoing: bool,
    pub undone: bool,
    /// Whether the player gets a notice of it, and has yet to read that.
    pub told: bool,
    pub unread: bool,
    pub at: DateTime<Utc>,
}

impl Action {
    /// What screening did is judged afresh, not undone.
    pub fn can_be_undone(&self) -> bool {
        !self.undoing && !self.undone && self.role != Role::Screening
    }
}
