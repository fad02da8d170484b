//! One place in a room, and who sits in it.

use chrono::{DateTime, TimeDelta, Utc};

use super::{Play, Rating, Strength};
use crate::{
    engine::{Direction, Position},
    ids::{GameId, PlayerSerial},
    player::{Player, PlayerRef},
};

/// The instance that has a player's connection says so this often.
const PRESENCE_RENEWED: TimeDelta = TimeDelta::seconds(5);
/// An instance that has crashed says nothing, so presence lapses after this long.
pub(super) const PRESENCE_LASTS: TimeDelta = TimeDelta::seconds(15);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Racer {
    /// A registered player, who may be someone's bot.
    Person(Player),
    /// One of the server's own bots.
    Opponent(Strength),
}

/// What tells the racers of one room apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Player(PlayerSerial),
    Opponent(Strength),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    /// Grows in the order of arrival.
    pub number: u32,
    pub racer: Racer,
    pub ready: bool,
    /// Its player has no connection.
    pub away: bool,
    /// When a connection of its player was last known to be open.
    pub seen_at: DateTime<Utc>,
    /// Its player has left the running race. Their score stands.
    pub left: bool,
    /// The moves that the room takes in this round: everyone's on shared tiles, and otherwise only its own bots'.
    pub play: Option<Play>,
    /// A person's game in this round of a sealed room.
    pub game: Option<SeatGame>,
    /// What its places in a tournament have earned, in millionths of a point.
    pub points: u32,
    /// The sum of its scores in a tournament, which settles a tie.
    pub total_score: u64,
    /// In a match.
    pub rating: Option<Rating>,
}

/// A sealed game as the room last read it. Its moves never pass through the room, so an open one may have gone further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatGame {
    pub id: GameId,
    pub position: Position,
    /// Of the last move or, before the first, of the game's making.
    pub moved_at: DateTime<Utc>,
    pub finished_at: Option<DateTime<Utc>>,
    pub resigned: bool,
}

impl Racer {
    pub fn is(&self, player: Option<&Player>) -> bool {
        matches!((self, player), (Self::Person(racer), Some(player)) if racer.id == player.id)
    }

    /// One of the server's own, or a player who registered as one.
    pub fn is_bot(&self) -> bool {
        !matches!(self, Self::Person(player) if !player.bot)
    }

    pub fn named(&self) -> PlayerRef {
        match self {
            Self::Person(player) => player.into(),
            Self::Opponent(strength) => PlayerRef { id: strength.id(), name: strength.name().to_owned() },
        }
    }
}

impl Seat {
    pub fn new(number: u32, racer: Racer, now: DateTime<Utc>) -> Self {
        Self {
            number,
            ready: matches!(racer, Racer::Opponent(_)),
            racer,
            away: false,
            seen_at: now,
            left: false,
            play: None,
            game: None,
            points: 0,
            total_score: 0,
            rating: None,
        }
    }

    /// `None` while it has no game in this round.
    pub fn position(&self) -> Option<Position> {
        self.game.map(|game| game.position).or_else(|| Some(self.play.as_ref()?.game.position()))
    }

    /// Its player left or resigned while they could still move. Of a sealed game that is known only once it has ended.
    pub(super) fn has_stopped_early(&self) -> bool {
        let has_stopped = (self.left && self.open_game().is_none()) || self.game.is_some_and(|game| game.resigned);
        has_stopped && self.position().is_some() && !self.is_out()
    }

    pub fn who(&self) -> Who {
        match &self.racer {
            Racer::Person(player) => Who::Player(player.serial),
            Racer::Opponent(strength) => Who::Opponent(*strength),
        }
    }

    pub fn player(&self) -> PlayerRef {
        self.racer.named()
    }

    pub fn is_bot(&self) -> bool {
        self.racer.is_bot()
    }

    pub fn moves(&self) -> &[Direction] {
        self.play.as_ref().map_or(&[], |play| play.game.moves())
    }

    /// The moves after the first `from`, as letters.
    pub fn letters(&self, from: usize) -> String {
        self.play.as_ref().map(|play| play.game.letters(from)).unwrap_or_default()
    }

    /// Whether an instance with a connection of its player should say so.
    pub fn needs_renewal(&self, now: DateTime<Utc>) -> bool {
        self.away || (now - self.seen_at).abs() >= PRESENCE_RENEWED
    }

    /// Whether it counts as present although no instance has said so lately.
    pub fn has_lapsed(&self, now: DateTime<Utc>) -> bool {
        self.is_person() && !self.away && now - self.seen_at >= PRESENCE_LASTS
    }

    pub(super) fn is_person(&self) -> bool {
        matches!(self.racer, Racer::Person(_))
    }

    pub(super) fn is_present_person(&self) -> bool {
        self.is_person() && !self.away
    }

    pub(super) fn score(&self) -> u64 {
        self.position().map_or(0, |position| position.score)
    }

    pub(super) fn is_out(&self) -> bool {
        self.position().is_some_and(|position| position.board.is_over())
    }

    pub(super) fn has_moved(&self) -> bool {
        self.position().is_some_and(|position| position.move_count > 0)
    }

    /// Its sealed game, while that is open.
    pub fn open_game(&self) -> Option<GameId> {
        self.game.filter(|game| game.finished_at.is_none()).map(|game| game.id)
    }

    /// It makes no more moves in this round.
    pub(super) fn is_done(&self) -> bool {
        self.left || (self.open_game().is_none() && (self.play.is_none() || self.is_out()))
    }
}
