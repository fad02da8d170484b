//! Making, joining and running leagues.

use uuid::Uuid;

use super::{App, Error, ErrorCode, Result};
use crate::{
    player::Code,
    ranking::Counts,
    store::{League, LeagueRefusal, LeagueSummary, MOST_LEAGUES, MOST_MEMBERS, Player},
};

/// 52 bits: the code is all that keeps a league private.
const CODE_LENGTH: usize = 12;

impl From<LeagueRefusal> for Error {
    fn from(refusal: LeagueRefusal) -> Self {
        match refusal {
            LeagueRefusal::Full => {
                ErrorCode::LeagueFull.because(format!("a league has at most {MOST_MEMBERS} members"))
            }
            LeagueRefusal::TooManyLeagues => ErrorCode::TooManyLeagues
                .because(format!("a player is in at most {MOST_LEAGUES} leagues; leave one first")),
        }
    }
}

impl App {
    pub async fn make_league(&self, maker: &Player, name: &str, counts: Counts) -> Result<League> {
        let code = Code::random(CODE_LENGTH);
        self.store.add_league(maker, &code, &self.name(name)?, counts, self.now()).await??;
        self.league(code.as_str()).await
    }

    pub async fn league(&self, code: &str) -> Result<League> {
        let unknown = || ErrorCode::NotFound.because("no league has that code; it may have been replaced");
        self.store.league(&Code::read(code).ok_or_else(unknown)?).await?.ok_or_else(unknown)
    }

    pub async fn leagues_of(&self, player: &Player) -> Result<Vec<LeagueSummary>> {
        Ok(self.store.leagues_of(player).await?)
    }

    pub async fn join_league(&self, player: &Player, code: &str) -> Result<()> {
        Ok(self.store.join_league(&self.league(code).await?, player, self.now()).await??)
    }

    /// Anyone may remove themselves.
    pub async fn remove_member(&self, caller: &Player, code: &str, member: Uuid) -> Result<()> {
        let league =
            if member == caller.id { self.league(code).await? } else { self.league_run_by(caller, code).await? };
        Ok(self.store.remove_member(&league, member).await?)
    }

    pub async fn rename_league(&self, caller: &Player, code: &str, name: &str) -> Result<League> {
        let league = self.league_run_by(caller, code).await?;
        self.store.change_league(&league, Some(&self.name(name)?), None).await?;
        self.league(code).await
    }

    /// Members stay; the old code and its links stop working.
    pub async fn replace_league_code(&self, caller: &Player, code: &str) -> Result<League> {
        let (league, code) = (self.league_run_by(caller, code).await?, Code::random(CODE_LENGTH));
        self.store.change_league(&league, None, Some(&code)).await?;
        Ok(League { code, ..league })
    }

    async fn league_run_by(&self, caller: &Player, code: &str) -> Result<League> {
        let league = self.league(code).await?;
        if league.members.first().is_some_and(|first| first.id == caller.id) {
            return Ok(league);
        }
        Err(ErrorCode::Forbidden.because("only the league's first member, who runs it, can do that"))
    }
}
