//! The results of rounds.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    NewTile, PlayerRef, Rating,
    races::{Begin, NEIGHBOURS, RaceFormat, RaceTiles, TOP_LINES, scores},
};
use crate::{
    engine::Outcome,
    player::Player,
    race::{
        self, Encounter, KeptPlace, KeptResult, Play, Racer, RatedMatch, ResultShare, Round, Strength, Total, points,
    },
};

/// A brief result has so many more lines than a brief room, whose table shifts as people come and go between rounds.
const SPARE_LINES: usize = 3;

/// A round that has ended.
#[derive(Serialize, ToSchema)]
struct ResultRound {
    id: Uuid,
    format: RaceFormat,
    /// From 1. In a casual room, one more with each rematch.
    round: u32,
    /// How many a tournament was to have, and otherwise 1.
    rounds: u32,
    size: usize,
    /// Null in a race to a tile.
    #[schema(required)]
    seconds: Option<u32>,
    /// Null in a timed race.
    #[schema(required)]
    tile: Option<u64>,
    tiles: RaceTiles,
    begin: Begin,
    /// Only for shared tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    started_at: DateTime<Utc>,
    ended_at: DateTime<Utc>,
    rated: bool,
    drawn: bool,
    /// How many took part, also those who are no longer shown.
    total: u32,
}

impl From<&Round> for ResultRound {
    fn from(round: &Round) -> Self {
        let settings = round.settings;
        Self {
            id: round.id.0,
            format: settings.format.into(),
            round: round.number,
            rounds: round.settings.rounds(),
            size: settings.size.side(),
            seconds: settings.seconds(),
            tile: settings.tile(),
            tiles: settings.dealing.into(),
            begin: settings.dealing.into(),
            seed: round.seed.as_ref().map(ToString::to_string),
            started_at: round.started_at,
            ended_at: round.ended_at,
            rated: round.rated,
            drawn: round.drawn,
            total: round.racers,
        }
    }
}

/// A deleted or banned player's place is left out, as is that of a hidden game. The others keep their ranks.
#[derive(Serialize, ToSchema)]
pub struct RaceResult {
    #[serde(flatten)]
    round: ResultRound,
    /// The id of the player who won. Null in a draw, or if the first never moved, left early or is not shown.
    #[schema(required)]
    winner: Option<Uuid>,
    /// In rank order.
    standings: Vec<ResultStanding>,
    /// One for each standing. Of more than 8, only the first 5 and the caller's own have `moves` and `scores`.
    games: Vec<ResultGame>,
    /// A tournament's table after this round, and otherwise empty.
    table: Vec<ResultTotal>,
    /// Each round of a tournament that has ended so far, and otherwise empty.
    results: Vec<RoundRef>,
}

impl RaceResult {
    /// No games, and of a tournament only the round's first place and the racers whom the viewer's phone lists.
    pub fn brief(mut result: KeptResult, viewer: Option<&Player>) -> Self {
        if result.round.settings.is_tournament() {
            let KeptResult { places, table, .. } = &mut result;
            let own = table.iter().find(|total| total.racer.is(viewer)).map(|total| total.rank);
            let is_near = |rank: u32| own.is_some_and(|own| rank.abs_diff(own) as usize <= NEIGHBOURS + SPARE_LINES);
            table.retain(|total| total.rank as usize <= TOP_LINES + SPARE_LINES || is_near(total.rank));
            places.retain(|place| place.rank == 1 || table.iter().any(|total| total.racer == place.racer));
        }
        Self::new(&result, &[])
    }

