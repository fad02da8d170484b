//! Why a room does not take an event.

use crate::game::PlayError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("you are watching this race, and have no seat in it")]
    NoSeat,
    #[error("all {0} seats are taken")]
    Full(usize),
    #[error("this match's seats are reserved for its two players")]
    Reserved,
    #[error("the host has removed you from this tournament")]
    Removed,
    #[error("the tournament's last round has started, so its seats are fixed")]
    LastRound,
    #[error("the race has started, so its seats are fixed until the rematch")]
    Started,
    #[error("only the room's host can do that")]
    NotHost,
    #[error("only a tournament can be started, paused or resumed by its host")]
    NoTournament,
    #[error("only a casual room has a rematch; ask for a new match, or make a new tournament")]
    NoRematch,
    #[error("a round needs two racers, one of them a person")]
    TooFew,
    #[error("in a sealed room, moves go to your game's route or socket")]
    Sealed,
    #[error("the race is still running")]
    StillRunning,
    #[error("the race has not started")]
    NotStarted,
    #[error("the race is finished")]
    Finished,
    #[error("you have left this race; join it again to go on")]
    Left,
    #[error("these moves follow {from} others, but {accepted} are accepted")]
    Gap { from: usize, accepted: usize },
    #[error("move {0} is accepted already, and cannot be changed")]
    Changed(usize),
    #[error("no more than {0} moves can have been made by now")]
    TooFast(u64),
    #[error(transparent)]
    Illegal(#[from] PlayError),
}
