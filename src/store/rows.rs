//! Groups of columns that several queries read.

use super::{
    Error, Result,
    columns::{self, Cells, Flag, MatchOutcome, SeedText, Time},
};
use crate::{
    engine::Position,
    game::PlayedGame,
    ids::{PlayerId, PlayerSerial, ResultId},
    player::{Player, PlayerRef},
    race::{Encounter, Racer, RatedMatch, Rating, Strength},
    ranking::Average,
};

#[derive(sqlx::FromRow)]
pub struct PlayerRow {
    serial: PlayerSerial,
    id: PlayerId,
    name: String,
    bot: Flag,
    banned: Flag,
    created_at: Time,
}

impl From<PlayerRow> for Player {
    fn from(PlayerRow { serial, id, name, bot, banned, created_at }: PlayerRow) -> Self {
        Self { serial, id, name, bot: bot.0, banned: banned.0, created_at: created_at.0 }
    }
}

/// A player's columns, or else a `strength`.
#[derive(sqlx::FromRow)]
pub struct RacerRow {
    serial: Option<PlayerSerial>,
    id: Option<PlayerId>,
    name: Option<String>,
    bot: Option<Flag>,
    banned: Option<Flag>,
    created_at: Option<Time>,
    strength: Option<Strength>,
}

impl RacerRow {
    pub fn read(self) -> Result<Racer> {
        let opponent = self.strength.map(Racer::Opponent);
        opponent.or_else(|| self.player().map(Racer::Person)).ok_or(Error::Damaged("a racer"))
    }

    fn player(self) -> Option<Player> {
        let (bot, banned, created_at) = (self.bot?.0, self.banned?.0, self.created_at?.0);
        Some(Player { serial: self.serial?, id: self.id?, name: self.name?, bot, banned, created_at })
    }
}

#[derive(sqlx::FromRow)]
pub struct NameRow {
    player_id: PlayerId,
    name: String,
}

impl From<NameRow> for PlayerRef {
    fn from(row: NameRow) -> Self {
        Self { id: row.player_id, name: row.name }
    }
}

/// Of a game without tools.
#[derive(sqlx::FromRow)]
pub struct PositionRow {
    board: Cells,
    score: i64,
    move_count: i64,
}

impl PositionRow {
    pub fn position(&self) -> Position {
        Position::after_moves(self.board.0, self.score as u64, self.move_count as u32)
    }

    /// The game on an open seed that these packed moves have brought here.
    pub fn game(&self, seed: SeedText, packed: &[u8]) -> PlayedGame {
        let moves = columns::unpack_moves(packed, self.move_count);
        PlayedGame::of_seed(seed.0, self.board.0.size()).resume(moves, self.position())
    }
}

#[derive(sqlx::FromRow)]
pub struct RunMovesRow {
    seed: SeedText,
    moves: Vec<u8>,
    #[sqlx(flatten)]
    position: PositionRow,
}

impl From<RunMovesRow> for PlayedGame {
    fn from(row: RunMovesRow) -> Self {
        row.position.game(row.seed, &row.moves)
    }
}

#[derive(sqlx::FromRow)]
pub struct AverageRow {
    games: i64,
    total: i64,
    squares: i64,
}

impl From<AverageRow> for Average {
    fn from(row: AverageRow) -> Self {
        Self { games: row.games as u64, total: row.total as u64, squares: row.squares as u64 }
    }
}

#[derive(sqlx::FromRow)]
pub struct RatedMatchRow {
    pub player: PlayerSerial,
    number: i64,
    pub result: ResultId,
    played_at: Time,
    rival_value: f64,
    rival_deviation: f64,
    outcome: MatchOutcome,
    weight: f64,
    was: f64,
    became: f64,
    forfeited: Flag,
    refunded: Flag,
    value: f64,
    deviation: f64,
    volatility: f64,
    settled: Flag,
}

impl From<RatedMatchRow> for RatedMatch {
    fn from(row: RatedMatchRow) -> Self {
        let RatedMatchRow { result, played_at: Time(ended_at), rival_value, rival_deviation, weight, .. } = row;
        let RatedMatchRow { value, deviation, volatility, settled: Flag(settled), .. } = row;
        let (outcome, forfeited, refunded) = (row.outcome.0, row.forfeited.0, row.refunded.0);
        Self {
            result,
            encounter: Encounter { ended_at, rival_value, rival_deviation, outcome, weight, forfeited, refunded },
            before: row.was,
            after: row.became,
            rating: Rating {
                value,
                deviation,
                volatility,
                games: row.number as u32,
                settled,
                played_at: Some(ended_at),
            },
        }
    }
}
