//! Runs, leagues and leaderboards, and where a player's results put them. There is no database or clock here.

mod division;
mod league;
mod ledger;
mod page;
mod records;
mod run;
mod scope;
mod screening;
mod sort_key;
mod stats;
mod streak;
mod submission;

pub use division::{Division, Reason};
pub use league::{Counts, League, LeagueRefusal, MAX_LEAGUES, MAX_MEMBERS, Membership};
pub use ledger::{Ledger, RankedRating, RankedRun, Standing};
pub use page::{Achieved, Entry, LeaderboardPage, PageStart, Rank, Selection};
pub use records::{Average, RankedGame, Record, RecordPeriod};
pub use run::{DailyBest, Report, Run, RunFilter, RunOrder};
pub use scope::{LeaderboardId, Scope};
pub use screening::{EngineEvidence, Finding, Screening, Stage, Stretch};
pub use sort_key::SortKey;
pub use stats::{DayStats, score_band};
pub use streak::{Streak, Streaks};
pub use submission::{EarlierRun, NotStored, Submission, moves_digest};
