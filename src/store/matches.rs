//! Finding a player's match, or pairing them for one.

use chrono::{DateTime, Utc};

use super::{
    Result, Store, races, ratings,
    sql::sql,
    versioned::{Locked, Versioned},
};
use crate::{
    ids::RaceSerial,
    player::{Code, Player},
    race::{self, Effects, Pairing, Race, Room, SEARCH},
};

impl Store {
    /// The player's unfinished match, in which a seat may just have been reserved; or `None` if it is worth asking again
    /// shortly. Pairings take turns across all instances, so nobody gets two matches, and two who ask at once meet.
    /// Fails with `Taken` if a new room's code is in use.
    pub async fn pair(
        &self,
        player: &Player,
        new_code: &Code,
        asked_at: DateTime<Utc>,
        now: DateTime<Utc>,
    ) -> Result<Option<Race>> {
        let mut tx = self.write().await?;
        if !tx.is_sqlite() {
            sql("SELECT pg_advisory_xact_lock(2048, hashtext(current_schema()))").run(&mut tx).await?;
        }
        let own = sql("SELECT serial FROM seats JOIN races ON serial = race
                       WHERE player = $1 AND format = 'match' AND ended_at IS NULL AND expires_at > $2");
        let own: Vec<RaceSerial> = own.bind(player.serial).bind(now).column(&mut tx).await?;
        if !own.is_empty() {
            return Ok(Race::load(&mut tx, &own).await?.pop());
        }
        let rating = ratings::of_players(&mut tx, &[player.serial]).await?.into_values().next().unwrap_or_default();
        let open = sql("SELECT serial FROM races
                        WHERE planned_at > $1 AND format = 'match' AND starts_at IS NULL AND expires_at > $1");
        let open = open.bind(now).column(&mut tx).await?;
        let mut locked = Locked::<Race>::new(tx, None, &open).await?;
        if !locked.held.is_empty() && now < asked_at + SEARCH {
            return Ok(None);
        }
        let mut open = locked.load(&Vec::from_iter(locked.versions.keys().copied())).await?;

        let rooms: Vec<_> = open.iter().map(|race| &race.room).collect();
        let (old, room) = match race::pair(&rooms, player, rating, asked_at, now) {
            Pairing::Soon => return Ok(None),
            Pairing::With(index) => {
                let mut room = open[index].room.clone();
                room.reserve(player.clone(), rating, now);
                (open.swap_remove(index), room)
            }
            Pairing::Nobody => {
                let room = Room::for_match(player.clone(), rating, asked_at, now);
                let serial = races::insert(&mut locked.tx, new_code, &room).await?;
                let empty = Room { seats: Vec::new(), ..room.clone() };
                (Race { serial, code: new_code.clone(), version: 0, room: empty }, room)
            }
        };
        let mut new = old.next(room);
        locked.commit(&mut [(&old, &mut new, &Effects::default())]).await?;
        Ok(Some(new))
    }
}
