//! Whatever happens in tournaments and matches.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;

#[derive(Clone, Debug)]
enum Happening {
    Join(i64),
    Send(i64, Event),
    Score(i64, u64),
    RunOut(i64),
    Resign(i64),
    /// The player is deleted, which takes their seat without an event, and closes a match that is then empty.
    Vanish(i64),
    Wait(i64),
    /// The server ends the games that the room asks it to.
    StopGames,
    /// Every instance is down for so long.
    Outage(i64),
}

fn happenings(players: i64) -> impl Strategy<Value = Happening> {
    let command = prop_oneof![
        3 => Just(Command::StartNow),
        2 => Just(Command::Pause),
        2 => Just(Command::Resume),
        1 => (0..players).prop_map(|player| Command::Remove(player_id(player))),
    ];
    let events = vec![Event::Ready, Event::Leave, Event::Disconnect, Event::Present, Event::Lapse, Event::Rematch];
    prop_oneof![
        12 => (0..players).prop_map(Happening::Join),
        8 => (0..players, prop::sample::select(events)).prop_map(|(player, event)| Happening::Send(player, event)),
        4 => (0..2i64, command).prop_map(|(player, command)| Happening::Send(player, Event::Host(command))),
        10 => (0..players, 0..4u64).prop_map(|(player, points)| Happening::Score(player, 4 * points)),
        2 => (0..players).prop_map(Happening::RunOut),
        1 => (0..players).prop_map(Happening::Resign),
        1 => (0..3 * players).prop_map(Happening::Vanish),
        10 => prop_oneof![4 => 0..4000i64, 1 => 0..70_000i64].prop_map(Happening::Wait),
        6 => Just(Happening::StopGames),
        1 => (0..40_000i64).prop_map(Happening::Outage),
    ]
}

impl Table {
    fn undergo(&mut self, happening: &Happening) {
        let before = self.room.clone();
        let outcome = match *happening {
            Happening::Join(player) => self.join(player),
            Happening::Send(player, ref event) => self.send(player, event.clone()),
            _ => Ok(()),
        };
        assert!(outcome.is_ok() || self.room == before, "a refusal changed the room");
        match *happening {
            Happening::Join(_) | Happening::Send(..) => {}
            Happening::Score(player, points) => self.score(player, points),
            Happening::RunOut(player) => self.run_out_of_moves(player),
            Happening::Resign(player) => self.resign(player),
            Happening::Vanish(player) => {
                self.room.seats.retain(|seat| seat.who() != who(player));
                if self.room.is_match() && self.room.people().next().is_none() {
                    self.room.expires_at = self.now;
                }
            }
            Happening::Wait(milliseconds) => self.now += TimeDelta::milliseconds(milliseconds),
            Happening::StopGames => self.stop_games(),
            Happening::Outage(milliseconds) => {
                self.now += TimeDelta::milliseconds(milliseconds);
                self.room.note_outage(self.now);
            }
        }
        self.wait(0);
        self.assert_sound();
    }

