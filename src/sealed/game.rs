//! One sealed game: its moves, its clock and its ending.

use chrono::{DateTime, TimeDelta, Utc};

use super::{DealtMove, Split, pace};
use crate::{
    daily::Date,
    engine::{Board, Direction, NoEffect, Position, Seed, Size, WINNING_TILE},
    game::{PlayedGame, SealedSeed, Tiles},
    ids::{GameId, GameSerial},
    player::Player,
    ranking::{Division, EngineEvidence, Finding, RankedGame, Reason, Screening},
};

pub(super) const MAX_MOVES: u32 = 1_000_000;
/// Without a move.
pub const TIME_TO_EXPIRE: TimeDelta = TimeDelta::days(30);
const FIRST_SPLIT: u64 = 256;

/// As it was stored at one version. It holds only its latest moves, so a move costs the same however long the game is.
#[derive(Clone, Debug, PartialEq)]
pub struct SealedGame {
    pub serial: GameSerial,
    pub id: GameId,
    pub version: i64,
    pub player: Player,
    pub seed: SealedSeed,
    pub rules: u32,
    pub race: Option<InRace>,
    pub position: Position,
    /// The moves that led to the position, from some point on.
    pub recent: Vec<DealtMove>,
    pub splits: Vec<Split>,
    /// The game's clock at its last move. It runs from the first move and never pauses.
    pub milliseconds: u64,
    pub created_at: DateTime<Utc>,
    pub started_at: Option<DateTime<Utc>>,
    /// Of the last move or, before the first, of the game's making.
    pub moved_at: DateTime<Utc>,
    /// The number of the socket that may move.
    pub controller: i64,
    pub finish: Option<Finish>,
    pub division: Division,
    pub reasons: Vec<Reason>,
    /// The operator has hidden the game or banned its player.
    pub hidden: bool,
    /// It begins when the game ends.
    pub screening: Option<Screening>,
}

/// What a race sets for the game of one of its seats. Such a game is on no leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InRace {
    /// It stands in for the seed's opening tiles.
    pub start: Option<Board>,
    pub ends_at: DateTime<Utc>,
    /// The game ends when it makes this tile.
    pub tile: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub ending: Ending,
    pub at: DateTime<Utc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Over,
    Resigned,
    /// Its race has ended.
    Time,
    Limit,
    Expired,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveRefusal {
    #[error("this move follows {from} others, but the game has {made}")]
    Gap { from: u32, made: u32 },
    /// It may be the same move again.
    #[error("move {0} has been made, and cannot be changed")]
    Made(u32),
    #[error("the game is finished")]
    Finished,
    #[error("{}", NoEffect::Blocked(*.0))]
    Blocked(Direction),
}

impl SealedGame {
    pub fn size(&self) -> Size {
        self.position.board.size()
    }

    /// The seed, once the game has ended. Nothing outside the database gets it any other way.
    pub fn revealed_seed(&self) -> Option<&Seed> {
        self.finish.map(|_| self.seed.unseal())
    }

    pub fn opening(&self) -> Board {
        self.start().unwrap_or_else(|| self.seed.opening(self.size()))
    }

    /// The board that its race gave it, if any.
    pub fn start(&self) -> Option<Board> {
        self.race?.start
    }

    /// How many moves came before the recent ones.
    pub fn recent_from(&self) -> u32 {
        self.position.move_count - self.recent.len() as u32
    }

    /// Whether [`Self::advance`] would end the game.
    pub fn is_due(&self, now: DateTime<Utc>) -> bool {
        self.finish.is_none() && now >= self.last_finish().at
    }

    pub fn advance(&mut self, now: DateTime<Utc>) {
        if self.is_due(now) {
            let Finish { ending, at } = self.last_finish();
            self.end(ending, at);
        }
    }

    /// How it ends if nothing more is done.
    fn last_finish(&self) -> Finish {
        match self.race {
            Some(race) => Finish { ending: Ending::Time, at: race.ends_at },
            None => Finish { ending: Ending::Expired, at: self.moved_at + TIME_TO_EXPIRE },
        }
    }

    /// A game that has ended stays as it is.
    pub fn stop(&mut self, ending: Ending, now: DateTime<Utc>) {
        self.advance(now);
        if self.finish.is_none() {
            self.end(ending, now);
        }
    }

