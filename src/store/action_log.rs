//! Reading the log of actions, for moderators and for the players whom they concern.

use uuid::Uuid;

use super::{
    Result, Store,
    columns::{Flag, Time},
    rows::NameRow,
    sql::{Sql, sql},
};
use crate::{
    ids::{ActionId, PlayerId},
    moderation::{Action, ActionKind, Role, SubjectId, SubjectKind},
    player::{Player, PlayerRef},
};

#[derive(sqlx::FromRow)]
struct ActionRow {
    id: ActionId,
    action: ActionKind,
    subject: Uuid,
    kind: SubjectKind,
    #[sqlx(flatten)]
    player: NameRow,
    role: Role,
    moderator_id: Option<PlayerId>,
    moderator_name: Option<String>,
    reason: String,
    former: String,
    latter: String,
    answered_appeal: Flag,
    undoing: Flag,
    undone: Flag,
    told: Flag,
    unread: Flag,
    created_at: Time,
}

impl From<ActionRow> for Action {
    fn from(row: ActionRow) -> Self {
        Self {
            id: row.id,
            kind: row.action,
            subject: SubjectId::new(row.kind, row.subject),
            player: row.player.into(),
            role: row.role,
            moderator: row.moderator_id.zip(row.moderator_name).map(|(id, name)| PlayerRef { id, name }),
            reason: row.reason,
            ratings: match (row.action, row.former.parse(), row.latter.parse()) {
                (ActionKind::Refund, Ok(former), Ok(latter)) => Some([former, latter]),
                _ => None,
            },
            names: (row.action == ActionKind::Rename).then_some([row.former, row.latter]),
            answered_appeal: row.answered_appeal.0,
            undoing: row.undoing.0,
            undone: row.undone.0,
            told: row.told.0,
            unread: row.unread.0,
            at: row.created_at.0,
        }
    }
}

macro_rules! select_actions {
    ($rest:literal) => {
        sql(concat!(
            "SELECT a.id, action, subject, kind, p.id AS player_id, p.name, role, m.id AS moderator_id,
                    m.name AS moderator_name, reason, former, latter, answered_appeal, undoing, undone, told, unread,
                    a.created_at
             FROM actions a JOIN players p ON p.serial = a.player LEFT JOIN players m ON m.serial = a.moderator ",
            $rest
        ))
    };
}

impl Store {
    pub async fn action(&self, id: ActionId) -> Result<Option<Action>> {
        Ok(self.find_actions(select_actions!("WHERE a.id = $1").bind(id)).await?.pop())
    }

    /// How many entries the log has, and one page of them. Every list here has the newest first.
    pub async fn action_log(&self, offset: u64, limit: u32) -> Result<(u64, Vec<Action>)> {
        let total = sql("SELECT COUNT(*) FROM actions").number(&mut self.read().await?).await?;
        let page = select_actions!("ORDER BY a.serial DESC LIMIT $1 OFFSET $2").bind(limit).bind(offset);
        Ok((total as u64, self.find_actions(page).await?))
    }

    pub async fn actions_about(&self, player: &Player, limit: u32) -> Result<Vec<Action>> {
        let query = select_actions!("WHERE a.player = $1 ORDER BY a.serial DESC LIMIT $2");
        self.find_actions(query.bind(player.serial).bind(limit)).await
    }

    pub async fn actions_by(&self, moderator: &Player) -> Result<Vec<Action>> {
        self.find_actions(select_actions!("WHERE a.moderator = $1 ORDER BY a.serial DESC").bind(moderator.serial)).await
    }

    /// The actions that the player is told of.
    pub async fn notices(&self, player: &Player, limit: u32) -> Result<Vec<Action>> {
        let query = select_actions!("WHERE a.player = $1 AND told = 1 ORDER BY a.serial DESC LIMIT $2");
        self.find_actions(query.bind(player.serial).bind(limit)).await
    }

    pub async fn unread_notices(&self, player: &Player) -> Result<u64> {
        let query = sql("SELECT COUNT(*) FROM actions WHERE player = $1 AND unread = 1").bind(player.serial);
        Ok(query.number(&mut self.read().await?).await? as u64)
    }

    /// Marks this notice as read, and the player's earlier ones. Returns false if it is none of theirs.
    pub async fn read_notices(&self, player: &Player, latest: ActionId) -> Result<bool> {
        let mut tx = self.write().await?;
        let find = sql("SELECT serial FROM actions WHERE id = $1 AND player = $2 AND told = 1");
        let Some((serial,)) = find.bind(latest).bind(player.serial).optional::<(i64,)>(&mut tx).await? else {
            return Ok(false);
        };
        let update = sql("UPDATE actions SET unread = 0 WHERE player = $1 AND serial <= $2 AND unread = 1");
        update.bind(player.serial).bind(serial).run(&mut tx).await?;
        tx.commit().await.map(|()| true)
    }

    /// Banned or not.
    pub async fn is_moderator(&self, player: &Player) -> Result<bool> {
        let query = sql("SELECT COUNT(*) FROM players WHERE serial = $1 AND moderator = 1").bind(player.serial);
        Ok(query.number(&mut self.read().await?).await? > 0)
    }

    async fn find_actions(&self, query: Sql) -> Result<Vec<Action>> {
        Ok(query.all::<ActionRow>(&mut self.read().await?).await?.into_iter().map(Action::from).collect())
    }
}
