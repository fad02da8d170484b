//! Players.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Rating;
use crate::{player, ranking::Streak, service};

/// How a player is named beside something of theirs.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct PlayerRef {
    pub id: Uuid,
    pub name: String,
}

impl From<player::PlayerRef> for PlayerRef {
    fn from(player: player::PlayerRef) -> Self {
        Self { id: player.id.0, name: player.name }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Profile {
    pub id: Uuid,
    pub name: String,
    pub bot: bool,
    /// Only the banned player themselves can see this true.
    pub banned: bool,
    pub streak: Streak,
    /// The highest tile of their finished sealed 4×4 games in `people`.
    #[schema(required)]
    pub sealed_tile: Option<u64>,
    /// Null before their first rated match.
    #[schema(required)]
    pub rating: Option<Rating>,
    pub created_at: DateTime<Utc>,
}

impl From<service::Profile> for Profile {
    fn from(service::Profile { player, streak, sealed_tile, rating }: service::Profile) -> Self {
        let player::Player { id, name, bot, banned, created_at, .. } = player;
        Self { id: id.0, name, bot, banned, streak, sealed_tile, rating: rating.map(Rating::from), created_at }
    }
}
