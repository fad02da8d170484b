//! The rows of `results`, `places` and `totals`, as they are read.

use crate::{
    engine::{Position, Spawn},
    game::{PlayedGame, Tiles},
    ids::{GameId, RaceSerial, ResultId, ResultSerial},
    race::{KeptPlace, Play, Round, Total},
    store::{
        Error, Result,
        columns::{self, Cells, Flag, SeedText, Time, Trail},
        race_rows::SettingsRow,
        rows::{PositionRow, RacerRow},
    },
};

pub const SELECT_ROUNDS: &str = "SELECT serial, id, race, round, format, rounds, dealing, seats, size, seconds, tile,
                                        seed, racers, rated, drawn, started_at, ended_at FROM results";
pub const SELECT_PLACES: &str =
    "SELECT result, rank, p.serial, p.id, name, bot, banned, p.created_at, strength, walked_out, points, x.score,
            x.move_count, x.board, game, COALESCE(g.hidden, 0) AS hidden
     FROM places x LEFT JOIN players p ON p.serial = x.player LEFT JOIN games g ON g.id = x.game";
pub const SELECT_TOTALS: &str = "SELECT result, rank, p.serial, p.id, name, bot, banned, created_at, strength, points
                                 FROM totals x LEFT JOIN players p ON p.serial = x.player";

#[derive(sqlx::FromRow)]
pub struct RoundRow {
    serial: ResultSerial,
    id: ResultId,
    race: RaceSerial,
    round: i64,
    #[sqlx(flatten)]
    settings: SettingsRow,
    seed: Option<SeedText>,
    racers: i64,
    rated: Flag,
    drawn: Flag,
    started_at: Time,
    ended_at: Time,
}

impl RoundRow {
    pub fn read(self) -> Result<Round> {
        Ok(Round {
            serial: self.serial,
            id: self.id,
            race: self.race,
            number: self.round as u32,
            settings: self.settings.read().ok_or(Error::Damaged("a result"))?,
            seed: self.seed.map(|seed| seed.0),
            racers: self.racers as u32,
            rated: self.rated.0,
            drawn: self.drawn.0,
            started_at: self.started_at.0,
            ended_at: self.ended_at.0,
        })
    }
}

#[derive(sqlx::FromRow)]
pub struct PlaceRow {
    result: ResultSerial,
    rank: i64,
    #[sqlx(flatten)]
    racer: RacerRow,
    walked_out: Flag,
    points: i64,
    #[sqlx(flatten)]
    position: PositionRow,
    game: Option<GameId>,
    hidden: Flag,
}

impl PlaceRow {
    pub fn read(self) -> Result<(ResultSerial, KeptPlace)> {
        let place = KeptPlace {
            rank: self.rank as u32,
            racer: self.racer.read()?,
            position: self.position.position(),
            walked_out: self.walked_out.0,
            points: self.points as u32,
            game: self.game,
            hidden: self.hidden.0,
            rating: None,
        };
        Ok((self.result, place))
    }
}

#[derive(sqlx::FromRow)]
pub struct TotalRow {
    result: ResultSerial,
    rank: i64,
    #[sqlx(flatten)]
    racer: RacerRow,
    points: i64,
}

impl TotalRow {
    pub fn read(self) -> Result<(ResultSerial, Total)> {
        Ok((self.result, Total { rank: self.rank as u32, racer: self.racer.read()?, points: self.points as u32 }))
    }
}

#[derive(sqlx::FromRow)]
pub struct PlayRow {
    start: Option<Cells>,
    moves: Vec<u8>,
    spawns: Option<Vec<u8>>,
    trail: Trail,
}

impl PlayRow {
    pub fn read(self, round: &Round, position: Position) -> Result<Play> {
        let opening = match (&round.seed, self.start.zip(self.spawns)) {
            (Some(seed), _) => PlayedGame::of_seed(seed.clone(), round.settings.size),
            (None, Some((Cells(start), spawns))) => {
                PlayedGame::new(start, Tiles::Recorded(spawns.into_iter().map(read_spawn).collect()))
            }
            (None, None) => return Err(Error::Damaged("a racer's moves")),
        };
        let game = opening.resume(columns::unpack_moves(&self.moves, position.move_count.into()), position);
        Ok(Play { game, trail: self.trail.0 })
    }
}

pub fn spawn_byte(spawn: Spawn) -> u8 {
    spawn.cell as u8 | spawn.exponent << 6
}

fn read_spawn(byte: u8) -> Spawn {
    Spawn { cell: (byte & 63).into(), exponent: byte >> 6 }
}
