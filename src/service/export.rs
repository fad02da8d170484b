//! All that is stored about a player, as one JSON document.

use chrono::{DateTime, Utc};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;

use super::{App, Error, Profile, Result, races::ExportedRace};
use crate::{
    daily::Date,
    store::{LeagueSummary, Player, Report, Run},
};

/// Leaderboard rows and reviews are left out, since they follow from the runs.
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
    // Last, because it is streamed after the rest.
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

impl App {
    /// The JSON of an [`Export`] in pieces, a date of runs at a time: a bot's can run to gigabytes.
    pub async fn export(&self, player: Player) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
        let streaks = self.store.streaks(&player).await?.0;
        let head = Export {
            format: 1,
            exported_at: self.now(),
            player: self.profile(&player).await?,
            tokens: self
                .store
                .token_times(&player)
                .await?
                .into_iter()
                .map(|created_at| ExportedToken { created_at })
                .collect(),
            streaks: streaks.into_iter().map(|(first_day, last_day)| Stretch { first_day, last_day }).collect(),
            leagues: self.store.leagues_of(&player).await?,
            reports: self.store.reports_by(&player).await?,
            races: self.exported_races(&player).await?,
            runs: Vec::new(),
        };
        let mut head = serde_json::to_vec(&head).map_err(Error::internal)?;
        let tail = head.split_off(head.len() - "]}".len());
        let days = stream::try_unfold((self.clone(), player, None), |(app, player, after)| async move {
            let day = app.export_next_day(&player, after).await?;
            Ok(day.map(|(json, date)| (json, (app, player, Some(date)))))
        });
        Ok(stream::iter([Ok(head)]).chain(days).chain(stream::iter([Ok(tail)])))
    }

    async fn export_next_day(&self, player: &Player, after: Option<Date>) -> Result<Option<(Vec<u8>, Date)>> {
        let (mut json, mut date) = (Vec::new(), None);
        for run in self.store.next_day_of_runs(player, after).await? {
            json.extend(date.or(after).map(|_| b','));
            date = Some(run.date);
            let (seed, (screening, foresight)) = (run.seed.to_string(), run.screening.unzip());
            let run = ExportedRun { run: self.with_moves(run).await?, seed, screening, foresight };
            serde_json::to_writer(&mut json, &run).map_err(Error::internal)?;
        }
        Ok(date.map(|date| (json, date)))
    }
}
