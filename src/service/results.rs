//! Reading the results of rounds, as each viewer may see them.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    Client, Clock, ErrorCode, Length, Paging, Result,
    locks::Locks,
    visibility::{Subject, Visible, visible, visible_part},
};
use crate::{
    engine::Position,
    ids::ResultId,
    player::Player,
    race::{KeptPlace, KeptResult, OwnResult, Play, RatedMatch, Rivalry, Round, Sample},
    sealed::{DealtMove, SealedGame},
    store::Store,
};

/// A chart can tell this many lines apart. Of more racers it has the leaders and the viewer.
const CHARTED: usize = 8;
const LEADERS_CHARTED: usize = 5;
/// What reading a move, playing it again and writing it out costs.
const TIME_FOR_A_MOVE: Duration = Duration::from_nanos(500);
/// The score against each rival is that of a player's latest results, without the crowds of tournaments.
pub const RESULTS_WITH_RIVALS: u32 = 1000;
pub const MAX_RIVALS_IN_A_ROUND: u32 = 8;
const RIVALS_LISTED: u32 = 100;

pub struct Results {
    store: Store,
    clock: Clock,
    readings: Locks<ResultId, Option<Arc<Reading>>>,
}

/// What is the same for everyone who asks for a result.
struct Reading {
    began: Instant,
    result: KeptResult,
    /// The leaders', by rank.
    plays: HashMap<u32, Play>,
}

impl Results {
    pub fn new(store: Store, clock: Clock) -> Self {
        Self { store, clock, readings: Locks::new() }
    }

    pub async fn result(&self, id: ResultId, viewer: Option<&Player>) -> Result<KeptResult> {
        Ok(visible_part(self.stored(id).await?, viewer, self.clock.now()))
    }

    async fn stored(&self, id: ResultId) -> Result<KeptResult> {
        self.store.result(id).await?.ok_or_else(|| ErrorCode::NotFound.because(format!("there is no result {id}")))
    }

    /// The result of a tournament's round.
    pub async fn with_table(&self, id: ResultId, viewer: Option<&Player>) -> Result<KeptResult> {
        let result = Some(self.result(id, viewer).await?).filter(|result| result.round.settings.is_tournament());
        result.ok_or_else(|| ErrorCode::NotFound.because("this race was not part of a tournament, so it has no table"))
    }

    /// The result that a sealed game has a place in.
    pub async fn result_with(&self, game: &SealedGame) -> Result<Option<ResultId>> {
        Ok(if game.race.is_some() { self.store.result_with_game(&game.player, game.id).await? } else { None })
    }

    /// For when a whole room asks at once.
    pub async fn shared(&self, id: ResultId, viewer: Option<&Player>, client: &Client) -> Result<KeptResult> {
        client.admit(Length::Short)?;
        Ok(visible_part(self.reading(id).await?.result.clone(), viewer, self.clock.now()))
    }

    /// A result, and for each place its moves and scores if a chart would draw them.
    pub async fn charted(
        &self,
        id: ResultId,
        viewer: Option<&Player>,
        client: &Client,
    ) -> Result<(KeptResult, Vec<Option<Play>>)> {
        client.admit(Length::Short)?;
        let reading = self.reading(id).await?;
        let result = visible_part(reading.result.clone(), viewer, self.clock.now());
        let mut plays = Vec::new();
        for (index, place) in result.places.iter().enumerate() {
            if index >= leaders(&result).len() && !place.racer.is(viewer) {
                plays.push(None);
                continue;
            }
            client.charge(TIME_FOR_A_MOVE * place.position.move_count);
            plays.push(match reading.plays.get(&place.rank) {
                Some(play) => Some(play.clone()),
                None => self.find_play(&result.round, place).await?,
            });
        }
        Ok((result, plays))
    }

    /// A whole room asks as its round ends. Those who wait share a reading that began after they asked, so it takes one
    /// connection and is never out of date.
    async fn reading(&self, id: ResultId) -> Result<Arc<Reading>> {
        let asked = Instant::now();
        let mut latest = self.readings.lock(id).await;
        if let Some(reading) = latest.as_ref().filter(|reading| reading.began > asked) {
            return Ok(reading.clone());
        }
        let (began, result, mut plays) = (Instant::now(), self.stored(id).await?, HashMap::new());
        for place in leaders(&result) {
            plays.extend(self.find_play(&result.round, place).await?.map(|play| (place.rank, play)));
        }
        Ok(latest.insert(Arc::new(Reading { began, result, plays })).clone())
    }

