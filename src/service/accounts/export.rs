//! All that is stored about a player.

use chrono::{DateTime, Utc};
use futures_util::{Stream, TryStreamExt, stream};

use super::{Accounts, Profile};
use crate::{
    game::PlayedGame,
    ids::{GameId, GameSerial, ResultSerial, RunId},
    moderation::{Action, Case, NameReport},
    player::Player,
    race::{Race, ResultShare},
    ranking::{Membership, Report, Run, Streaks},
    sealed::{DealtMove, SealedGame},
    service::{Error, Result},
};

/// All but the results, runs and games, of which a bot can have gigabytes. Leaderboard rows and reviews follow from those.
pub struct AccountData {
    pub profile: Profile,
    /// When each token was made.
    pub tokens: Vec<DateTime<Utc>>,
    pub streaks: Streaks,
    pub leagues: Vec<Membership>,
    /// Those that the player made.
    pub reports: Vec<Report<RunId>>,
    pub game_reports: Vec<Report<GameId>>,
    /// The rooms that the player made or sits in.
    pub races: Vec<Race>,
    pub moderation: ModerationData,
}

pub struct ModerationData {
    pub is_moderator: bool,
    /// Those that the player made.
    pub name_reports: Vec<NameReport>,
    /// About the player, as are `actions`.
    pub cases: Vec<Case>,
    pub actions: Vec<Action>,
    pub actions_taken: Vec<Action>,
}

impl Accounts {
    pub async fn export(&self, player: &Player) -> Result<AccountData> {
        Ok(AccountData {
            profile: self.profile(player.clone()).await?,
            tokens: self.store.token_times(player).await?,
            streaks: self.store.streaks(player).await?,
            leagues: self.store.leagues_of(player).await?,
            reports: self.store.reports_by(player).await?,
            game_reports: self.store.reports_by(player).await?,
            races: self.store.races_of(player).await?,
            moderation: ModerationData {
                is_moderator: self.store.is_moderator(player).await?,
                name_reports: self.store.name_reports_by(player).await?,
                cases: self.store.cases_of(player).await?,
                actions: self.store.actions_about(player, u32::MAX).await?,
                actions_taken: self.store.actions_by(player).await?,
            },
        })
    }

    /// Oldest first.
    pub fn export_results(&self, player: Player) -> impl Stream<Item = Result<ResultShare>> + use<> {
        let start = (self.store.clone(), player, ResultSerial::default(), Vec::new().into_iter());
        stream::try_unfold(start, |(store, player, after, mut page)| async move {
            if page.len() == 0 {
                page = store.result_shares_after(&player, after).await?.into_iter();
            }
            let Some(mut share): Option<ResultShare> = page.next() else { return Ok(None) };
            if let Some(place) = share.place.as_ref().filter(|place| place.game.is_none()) {
                share.play = store.play_of(&share.round, place).await?;
            }
            let after = share.round.serial;
            Ok(Some((share, (store, player, after, page))))
        })
    }

    /// Oldest first, each with all its moves.
    pub fn export_games(&self, player: Player) -> impl Stream<Item = Result<(SealedGame, Vec<DealtMove>)>> + use<> {
        let start = (self.store.clone(), player, GameSerial::default(), Vec::new().into_iter());
        stream::try_unfold(start, |(store, player, after, mut page)| async move {
            if page.len() == 0 {
                page = store.games_after(Some(&player), after).await?.into_iter();
            }
            let Some(game): Option<SealedGame> = page.next() else { return Ok(None) };
            let (moves, after) = (store.moves_of_game(&game, 0..u32::MAX).await?, game.serial);
            Ok(Some(((game, moves), (store, player, after, page))))
        })
    }

    /// Oldest first, read a date at a time.
    pub fn export_runs(&self, player: Player) -> impl Stream<Item = Result<(Run, PlayedGame)>> + use<> {
        let days = stream::try_unfold((self.store.clone(), player, None), |(store, player, after)| async move {
            let mut day = Vec::new();
            for run in store.next_day_of_runs(&player, after).await? {
                let game = store.game_of(&run).await?;
                day.push((run, game));
            }
            let date = day.last().map(|(run, _)| run.date);
            Ok::<_, Error>(date.map(|date| (stream::iter(day.into_iter().map(Ok)), (store, player, Some(date)))))
        });
        days.try_flatten()
    }
}
