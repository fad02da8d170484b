//! How the product's types are read from columns and written to them. Each encoding is the same in every release.

use chrono::{DateTime, Utc};
use skillratings::Outcomes;
use sqlx::{Database, Decode, Type, error::BoxDynError};
use uuid::Uuid;

use super::sql::bindable;
use crate::{
    daily::Date,
    engine::{Board, Direction, Seed, Size},
    ids::{
        ActionId, GameId, GameSerial, LeagueSerial, PlayerId, PlayerSerial, RaceSerial, ResultId, ResultSerial, RunId,
        RunSerial,
    },
    moderation::{ActionKind, Appeal, Role, SubjectKind},
    player::Code,
    race::{Dealing, Format, Sample, Strength},
    ranking::{Counts, Division, LeaderboardId, Reason, SortKey},
    sealed::{DealtMove, Ending, Split},
};

/// Milliseconds since 1970.
pub struct Time(pub DateTime<Utc>);
/// Any number but 0 is true.
pub struct Flag(pub bool);
/// A power of two in each byte, in reading order.
pub struct Cells(pub Board);
pub struct SeedText(pub Seed);
/// 0 for a loss, 1 for a draw and 2 for a win.
pub struct MatchOutcome(pub Outcomes);
/// Words with spaces between them.
pub struct Reasons(pub Vec<Reason>);

impl Reasons {
    pub fn read(text: &str) -> Option<Self> {
        text.split_whitespace().map(Reason::from_word).collect::<Option<_>>().map(Self)
    }
}

/// Six bytes each: the direction's two bits plus four times the new tile's power of two, its cell, and the pause in
/// milliseconds as a little-endian 32-bit number.
pub struct DealtMoves(pub Vec<DealtMove>);
/// Sixteen bytes each, one little-endian number: the tile's power of two in its low 32 bits, the move count in the next
/// 32, and the milliseconds in the rest.
pub struct Splits(pub Vec<Split>);
/// Pairs of little-endian 32-bit numbers: milliseconds from a race's start, and the score then.
pub struct Trail(pub Vec<Sample>);

/// Lets a row's field have the type. `$read` turns the stored value into one, or into `None` if it is damaged.
macro_rules! readable {
    ($($type:ty: $stored:ty => $read:expr,)*) => {$(
        impl<DB: Database> Type<DB> for $type where $stored: Type<DB> {
            fn type_info() -> DB::TypeInfo {
                <$stored>::type_info()
            }

            fn compatible(kind: &DB::TypeInfo) -> bool {
                <$stored>::compatible(kind)
            }
        }

        impl<'r, DB: Database> Decode<'r, DB> for $type where $stored: Decode<'r, DB> {
            fn decode(value: DB::ValueRef<'r>) -> Result<Self, BoxDynError> {
                let read: fn($stored) -> Option<Self> = $read;
                read(<$stored>::decode(value)?).ok_or_else(|| concat!("it is not a ", stringify!($type)).into())
            }
        }
    )*};
}

/// For a type that wraps the stored value.
macro_rules! wrappers {
    ($stored:ty as $variant:ident: $($type:ident),*) => {$(
        readable!($type: $stored => |value| Some($type(value)),);
        bindable!($type => $variant(|wrapper| wrapper.0),);
    )*};
}

/// An enum that is stored as a word. These are the database's own words, whatever the API calls the variants.
trait Word: Sized {
    fn word(self) -> &'static str;
    fn from_word(word: &str) -> Option<Self>;
}

macro_rules! words {
    ($($type:ident { $($variant:ident = $word:literal),* })*) => {$(
        impl Word for $type {
            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }

            fn from_word(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant),)* _ => None }
            }
        }

        readable!($type: String => |word| Self::from_word(&word),);
        bindable!($type => Text(|value| value.word().to_owned()),);
    )*};
}

wrappers!(i64 as Integer: PlayerSerial, RunSerial, LeagueSerial, RaceSerial, GameSerial, ResultSerial, LeaderboardId);
wrappers!(Uuid as Uuid: PlayerId, RunId, GameId, ActionId, ResultId);

words! {
    Division { People = "people", Bots = "bots", Freestyle = "freestyle" }
    Reason { Foresight = "foresight", Duplicate = "duplicate", Operator = "operator", Engine = "engine" }
    Ending { Over = "over", Resigned = "resigned", Time = "time", Limit = "limit", Expired = "expired" }
    SubjectKind { Run = "run", Game = "game", Name = "name" }
    Appeal { Waiting = "waiting", Answered = "answered" }
    Role { Operator = "operator", Moderator = "moderator", Screening = "screening" }
    ActionKind {
        Dismiss = "dismiss", Approve = "approve", MoveToFreestyle = "move_to_freestyle", MoveToPeople = "move_to_people",
        Hide = "hide", Unhide = "unhide", Rename = "rename", Ban = "ban", Unban = "unban", Grant = "grant", Revoke = "revoke",
        Refund = "refund"
    }
    Dealing { Shared = "shared", Sealed = "sealed", Midgame = "midgame" }
    Counts { First = "first", Best = "best" }
    Strength {
        Novice = "novice", Beginner = "beginner", Easy = "easy", Steady = "steady", Keen = "keen", Medium = "medium",
        Sharp = "sharp", Hard = "hard", Expert = "expert", Master = "master"
    }
}