    /// `plays` has one for each place that is to be in `games`.
    pub fn new(result: &KeptResult, plays: &[Option<Play>]) -> Self {
        let games = result.places.iter().zip(plays);
        Self {
            round: (&result.round).into(),
            winner: result.winner().map(|place| place.racer.named().id.0),
            standings: result.places.iter().map(ResultStanding::from).collect(),
            games: games.map(|(place, play)| ResultGame::new(&result.round, place, play.as_ref())).collect(),
            table: result.table.iter().map(ResultTotal::from).collect(),
            results: result.rounds.iter().map(|&(round, id)| RoundRef { round, id: id.0 }).collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct RoundRef {
    round: u32,
    id: Uuid,
}

#[derive(Serialize, ToSchema)]
struct ResultStanding {
    rank: u32,
    player: PlayerRef,
    /// One of the server's own opponents, or a player who registered as a bot.
    bot: bool,
    /// Only the server's own opponents have one. Their ids are no player's.
    #[schema(required)]
    strength: Option<Strength>,
    #[serde(flatten)]
    outcome: Outcome,
    /// They left or resigned while they could still move.
    walked_out: bool,
    /// What the place earned in a tournament.
    points: f64,
    /// What a rated match did to a player's rating.
    #[schema(required)]
    rating: Option<RatingChange>,
}

impl From<&KeptPlace> for ResultStanding {
    fn from(place: &KeptPlace) -> Self {
        Self {
            rank: place.rank,
            player: place.racer.named().into(),
            bot: place.racer.is_bot(),
            strength: if let Racer::Opponent(strength) = place.racer { Some(strength) } else { None },
            outcome: place.position.outcome(),
            walked_out: place.walked_out,
            points: points(place.points),
            rating: place.rating.as_ref().map(RatingChange::from),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct RatingChange {
    /// As it was at the time, as is `after`.
    before: i64,
    after: i64,
    /// The rating had not yet settled after this match.
    provisional: bool,
    /// The rival has been found to cheat, so any loss has been given back.
    refunded: bool,
    /// The player's own game has been set apart, so any gain has been taken back.
    forfeited: bool,
}

impl From<&RatedMatch> for RatingChange {
    fn from(&RatedMatch { before, after, rating, encounter, .. }: &RatedMatch) -> Self {
        let Encounter { refunded, forfeited, .. } = encounter;
        let [before, after] = [before, after].map(|value| value.round() as i64);
        Self { before, after, provisional: rating.is_provisional(), refunded, forfeited }
    }
}

#[derive(Serialize, ToSchema)]
struct ResultTotal {
    rank: u32,
    player: PlayerRef,
    bot: bool,
    points: f64,
}

impl From<&Total> for ResultTotal {
    fn from(Total { rank, racer, points: earned }: &Total) -> Self {
        Self { rank: *rank, player: racer.named().into(), bot: racer.is_bot(), points: points(*earned) }
    }
}

/// How one racer played.
#[derive(Serialize, ToSchema)]
pub struct ResultGame {
    player: PlayerRef,
    /// The id of the sealed game, whose transcript has its tiles. Null for shared tiles and the server's own opponents.
    #[schema(required)]
    game: Option<Uuid>,
    /// The board before the first move.
    #[schema(required)]
    start: Option<Vec<Vec<u64>>>,
    #[schema(required)]
    moves: Option<String>,
    /// Pairs of seconds from the start and the score then, a second or more apart.
    #[schema(required, value_type = Option<Vec<Vec<f64>>>)]
    scores: Option<Vec<(f64, u32)>>,
    /// The tile that followed each move of one of the server's own opponents in a sealed room, whose seed stays secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    spawns: Option<Vec<NewTile>>,
}

impl ResultGame {
    pub fn new(round: &Round, place: &KeptPlace, play: Option<&Play>) -> Self {
        let on_secret_seed = play.filter(|_| round.seed.is_none() && place.game.is_none());
        Self {
            player: place.racer.named().into(),
            game: place.game.map(|id| id.0),
            start: play.map(|play| play.game.start().rows()),
            moves: play.map(|play| play.game.letters(0)),
            scores: play.map(scores),
            spawns: on_secret_seed.map(|play| play.game.turns().map(|turn| turn.spawn.into()).collect()),
        }
    }
}

/// A result from one player's side.
#[derive(Serialize, ToSchema)]
pub struct OwnResult {
    #[serde(flatten)]
    round: ResultRound,
    standing: ResultStanding,
    /// The id of the player's sealed game.
    #[schema(required)]
    game: Option<Uuid>,
    /// The other, if two raced.
    #[schema(required)]
    rival: Option<ResultStanding>,
    /// The player's line in a tournament's table after this round.
    #[schema(required)]
    overall: Option<ResultTotal>,
}

impl From<&race::OwnResult> for OwnResult {
    fn from(own: &race::OwnResult) -> Self {
        Self {
            round: (&own.round).into(),
            standing: (&own.place).into(),
            game: own.place.game.map(|id| id.0),
            rival: own.rival.as_ref().map(Into::into),
            overall: own.total.as_ref().map(Into::into),
        }
    }
}

/// What one result keeps of a player.
#[derive(Serialize, ToSchema)]
pub struct ExportedResult {
    #[serde(flatten)]
    round: ResultRound,
    /// Null if the player sat this round of a tournament out, as is `played`.
    #[schema(required)]
    standing: Option<ResultStanding>,
    /// The moves of a sealed game are in `games`.
    #[schema(required)]
    played: Option<ResultGame>,
    /// The player's line in a tournament's table after this round.
    #[schema(required)]
    overall: Option<ResultTotal>,
    /// Null unless it was a rated match.
    #[schema(required)]
    rating: Option<ExportedRating>,
}

/// The player's rating after a match, with all refunds since, and what went into it.
#[derive(Serialize, ToSchema)]
struct ExportedRating {
    #[serde(flatten)]
    rating: Rating,
    volatility: f64,
    /// From 0 to 1: repeated wins over one rival count for less.
    weight: f64,
    rival_value: f64,
    rival_deviation: f64,
}

impl From<RatedMatch> for ExportedRating {
    fn from(RatedMatch { rating, encounter, .. }: RatedMatch) -> Self {
        let Encounter { weight, rival_value, rival_deviation, .. } = encounter;
        Self { rating: rating.into(), volatility: rating.volatility, weight, rival_value, rival_deviation }
    }
}

impl From<ResultShare> for ExportedResult {
    fn from(ResultShare { round, place, play, total }: ResultShare) -> Self {
        Self {
            round: (&round).into(),
            standing: place.as_ref().map(Into::into),
            rating: place.as_ref().and_then(|place| place.rating).map(Into::into),
            played: place.map(|place| ResultGame::new(&round, &place, play.as_ref())),
            overall: total.as_ref().map(Into::into),
        }
    }
}
