//! All that is stored about a player, as one JSON document.

use chrono::{DateTime, Utc};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Game, GameReport, LeagueSummary, Profile, Report, Run, moderation::ExportedModeration, races::scores,
    results::ExportedResult,
};
use crate::{
    daily::Date,
    engine::{Outcome, RULES},
    game::PlayedGame,
    player::{Code, Player},
    race::{Race, ResultShare, Who},
    ranking,
    sealed::{DealtMove, SealedGame},
    service::{AccountData, Error, Result},
};

/// Leaderboard rows and reviews are left out, since they follow from the runs and games.
#[derive(Serialize, ToSchema)]
pub struct Export {
    /// The version of this layout.
    format: u32,
    exported_at: DateTime<Utc>,
    player: Profile,
    tokens: Vec<ExportedToken>,
    streaks: Vec<Stretch>,
    leagues: Vec<LeagueSummary>,
    /// Those that the player made.
    reports: Vec<Report>,
    /// The rooms that the player made or sits in, each with its latest race.
    races: Vec<ExportedRace>,
    /// Those that the player made of sealed games.
    game_reports: Vec<GameReport>,
    moderation: ExportedModeration,
    // These three are last, because they are streamed after the rest.
    results: Vec<ExportedResult>,
    games: Vec<ExportedGame>,
    runs: Vec<ExportedRun>,
}

/// The token itself is not stored.
#[derive(Serialize, ToSchema)]
struct ExportedToken {
    created_at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
struct Stretch {
    first_day: Date,
    last_day: Date,
}

#[derive(Serialize, ToSchema)]
struct ExportedRun {
    #[serde(flatten)]
    run: Run,
    seed: String,
    /// The version of the screening method, unless the run is a bot's.
    screening: Option<u32>,
    foresight: Option<f64>,
}

/// An open game has its `moves` here too, but not its seed.
#[derive(Serialize, ToSchema)]
struct ExportedGame {
    #[serde(flatten)]
    game: Game,
    /// For each move, the milliseconds since the move before.
    times: Vec<u32>,
}

/// A room that a player made or sits in.
#[derive(Serialize, ToSchema)]
struct ExportedRace {
    code: Code,
    /// Whether this player made the room.
    made: bool,
    /// Whether its host has removed this player from it.
    removed: bool,
    size: usize,
    seconds: Option<u32>,
    tile: Option<u64>,
    rules: u32,
    round: u32,
    starts_at: Option<DateTime<Utc>>,
    seed: Option<String>,
    seat: Option<ExportedSeat>,
}

#[derive(Serialize, ToSchema)]
struct ExportedSeat {
    ready: bool,
    away: bool,
    left: bool,
    moves: String,
    /// Pairs of seconds from the start and the score then.
    #[schema(value_type = Vec<Vec<f64>>)]
    scores: Vec<(f64, u32)>,
    /// Null before the start.
    outcome: Option<Outcome>,
}

/// The JSON of an [`Export`] in pieces, a result, game or run at a time.
pub fn export_json(
    data: AccountData,
    results: impl Stream<Item = Result<ResultShare>>,
    games: impl Stream<Item = Result<(SealedGame, Vec<DealtMove>)>>,
    runs: impl Stream<Item = Result<(ranking::Run, PlayedGame)>>,
    now: DateTime<Utc>,
) -> Result<impl Stream<Item = Result<Vec<u8>>>> {
    let head = Export {
        format: 1,
        exported_at: now,
        races: data.races.into_iter().map(|race| ExportedRace::new(race, &data.profile.player)).collect(),
        player: data.profile.into(),
        tokens: data.tokens.into_iter().map(|created_at| ExportedToken { created_at }).collect(),
        streaks: data.streaks.0.into_iter().map(|(first_day, last_day)| Stretch { first_day, last_day }).collect(),
        leagues: data.leagues.into_iter().map(LeagueSummary::from).collect(),
        reports: data.reports.into_iter().map(Report::from).collect(),
        game_reports: data.game_reports.into_iter().map(GameReport::from).collect(),
        moderation: data.moderation.into(),
        results: Vec::new(),
        games: Vec::new(),
        runs: Vec::new(),
    };
    let mut head = serde_json::to_vec(&head).map_err(Error::internal)?;
    let [tail, before_runs, before_games] =
        ["]}", r#"],"runs":["#, r#"],"games":["#].map(|end| head.split_off(head.len() - end.len()));
    let games = items(games.map_ok(move |(game, moves)| ExportedGame {
        game: Game::new(&game, Some(&moves), now),
        times: moves.iter().map(|dealt| dealt.pause).collect(),
    }));
    let runs = items(runs.map(|run| run.map(|(run, game)| ExportedRun::new(run, &game))));
    Ok(stream::iter([Ok(head)])
        .chain(items(results.map_ok(ExportedResult::from)))
        .chain(stream::iter([Ok(before_games)]))
        .chain(games)
        .chain(stream::iter([Ok(before_runs)]))
        .chain(runs)
        .chain(stream::iter([Ok(tail)])))
}

/// The inside of a JSON array.
fn items(values: impl Stream<Item = Result<impl Serialize>>) -> impl Stream<Item = Result<Vec<u8>>> {
    values.enumerate().map(|(index, value)| {
        let mut json = Vec::from_iter((index > 0).then_some(b','));
        serde_json::to_writer(&mut json, &value?).map(|()| json).map_err(Error::internal)
    })
}

impl ExportedRun {
    fn new(run: ranking::Run, game: &PlayedGame) -> Self {
        let (screening, foresight) =
            run.screening.as_ref().map_or((None, None), |found| (Some(found.method), found.foresight));
        Self { seed: run.seed.to_string(), screening, foresight, run: Run::new(run, Some(game)) }
    }
}

impl ExportedRace {
    fn new(Race { code, room, .. }: Race, player: &Player) -> Self {
        Self {
            code,
            made: room.maker == Some(player.serial),
            removed: room.removed.contains(&player.serial),
            size: room.settings.size.side(),
            seconds: room.settings.seconds(),
            tile: room.settings.tile(),
            rules: RULES,
            round: room.round,
            starts_at: room.starts_at(),
            seed: room.seed().map(ToString::to_string),
            seat: room.seat(Who::Player(player.serial)).map(|seat| ExportedSeat {
                ready: seat.ready,
                away: seat.away,
                left: seat.left,
                moves: seat.letters(0),
                scores: seat.play.as_ref().map(scores).unwrap_or_default(),
                outcome: seat.position().map(|position| position.outcome()),
            }),
        }
    }
}