readable! {
    Time: i64 => |milliseconds| DateTime::from_timestamp_millis(milliseconds).map(Self),
    Flag: i64 => |number| Some(Self(number != 0)),
    MatchOutcome: i64 => |halves| [Outcomes::LOSS, Outcomes::DRAW, Outcomes::WIN].get(halves as usize).copied().map(Self),
    Date: i64 => Self::from_number,
    Cells: Vec<u8> => |exponents| board(&exponents).map(Self),
    SortKey: Vec<u8> => |bytes| bytes.try_into().ok().map(Self::from_bytes),
    DealtMoves: Vec<u8> => |bytes| items(&bytes, read_move).map(Self),
    Splits: Vec<u8> => |bytes| items(&bytes, read_split).map(Self),
    Trail: Vec<u8> => |bytes| items(&bytes, read_sample).map(Self),
    SeedText: String => |text| text.parse().ok().map(Self),
    Code: String => |text| Self::read(&text),
    Reasons: String => |text| Self::read(&text),
}

bindable! {
    Date => Integer(Date::number),
    Outcomes => Integer(|outcome| (2.0 * outcome.to_chess_points()) as i64),
    Size => Integer(|size| size.side() as i64),
    SortKey => Bytes(|key| key.to_bytes().to_vec()),
    Board => Bytes(|board| board.exponents().to_vec()),
    &[DealtMove] => Bytes(|moves| moves.iter().flat_map(move_bytes).collect()),
    &[Split] => Bytes(|splits| splits.iter().flat_map(split_bytes).collect()),
    &[Sample] => Bytes(|trail| trail.iter().flat_map(|it| [it.at, it.score]).flat_map(u32::to_le_bytes).collect()),
    Format => Text(|format| format_word(format).to_owned()),
    &Code => Text(|code| code.as_str().to_owned()),
    &[Reason] => Text(|reasons| reasons.iter().map(|reason| reason.word()).collect::<Vec<_>>().join(" ")),
}

fn items<const N: usize, T>(bytes: &[u8], read: fn(&[u8; N]) -> T) -> Option<Vec<T>> {
    let (whole, rest) = bytes.as_chunks();
    rest.is_empty().then(|| whole.iter().map(read).collect())
}

fn move_bytes(&DealtMove { direction, cell, exponent, pause }: &DealtMove) -> [u8; 6] {
    let [a, b, c, d] = pause.to_le_bytes();
    [direction_bits(direction) | exponent << 2, cell, a, b, c, d]
}

fn read_move(&[first, cell, pause @ ..]: &[u8; 6]) -> DealtMove {
    DealtMove { direction: direction_of(first), cell, exponent: first >> 2, pause: u32::from_le_bytes(pause) }
}

fn split_bytes(split: &Split) -> [u8; 16] {
    (u128::from(split.milliseconds) << 64 | u128::from(split.move_count) << 32 | u128::from(split.tile.ilog2()))
        .to_le_bytes()
}

fn read_split(bytes: &[u8; 16]) -> Split {
    let all = u128::from_le_bytes(*bytes);
    Split { tile: 1u64.wrapping_shl(all as u32), move_count: (all >> 32) as u32, milliseconds: (all >> 64) as u64 }
}

fn read_sample(bytes: &[u8; 8]) -> Sample {
    let pair = u64::from_le_bytes(*bytes);
    Sample { at: pair as u32, score: (pair >> 32) as u32 }
}

/// A tournament's rounds have a column of their own.
pub fn format_word(format: Format) -> &'static str {
    match format {
        Format::Casual => "casual",
        Format::Tournament { .. } => "tournament",
        Format::Match => "match",
    }
}

fn board(exponents: &[u8]) -> Option<Board> {
    let size = Size::try_from(exponents.len().isqrt() as u64).ok().filter(|size| size.cells() == exponents.len())?;
    let mut board = Board::empty(size);
    board.exponents_mut().copy_from_slice(exponents);
    Some(board)
}

/// Two bits.
pub fn direction_bits(direction: Direction) -> u8 {
    match direction {
        Direction::Up => 0,
        Direction::Down => 1,
        Direction::Left => 2,
        Direction::Right => 3,
    }
}

/// From the lowest two bits.
pub fn direction_of(bits: u8) -> Direction {
    match bits & 3 {
        0 => Direction::Up,
        1 => Direction::Down,
        2 => Direction::Left,
        _ => Direction::Right,
    }
}

/// Four moves in each byte, from its low bits up.
pub fn pack_moves(moves: &[Direction]) -> Vec<u8> {
    moves.chunks(4).map(|four| four.iter().rev().fold(0, |byte, &way| byte << 2 | direction_bits(way))).collect()
}

pub fn unpack_moves(packed: &[u8], count: i64) -> Vec<Direction> {
    let four = |byte: &u8| [0, 2, 4, 6].map(|shift| direction_of(byte >> shift));
    packed.iter().flat_map(four).take(count as usize).collect()
}
