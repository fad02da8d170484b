//! What a player is told of an action that concerns them, and what the log calls it.

use std::borrow::Borrow;

use crate::moderation::{Action, ActionKind, Role, SubjectId, SubjectKind};

/// In neutral words: it says what has happened, and makes no charge.
pub fn sentence(action: &Action) -> &'static str {
    use ActionKind::*;
    let is_run = action.subject.kind() == SubjectKind::Run;
    let either = |run, game| if is_run { run } else { game };
    match if action.undoing { action.kind.inverse() } else { action.kind } {
        Dismiss | Approve if action.undoing => {
            either("Your run is to be looked at again.", "Your game is to be looked at again.")
        }
        Dismiss => either(
            "Your appeal has been read, and the decision on your run stands.",
            "Your appeal has been read, and the decision on your game stands.",
        ),
        Approve => either("Your run has been checked.", "Your game has been checked, and has a mark on the records."),
        MoveToFreestyle if action.role == Role::Screening => either(
            "Automatic screening has moved your run to Freestyle. Screening can be wrong.",
            "Automatic screening has moved your game to Freestyle. Screening can be wrong.",
        ),
        MoveToFreestyle => either("Your run has been moved to Freestyle.", "Your game has been moved to Freestyle."),
        MoveToPeople => either("Your run is ranked among People again.", "Your game is ranked among People again."),
        Hide => either(
            "Your run has been hidden. Only you can see it, and it is not ranked.",
            "Your game has been hidden. Only you can see it, and it is not ranked.",
        ),
        Unhide => either("Your run is no longer hidden.", "Your game is no longer hidden."),
        Rename if action.undoing => "You have your earlier name back.",
        Rename => "Your name has been changed. You can choose another.",
        Ban => "You have been banned. Your runs and games are kept, but are not ranked or shown.",
        Unban => "Your ban has been lifted, and your runs and games are ranked again.",
        Grant => "You have been made a moderator.",
        Revoke => "You are no longer a moderator.",
        Refund if action.undoing => "A rival’s game counts again, and so does your match against them.",
        Refund => "A rival’s game no longer counts, so you have back the rating points that you lost to it.",
    }
}

pub fn label(action: &Action) -> &'static str {
    let either = |done, undoing| if action.undoing { undoing } else { done };
    match action.kind {
        ActionKind::Dismiss => either("Dismissed", "Dismissal undone"),
        ActionKind::Approve => either("Marked as checked", "Mark removed"),
        ActionKind::MoveToFreestyle => either("Moved to Freestyle", "Move to Freestyle undone"),
        ActionKind::MoveToPeople => either("Moved to People", "Move to People undone"),
        ActionKind::Hide => either("Hidden", "Hiding undone"),
        ActionKind::Unhide => either("Shown again", "Showing undone"),
        ActionKind::Rename => either("Renamed", "Renaming undone"),
        ActionKind::Ban => either("Banned", "Ban undone"),
        ActionKind::Unban => either("Ban lifted", "Lifting of the ban undone"),
        ActionKind::Grant => either("Made a moderator", "Appointment undone"),
        ActionKind::Revoke => either("Removed as a moderator", "Removal undone"),
        ActionKind::Refund => either("Rating points given back", "Rating points taken again"),
    }
}

/// The subject's public page, which has the same path in the API.
pub fn path_of(subject: impl Borrow<SubjectId>) -> String {
    match subject.borrow() {
        SubjectId::Run(id) => format!("/runs/{id}"),
        SubjectId::Game(id) => format!("/games/{id}"),
        SubjectId::Name(id) => format!("/players/{id}"),
    }
}

pub fn subject_name(subject: impl Borrow<SubjectId>) -> &'static str {
    match subject.borrow() {
        SubjectId::Run(_) => "Daily run",
        SubjectId::Game(_) => "Sealed game",
        SubjectId::Name(_) => "Player",
    }
}

/// Whether the notice at `index`, of a list with the newest first, is the latest that set its subject apart.
pub fn offers_appeal(notices: &[Action], index: &usize) -> bool {
    let sets_apart = |action: &Action| {
        let done = if action.undoing { action.kind.inverse() } else { action.kind };
        done.can_be_appealed() && !action.undone && action.subject == notices[*index].subject
    };
    notices.iter().position(sets_apart) == Some(*index)
}
