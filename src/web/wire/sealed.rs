//! Sealed games.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Evidence, PlayerRef};
use crate::{
    engine::Outcome,
    ids::GameId,
    player,
    ranking::{self, Division, Reason},
    sealed::{self, DealtMove, SealedGame},
};

/// A game whose tiles the server deals.
#[derive(Serialize, ToSchema)]
pub struct Game {
    id: Uuid,
    player: PlayerRef,
    size: usize,
    status: GameStatus,
    /// The SHA-256 of the seed's text, in lower-case hex.
    commitment: String,
    #[serde(flatten)]
    outcome: Outcome,
    /// In a race from the midgame, the board before the first move, in place of the seed's two opening tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Vec<Vec<u64>>>,
    /// Only in a race: when the game ends at the latest. Such a game is on no leaderboard.
    #[serde(skip_serializing_if = "Option::is_none")]
    ends_at: Option<DateTime<Utc>>,
    /// One for each new top tile from 256 up.
    splits: Vec<Split>,
    /// The game's clock at its last move. It runs from the first move and never pauses.
    milliseconds: u64,
    rules: u32,
    created_at: DateTime<Utc>,
    /// Null before the first move.
    started_at: Option<DateTime<Utc>>,
    server_time: DateTime<Utc>,
    /// Set while the operator hides the game or bans its player. Only its player then sees it.
    hidden: bool,
    /// Once it is finished, as are the fields that follow.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    /// Lists leave it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finished_at: Option<DateTime<Utc>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    division: Option<Division>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Vec<Reason>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<Evidence>,
}

impl Game {
    pub fn new(game: &SealedGame, moves: Option<&[DealtMove]>, now: DateTime<Utc>) -> Self {
        let finish = game.finish;
        Self {
            id: game.id.0,
            player: player::PlayerRef::from(&game.player).into(),
            size: game.size().side(),
            status: GameStatus::of(finish.is_some()),
            commitment: game.seed.commitment(),
            outcome: game.position.outcome(),
            start: game.start().map(|board| board.rows()),
            ends_at: game.race.map(|race| race.ends_at),
            splits: game.splits.iter().copied().map(Split::from).collect(),
            milliseconds: game.milliseconds,
            rules: game.rules,
            created_at: game.created_at,
            started_at: game.started_at,
            server_time: now,
            hidden: game.hidden,
            seed: game.revealed_seed().map(ToString::to_string),
            moves: moves.map(letters),
            ending: finish.map(|finish| finish.ending.into()),
            finished_at: finish.map(|finish| finish.at),
            division: finish.map(|_| game.division),
            reasons: finish.map(|_| game.reasons.clone()),
            evidence: finish.map(|_| Evidence::new(game.screening.as_ref(), &game.reasons)),
        }
    }
}

fn letters(moves: &[DealtMove]) -> String {
    moves.iter().map(|dealt| dealt.direction.letter()).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum GameStatus {
    Open,
    Finished,
}

impl GameStatus {
    pub fn of(is_finished: bool) -> Self {
        if is_finished { Self::Finished } else { Self::Open }
    }
}

/// No move was left, the player resigned, its race ended, the game reached 1,000,000 moves, or it went 30 days without one.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Over,
    Resigned,
    Time,
    Limit,
    Expired,
}

impl From<sealed::Ending> for Ending {
    fn from(ending: sealed::Ending) -> Self {
        match ending {
            sealed::Ending::Over => Self::Over,
            sealed::Ending::Resigned => Self::Resigned,
            sealed::Ending::Time => Self::Time,
            sealed::Ending::Limit => Self::Limit,
            sealed::Ending::Expired => Self::Expired,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Split {
    tile: u64,
    move_count: u32,
    /// On the game's clock.
    milliseconds: u64,
}

impl From<sealed::Split> for Split {
    fn from(sealed::Split { tile, move_count, milliseconds }: sealed::Split) -> Self {
        Self { tile, move_count, milliseconds }
    }
}

#[derive(Serialize, ToSchema)]
pub struct GameReport {
    game_id: Uuid,
    reporter: PlayerRef,
    reason: String,
    reported_at: DateTime<Utc>,
}

impl From<ranking::Report<GameId>> for GameReport {
    fn from(ranking::Report { subject, reporter, reason, reported_at }: ranking::Report<GameId>) -> Self {
        Self { game_id: subject.0, reporter: reporter.into(), reason, reported_at }
    }
}
