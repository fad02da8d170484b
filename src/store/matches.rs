//! Finding a player's match, or pairing them for one.

use chrono::{DateTime, Utc};

use super::{
    Result, Store, races, ratings,
    sql::{sql, values},
    versioned::{Locked, Versioned, list},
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
        if let Some(own) = Race::load(&mut tx, &own).await?.pop().filter(|own| !own.room.tentative) {
            return Ok(Some(own));
        }
        let rating = ratings::of_players(&mut tx, &[player.serial]).await?.into_values().next().unwrap_or_default();
        let open = sql("SELECT serial FROM races
                        WHERE planned_at > $1 AND format = 'match' AND starts_at IS NULL AND expires_at > $1");
        let serials = [open.bind(now).column(&mut tx).await?, own.clone()].concat();
        let mut locked = Locked::<Race>::new(tx, None, &serials).await?;
        if locked.held.iter().any(|held| own.contains(held) || now < asked_at + SEARCH) {
            return Ok(None);
        }
        let mut open = locked.load(&Vec::from_iter(locked.versions.keys().copied())).await?;
        let own = open.extract_if(.., |race| own.contains(&race.serial)).next();

        let pairing = race::pair(&Vec::from_iter(open.iter().map(|race| &race.room)), player, rating, asked_at, now);
        let tentative = pairing == Pairing::Soon;
        let (old, room) = match (pairing, own) {
            (Pairing::With(index), own) => {
                let given_up = list(&Vec::from_iter(own.map(|own| own.serial)));
                values("DELETE FROM races WHERE serial IN (VALUES ...)", given_up).run(&mut locked.tx).await?;
                let mut room = open[index].room.clone();
                room.reserve(player.clone(), rating, now);
                (open.swap_remove(index), room)
            }
            (Pairing::Soon, Some(_)) => return Ok(None),
            (Pairing::Nobody, Some(own)) => (own.clone(), Room { tentative, ..own.room }),
            (Pairing::Soon | Pairing::Nobody, None) => {
                let room = Room::for_match(player.clone(), rating, asked_at, now);
                let serial = races::insert(&mut locked.tx, new_code, &room).await?;
                let stored = Room { seats: Vec::new(), ..room.clone() };
                (Race { serial, code: new_code.clone(), version: 0, room: stored }, Room { tentative, ..room })
            }
        };
        let mut new = old.next(room);
        locked.commit(&mut [(&old, &mut new, &Effects::default())]).await?;
        Ok((!tentative).then_some(new))
    }
}
