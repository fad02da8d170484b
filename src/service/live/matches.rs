//! Asking for a quick match.

use std::time::Duration;

use chrono::{SubsecRound, TimeDelta};
use tokio::time::{Instant, sleep, timeout};

use super::{Entry, Live, races::CODE_LENGTH};
use crate::{
    player::{Code, Player},
    race::{Race, Status, Who},
    service::Result,
    store,
};

/// How often one whom a rival's window is about to reach looks again.
const LOOK_AGAIN: Duration = Duration::from_millis(250);
/// How long the end of a player's last match is waited for, when it is only a matter of recording it.
const LAST_MATCH_ENDS: Duration = Duration::from_secs(5);

impl Live {
    /// The code of the player's match: the unfinished one that they have, or else a new one.
    pub async fn find_match(&self, player: &Player) -> Result<Code> {
        let (began, asked_at) = (Instant::now(), self.clock.now().trunc_subsecs(3));
        loop {
            let now = self.clock.now().trunc_subsecs(3);
            // The wait ends even if the clock stands still or steps back.
            let asked_at = asked_at.min(now - TimeDelta::seconds(began.elapsed().as_secs() as i64));
            match self.store.pair(player, &Code::random(CODE_LENGTH), asked_at, now).await {
                Ok(Some(race)) if self.has_just_ended(&race, player).await? => {}
                Ok(Some(race)) => return Ok(race.code),
                Ok(None) => sleep(LOOK_AGAIN).await,
                Err(store::Error::Taken) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Someone who has walked out, or whose time is up, wants the next match and not that one.
    async fn has_just_ended(&self, race: &Race, player: &Player) -> Result<bool> {
        let seat = race.room.seat(Who::Player(player.serial));
        let is_leaving = seat.is_some_and(|seat| seat.left && seat.open_game().is_some());
        if !is_leaving && !race.room.is_closing(self.clock.now()) {
            return Ok(false);
        }
        let mut views = self.connect_to_race(race.clone(), None, Entry::Watch).await?.views;
        let finished = views.wait_for(|view| view.status == Status::Finished);
        Ok(timeout(LAST_MATCH_ENDS, finished).await.is_ok_and(|view| view.is_ok()))
    }
}
