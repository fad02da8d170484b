//! Making sealed games and finding them.

use chrono::{DateTime, TimeDelta, Utc};
use sqlx::AssertSqlSafe;

use super::{
    Conn, Result, Store,
    columns::{Cells, DealtMoves, Flag, Reasons, SeedText, Splits, Time},
    evidence::ScreeningRow,
    rows::{PlayerRow, PositionRow},
    sql::{Sql, row, sql, values},
    versioned::{Versioned, list, lock_clause},
};
use crate::{
    engine::{RULES, Size},
    game::SealedSeed,
    ids::{GameId, GameSerial, PlayerSerial},
    player::Player,
    race::NewGame,
    ranking::Division,
    sealed::{Ending, Finish, InRace, SealedGame, Split, TIME_TO_EXPIRE},
};

/// `active_at` is never further than this behind `moved_at`.
pub(super) const ACTIVITY_STEP: TimeDelta = TimeDelta::minutes(1);

#[derive(sqlx::FromRow)]
struct GameRow {
    game_serial: GameSerial,
    game_id: GameId,
    version: i64,
    #[sqlx(flatten)]
    player: PlayerRow,
    seed: SeedText,
    rules: i64,
    start: Option<Cells>,
    ends_at: Option<Time>,
    ends_with: Option<i64>,
    #[sqlx(flatten)]
    position: PositionRow,
    recent: DealtMoves,
    splits: Splits,
    milliseconds: i64,
    made_at: Time,
    started_at: Option<Time>,
    moved_at: Time,
    controller: i64,
    ending: Option<Ending>,
    finished_at: Option<Time>,
    division: Division,
    reasons: Reasons,
    hidden: Flag,
    #[sqlx(flatten)]
    screening: ScreeningRow,
}

impl From<GameRow> for SealedGame {
    fn from(row: GameRow) -> Self {
        let (start, tile) = (row.start.map(|cells| cells.0), row.ends_with.map(|tile| tile as u64));
        Self {
            serial: row.game_serial,
            id: row.game_id,
            version: row.version,
            player: row.player.into(),
            seed: SealedSeed::new(row.seed.0),
            rules: row.rules as u32,
            race: row.ends_at.map(|Time(ends_at)| InRace { start, ends_at, tile }),
            position: row.position.position(),
            recent: row.recent.0,
            splits: row.splits.0,
            milliseconds: row.milliseconds as u64,
            created_at: row.made_at.0,
            started_at: row.started_at.map(|time| time.0),
            moved_at: row.moved_at.0,
            controller: row.controller,
            finish: row.ending.zip(row.finished_at).map(|(ending, Time(at))| Finish { ending, at }),
            division: row.division,
            reasons: row.reasons.0,
            hidden: row.hidden.0,
            screening: row.screening.screening(),
        }
    }
}

macro_rules! select_games {
    ($rest:literal) => {
        concat!(
            "SELECT g.serial AS game_serial, g.id AS game_id, version, p.serial, p.id, name, bot, banned, p.created_at,
                    seed, rules, board, score, move_count, recent, splits, milliseconds, g.created_at AS made_at,
                    started_at, moved_at, controller, ending, finished_at, division, reasons, hidden + banned AS hidden,
                    screening, CAST(NULL AS DOUBLE PRECISION) AS foresight, evidence, stage, start, ends_at, ends_with
             FROM games g JOIN players p ON p.serial = g.player ",
            $rest
        )
    };
}

impl Versioned for SealedGame {
    type Serial = GameSerial;

    const TABLE: &str = "games";

    fn serial(&self) -> GameSerial {
        self.serial
    }

    fn version(&self) -> i64 {
        self.version
    }

    async fn load(conn: &mut Conn, serials: &[GameSerial]) -> Result<Vec<Self>> {
        let query = values(select_games!("WHERE g.serial IN (VALUES ...) ORDER BY g.serial"), list(serials));
        Ok(query.all::<GameRow>(conn).await?.into_iter().map(Self::from).collect())
    }
}