    fn assert_sound(&self) {
        let (room, results) = (&self.room, &self.effects.results);
        let is_over = room.status(self.now) == Status::Finished;
        let rounds = Vec::from_iter(results.iter().map(|result| result.round));
        assert_eq!(rounds, Vec::from_iter(1..room.round + u32::from(is_over)), "each round has one result");
        assert_eq!(room.result, results.last().map(|result| result.id));
        assert!(room.round <= room.settings.rounds() && room.seats.len() <= room.settings.seats);
        assert!(room.is_running() || !room.has_open_games(), "a game has outlasted its round");
        assert!(room.seats.is_sorted_by(|a, b| a.number < b.number) && room.seed().is_none());
        assert!(room.removed.iter().all(|&player| room.seat(Who::Player(player)).is_none()));
        assert!(results.iter().all(|result| !result.rated || (room.is_match() && result.places.len() == 2)));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_tournament_ends_with_one_result_a_round_and_points_that_follow_from_the_places(
        rounds in 1..4u64,
        starts_in in prop::option::of(0..20_000i64),
        steps in prop::collection::vec(happenings(7), 0..200),
    ) {
        let settings = RaceSettings::new(Size::Four, Some(20), None).unwrap().with_seats(Dealing::Sealed, Some(5));
        let settings = settings.unwrap().with_rounds(rounds + u64::from(starts_in.is_none()), starts_in.is_some());
        let mut table = Table::with(settings.unwrap(), starts_in);
        table.wait(0);
        steps.iter().for_each(|step| table.undergo(step));

        for result in &table.effects.results {
            let rivals = result.places.len().saturating_sub(1);
            for (place, below) in result.places.iter().zip((0..=rivals).rev()) {
                let Played::Sealed { position, .. } = place.played else { panic!("people play sealed games") };
                let share = if position.move_count == 0 || rivals == 0 { 0.0 } else { below as f64 / rivals as f64 };
                prop_assert!((f64::from(place.points) / 1e6 - 100.0 * share).abs() < 1e-5);
            }
            prop_assert!(result.table.is_sorted_by(|a, b| a.points + 10_000 > b.points));
        }

        // Given a start and someone to play, it runs to its last round by itself.
        table.room.seats.retain(|seat| seat.number % 2 == 0);
        (10..12).for_each(|player| drop(table.join(player)));
        let seated = table.room.seats.iter().map(|seat| seat.player().name.parse().unwrap());
        Vec::from_iter(seated).into_iter().for_each(|player| table.join(player).unwrap());
        table.command(Command::Resume).unwrap();
        let _ = table.command(Command::StartNow);
        for _ in 0..12 {
            table.serve(20_000);
            table.assert_sound();
        }
        prop_assert_eq!((table.wait(0), table.room.round), (Status::Finished, table.room.settings.rounds()));
        prop_assert!(table.room.due_at().is_none() && table.room.expires_at <= table.now + TimeDelta::days(1));
    }

    #[test]
    fn nobody_sits_in_two_matches_and_each_starts_in_time_and_has_one_result(
        steps in prop::collection::vec(prop_oneof![
            1 => (0..6i64).prop_map(Ok),
            3 => happenings(6).prop_map(Err),
        ], 0..120),
    ) {
        let (mut tables, mut now) = (Vec::<(Table, DateTime<Utc>)>::new(), START);
        let is_live = |table: &Table| table.now < table.room.expires_at && table.room.result.is_none();
        for step in steps {
            match step {
                // As the store pairs one who asks.
                Ok(serial) if tables.iter().any(|(it, _)| is_live(it) && it.room.seat(who(serial)).is_some()) => {}
                Ok(serial) => {
                    let asker = Player { bot: serial == 5, ..player(serial) };
                    let rating = Rating { value: 600.0 + 150.0 * serial as f64, ..Rating::default() };
                    let rooms = Vec::from_iter(tables.iter().map(|(table, _)| &table.room));
                    match pair(&rooms, &asker, rating, now, now) {
                        Pairing::With(index) => tables[index].0.room.reserve(asker, rating, now),
                        Pairing::Soon => {}
                        Pairing::Nobody => {
                            tables.push((Table::around(Room::for_match(asker, rating, now, now), now), now));
                        }
                    }
                }
                Err(happening) => {
                    if let Happening::Wait(milliseconds) | Happening::Outage(milliseconds) = happening {
                        now += TimeDelta::milliseconds(milliseconds);
                    }
                    for (table, _) in &mut tables {
                        if table.now < table.room.expires_at {
                            table.undergo(&happening);
                        }
                        table.now = now;
                    }
                }
            }
            let mut seated = HashSet::new();
            for (table, asked_at) in tables.iter().filter(|(table, _)| is_live(table)) {
                let room = &table.room;
                let people = || room.seats.iter().filter(|seat| seat.is_person());
                prop_assert!(people().all(|seat| seated.insert(seat.player().id)), "someone sits in two matches");
                prop_assert!(people().all(Seat::is_bot) || !people().any(Seat::is_bot));
                // Whoever has been there since they asked is playing within 15 seconds.
                let has_waited = |seat: &Seat| !seat.away && seat.seen_at <= *asked_at + SEARCH;
                prop_assert!(!room.is_lobby() || now < *asked_at + TimeDelta::seconds(15) || !people().any(has_waited));
            }
        }

        // With nobody doing anything more, a match is played out or expires.
        for (table, _) in tables.iter_mut().filter(|(table, _)| is_live(table)) {
            table.wait(15_000);
            table.wait(3000);
            // The bots are not what is tested here, and are slow.
            table.room.seats.iter_mut().filter(|seat| !seat.is_person()).for_each(|bot| bot.left = true);
            let status = table.serve(120_000);
            table.assert_sound();
            prop_assert!(status == Status::Finished || table.room.expires_at <= table.now);
        }
    }
}