    /// A round, and the place in it that has this rank.
    pub async fn place(&self, id: ResultId, rank: u32, viewer: Option<&Player>) -> Result<(KeptResult, KeptPlace)> {
        let result = self.result(id, viewer).await?;
        let place = result.places.iter().find(|place| place.rank == rank).cloned();
        Ok((result, place.ok_or_else(|| no_place(rank))?))
    }

    pub async fn play(&self, round: &Round, place: &KeptPlace, client: &Client) -> Result<Play> {
        client.admit(Length::Short)?;
        client.charge(TIME_FOR_A_MOVE * place.position.move_count);
        self.find_play(round, place).await?.ok_or_else(|| no_place(place.rank))
    }

    /// `None` if its player has gone since the place was read.
    async fn find_play(&self, round: &Round, place: &KeptPlace) -> Result<Option<Play>> {
        let Some(id) = place.game else { return Ok(self.store.play_of(round, place).await?) };
        let Some(game) = self.store.game(id).await? else { return Ok(None) };
        Ok(Some(sealed_play(round, &game, &self.store.moves_of_game(&game, 0..u32::MAX).await?)))
    }

    /// For each line of the table, what it earned in each round so far, in millionths of a point.
    pub async fn points_by_round(&self, result: &KeptResult, viewer: Option<&Player>) -> Result<Vec<Vec<Option<u32>>>> {
        let mut points = vec![vec![None; result.round.number as usize]; result.table.len()];
        for earned in self.store.earned_until(&result.round).await? {
            let line = result.table.iter().position(|total| total.racer == earned.place.racer);
            if let Some(line) = line.filter(|_| self.shows(Subject::Place(&earned.place), viewer)) {
                points[line][earned.round as usize - 1] = Some(earned.place.points);
            }
        }
        Ok(points)
    }

    /// How many results the player has, and one page of them, newest first.
    pub async fn results_of(
        &self,
        player: &Player,
        viewer: Option<&Player>,
        paging: Paging,
    ) -> Result<(u64, Vec<OwnResult>)> {
        let own = viewer.is_some_and(|viewer| viewer.id == player.id);
        let (count, mut results) = self.store.results_of(player, own, paging.offset, paging.limit).await?;
        for result in &mut results {
            result.rival.take_if(|rival| !self.shows(Subject::Place(rival), viewer));
        }
        Ok((count, results))
    }

    /// The player's latest rated matches, oldest first.
    pub async fn latest_matches(&self, player: &Player, limit: u32) -> Result<Vec<RatedMatch>> {
        let Some(rating) = self.store.rating(player).await? else { return Ok(Vec::new()) };
        Ok(self.store.rating_history(player, rating.games.saturating_sub(limit), limit).await?)
    }

    /// Those met most often come first.
    pub async fn rivalries(&self, player: &Player, viewer: Option<&Player>) -> Result<Vec<Rivalry>> {
        let mut all = self.store.rivalries(player, RESULTS_WITH_RIVALS, MAX_RIVALS_IN_A_ROUND, RIVALS_LISTED).await?;
        all.retain(|rivalry| self.shows(Subject::Racer(&rivalry.rival), viewer));
        Ok(all)
    }

    fn shows(&self, subject: Subject, viewer: Option<&Player>) -> bool {
        visible(subject, viewer, self.clock.now()) > Visible::Nothing
    }
}

/// The places that a chart draws for everyone.
fn leaders(result: &KeptResult) -> &[KeptPlace] {
    if result.places.len() <= CHARTED { &result.places } else { &result.places[..LEADERS_CHARTED] }
}

fn no_place(rank: u32) -> super::Error {
    ErrorCode::NotFound.because(format!("this result has no game in place {rank}"))
}

/// A sealed game's clock starts with its first move, and the round's before that.
fn sealed_play(round: &Round, game: &SealedGame, moves: &[DealtMove]) -> Play {
    let first = game.started_at.map_or(0, |first| (first - round.started_at).num_milliseconds().max(0) as u32);
    let (mut trail, mut position, mut at) = (Vec::new(), Position::at(game.opening()), first);
    for dealt in moves {
        dealt.repeat_on(&mut position);
        at = at.saturating_add(dealt.pause);
        Sample::add(&mut trail, at, position.score);
    }
    Play { game: game.played(moves), trail }
}