    /// The splits are enough to show a script's pace, so such a game is never ranked among people. The rest of the
    /// screening needs every move, and follows in the background.
    fn end(&mut self, ending: Ending, at: DateTime<Utc>) {
        self.finish = Some(Finish { ending, at });
        if self.player.bot || self.size() == Size::Six || self.position.move_count == 0 {
            return;
        }
        let splits = self.splits.iter().map(|split| (split.move_count, split.milliseconds));
        let marks: Vec<_> =
            [(1, 0)].into_iter().chain(splits).chain([(self.position.move_count, self.milliseconds)]).collect();
        let pace = pace::fastest(&marks);
        let finding = pace::finding(self.size(), pace);
        let engine = EngineEvidence { finding, strength: None, solver: None, depth: None, pace };
        self.screening = Some(Screening::begin(None, (finding == Finding::Overwhelming).then_some(engine)));
        if finding == Finding::Overwhelming {
            self.division = Division::Freestyle;
            self.reasons.push(Reason::Engine);
        }
    }

    /// Makes the move that follows `from` others, or else the next one. A refused move changes nothing.
    pub fn play(
        &mut self,
        from: Option<u32>,
        direction: Direction,
        now: DateTime<Utc>,
    ) -> Result<DealtMove, MoveRefusal> {
        self.advance(now);
        match (from, self.position.move_count) {
            (Some(from), made) if from > made => return Err(MoveRefusal::Gap { from, made }),
            (Some(from), made) if from < made => return Err(MoveRefusal::Made(from + 1)),
            _ if self.finish.is_some() => return Err(MoveRefusal::Finished),
            _ => {}
        }
        let spawn = self.seed.dealer().play(&mut self.position, direction).ok_or(MoveRefusal::Blocked(direction))?;
        // Pauses are added up, so that a server's clock that steps back takes nothing off the game's.
        let pause = self.started_at.map_or(0, |_| (now - self.moved_at).num_milliseconds().max(0) as u32);
        let dealt = DealtMove { direction, cell: spawn.cell as u8, exponent: spawn.exponent, pause };
        self.recent.push(dealt);
        self.started_at.get_or_insert(now);
        (self.moved_at, self.milliseconds) = (now, self.milliseconds + u64::from(pause));

        let Position { board, move_count, .. } = self.position;
        let top_tile = self.splits.last().map(|split| split.tile).or_else(|| Some(self.start()?.max_tile()));
        if board.max_tile() >= FIRST_SPLIT.max(2 * top_tile.unwrap_or(0)) {
            self.splits.push(Split { tile: board.max_tile(), move_count, milliseconds: self.milliseconds });
        }
        let has_tile = self.race.and_then(|race| race.tile).is_some_and(|tile| board.max_tile() >= tile);
        if board.is_over() {
            self.end(Ending::Over, now);
        } else if has_tile {
            self.end(Ending::Time, now);
        } else if move_count == MAX_MOVES {
            self.end(Ending::Limit, now);
        }
        Ok(dealt)
    }

    /// With the tiles as they were shown. `moves` are all of this game's.
    pub fn played(&self, moves: &[DealtMove]) -> PlayedGame {
        let tiles = Tiles::Recorded(moves.iter().map(|dealt| dealt.spawn()).collect());
        PlayedGame::new(self.opening(), tiles)
            .resume(moves.iter().map(|dealt| dealt.direction).collect(), self.position)
    }

    /// Whether the seed deals these moves' tiles, and they lead to this game's position and clock.
    pub fn follows_from(&self, moves: &[DealtMove]) -> bool {
        let mut game = PlayedGame::new(self.opening(), Tiles::Sealed(self.seed.clone()));
        game.play(&moves.iter().map(|dealt| dealt.direction).collect::<Vec<_>>()).is_ok()
            && game.position() == self.position
            && game.turns().map(|turn| turn.spawn).eq(moves.iter().map(|dealt| dealt.spawn()))
            && moves.iter().map(|dealt| u64::from(dealt.pause)).sum::<u64>() == self.milliseconds
    }

    /// `None` while it is open or hidden, and in a race.
    pub fn ranked(&self) -> Option<RankedGame> {
        let finish = self.finish.filter(|_| !self.hidden && self.race.is_none())?;
        Some(ranked(self.serial, self.division, self.position, &self.splits, finish.at))
    }
}

/// What ranking needs of a finished game.
pub fn ranked(
    serial: GameSerial,
    division: Division,
    position: Position,
    splits: &[Split],
    finished_at: DateTime<Utc>,
) -> RankedGame {
    let time_to_2048 = splits.iter().find(|split| split.tile == WINNING_TILE).map(|split| split.milliseconds);
    RankedGame { serial, ended_on: Date::of(finished_at), division, position, time_to_2048 }
}
