//! The JSON that the API, the sockets and `admin` answer with. Their doc comments are the OpenAPI document's.

mod evidence;
mod export;
mod games;
mod leaderboards;
mod moderation;
mod players;
mod races;
mod ratings;
mod records;
mod results;
mod runs;
mod sealed;
mod transcript;

pub use evidence::{Evidence, ScreeningResult};
pub use export::{Export, export_json};
pub use games::NewTile;
pub use leaderboards::{DayStats, Leaderboard, League, LeagueSummary, Rank};
pub use moderation::{Action, ActionLog, CaseFile, Notice, Queue};
pub use players::{PlayerRef, Profile};
pub use races::{Begin, Field, RaceGame, RaceReport, RaceRoom, RaceStanding, RaceTiles};
pub use ratings::Rating;
pub use records::{RecordEntry, Records};
pub use results::{OwnResult, RaceResult, ResultGame};
pub use runs::{Report, Run, RunOrder};
pub use sealed::{Game, GameReport, GameStatus, Split};
pub use transcript::{Imported, Transcript};