impl Store {
    /// Fails with `Taken` if the player has an open game of this size.
    pub async fn add_game(
        &self,
        player: &Player,
        size: Size,
        seed: &SealedSeed,
        division: Division,
        now: DateTime<Utc>,
    ) -> Result<SealedGame> {
        let mut tx = self.write().await?;
        let insert = sql("INSERT INTO games (id, player, size, rules, seed, division, board, recent, splits,
                                             created_at, moved_at, active_at)
                          VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $8, $9, $9, $9) RETURNING serial");
        let insert = insert.bind(GameId::generate()).bind(player.serial).bind(size).bind(RULES);
        let insert = insert.bind(seed.unseal().as_str()).bind(division).bind(seed.opening(size));
        let (serial,): (GameSerial,) = insert.bind(Vec::new()).bind(now).one(&mut tx).await?;
        let game: GameRow = sql(select_games!("WHERE g.serial = $1")).bind(serial).one(&mut tx).await?;
        tx.commit().await.map(|()| game.into())
    }

    pub async fn game(&self, id: GameId) -> Result<Option<SealedGame>> {
        Ok(self.find_games(sql(select_games!("WHERE g.id = $1")).bind(id)).await?.pop())
    }

    pub async fn games(&self, ids: &[GameId]) -> Result<Vec<SealedGame>> {
        let query = values(select_games!("WHERE g.id IN (VALUES ...)"), list(ids));
        Ok(query.all::<GameRow>(&mut self.read().await?).await?.into_iter().map(SealedGame::from).collect())
    }

    pub async fn open_game(&self, player: &Player, size: Size) -> Result<Option<SealedGame>> {
        let query = sql(select_games!("WHERE player = $1 AND size = $2 AND ending IS NULL AND ends_at IS NULL"));
        Ok(self.find_games(query.bind(player.serial).bind(size)).await?.pop())
    }

    /// How many games the player has outside races, finished or open or either, and one page of them, newest first.
    pub async fn games_of(
        &self,
        player: &Player,
        finished: Option<bool>,
        with_hidden: bool,
        offset: u64,
        limit: u32,
    ) -> Result<(u64, Vec<SealedGame>)> {
        let status = match finished {
            Some(true) => "AND ending IS NOT NULL",
            Some(false) => "AND ending IS NULL",
            None => "",
        };
        let filtered = |select: &str, rest: &str| {
            let query = format!("{select} WHERE player = $1 AND hidden <= $2 AND ends_at IS NULL {status} {rest}");
            sql(AssertSqlSafe(query)).bind(player.serial).bind(with_hidden)
        };
        let total = filtered("SELECT COUNT(*) FROM games", "").number(&mut self.read().await?).await?;
        let page = filtered(select_games!(""), "ORDER BY g.serial DESC LIMIT $3 OFFSET $4").bind(limit).bind(offset);
        Ok((total as u64, self.find_games(page).await?))
    }

    /// Some games that follow `after`, oldest first: one player's, or everyone's.
    pub async fn games_after(&self, player: Option<&Player>, after: GameSerial) -> Result<Vec<SealedGame>> {
        self.find_games(match player {
            Some(player) => sql(select_games!("WHERE g.serial > $1 AND player = $2 ORDER BY g.serial LIMIT 100"))
                .bind(after)
                .bind(player.serial),
            None => sql(select_games!("WHERE g.serial > $1 ORDER BY g.serial LIMIT 100")).bind(after),
        })
        .await
    }

    /// The open games with a move since `since` that anyone may see, the highest scores first.
    pub async fn games_in_play(
        &self,
        since: DateTime<Utc>,
        division: Option<Division>,
        limit: u32,
    ) -> Result<Vec<SealedGame>> {
        let query = sql(select_games!(
            "WHERE ending IS NULL AND active_at >= $1 AND moved_at >= $2 AND move_count > 0 AND hidden + banned = 0
             AND ends_at IS NULL AND division = COALESCE($3, division) ORDER BY score DESC, g.serial LIMIT $4"
        ));
        self.find_games(query.bind(since - ACTIVITY_STEP).bind(since).bind(division).bind(limit)).await
    }

    /// Some of the open games that have gone too long without a move, or outlasted their race.
    pub async fn games_to_expire(&self, now: DateTime<Utc>) -> Result<Vec<SealedGame>> {
        let query = sql(select_games!("WHERE ending IS NULL AND active_at <= $1 AND moved_at <= $1 LIMIT 100"));
        let mut games = self.find_games(query.bind(now - TIME_TO_EXPIRE)).await?;
        let query = sql(select_games!("WHERE ending IS NULL AND ends_at IS NOT NULL AND ends_at <= $1 LIMIT 500"));
        games.extend(self.find_games(query.bind(now)).await?);
        Ok(games)
    }

    /// The splits of a player's latest finished games that are not hidden.
    pub async fn latest_splits(&self, player: &Player, games: u32) -> Result<Vec<(GameId, Size, Vec<Split>)>> {
        let query = sql("SELECT id, board, splits FROM games
                         WHERE player = $1 AND ending IS NOT NULL AND hidden = 0 AND ends_at IS NULL
                         ORDER BY serial DESC LIMIT $2");
        let rows = query.bind(player.serial).bind(games).all(&mut self.read().await?).await?;
        Ok(rows.into_iter().map(|(id, Cells(board), Splits(splits))| (id, board.size(), splits)).collect())
    }

    async fn find_games(&self, query: Sql) -> Result<Vec<SealedGame>> {
        Ok(query.all::<GameRow>(&mut self.read().await?).await?.into_iter().map(SealedGame::from).collect())
    }
}

/// Makes the games of a round's seats.
pub(super) async fn add_for_seats(tx: &mut Conn, games: Vec<&NewGame>) -> Result<()> {
    let row = |game: &&NewGame| {
        let NewGame { id, ref player, ref seed, settings, start, started_at: at } = **game;
        let (seed, division, none) = (seed.unseal().as_str(), Division::of(player, &[]), &[0u8; 0][..]);
        let (size, board, ends_at, tile) = (settings.size, game.opening(), at + settings.duration(), settings.tile());
        row![id, player.serial, size, RULES, seed, division, board, none, none, at, at, at, start, ends_at, tile]
    };
    let insert = "INSERT INTO games (id, player, size, rules, seed, division, board, recent, splits, created_at,
                                     moved_at, active_at, start, ends_at, ends_with) VALUES ...";
    values(insert, games.iter().map(row)).run(tx).await
}

/// Makes every instance read the player's open games again. Call it before changing the player's own row.
pub(super) async fn touch_games_of(tx: &mut Conn, player: PlayerSerial) -> Result<()> {
    let update = format!(
        "UPDATE games SET version = version + 1
         WHERE serial IN (SELECT serial FROM games WHERE player = $1 AND ending IS NULL {})",
        lock_clause(tx)
    );
    sql(AssertSqlSafe(update)).bind(player).run(tx).await.map(drop)
}
