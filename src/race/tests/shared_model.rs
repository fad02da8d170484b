//! Whatever happens in a casual room on shared tiles.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::engine::{Action, MoveList, replay};

#[derive(Clone, Debug)]
enum Happening {
    Join(i64),
    Send(i64, Event),
    /// So many legal moves, after repeating some that are accepted.
    Play(i64, usize, usize),
    Wait(i64),
    Opponents,
    /// The player is deleted, which takes their seat without an event.
    Vanish(i64),
}

fn steps() -> impl Strategy<Value = Happening> {
    let player = || prop_oneof![4 => 0..3i64, 1 => 0..12i64];
    let strength = || prop::sample::select(CASUAL_BOTS[..2].to_vec());
    let any_moves = (0..8usize, prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 0..6));
    let event = prop_oneof![
        8 => Just(Event::Ready),
        1 => Just(Event::Leave),
        2 => Just(Event::Disconnect),
        2 => Just(Event::Present),
        1 => Just(Event::Lapse),
        1 => (0..4i64).prop_map(|player| Event::Host(Command::Remove(player_id(player)))),
        2 => Just(Event::Rematch),
        1 => strength().prop_map(Command::AddOpponent).prop_map(Event::Host),
        1 => strength().prop_map(Command::RemoveOpponent).prop_map(Event::Host),
        3 => any_moves.prop_map(|(from, moves)| Event::Moves { from, moves }),
    ];
    prop_oneof![
        12 => player().prop_map(Happening::Join),
        24 => (player(), event).prop_map(|(player, event)| Happening::Send(player, event)),
        18 => (player(), 0..4usize, 0..80usize).prop_map(|(player, again, count)| Happening::Play(player, again, count)),
        12 => prop_oneof![4 => 0..4000i64, 1 => 0..40_000i64].prop_map(Happening::Wait),
        3 => Just(Happening::Opponents),
        1 => player().prop_map(Happening::Vanish),
    ]
}

/// What each racer was told is accepted, kept apart from the room.
#[derive(Default)]
struct Acknowledged(HashMap<(u32, String), Vec<Direction>>);

impl Acknowledged {
    fn of(&mut self, room: &Room, who: Who) -> &mut Vec<Direction> {
        self.0.entry((room.round, format!("{who:?}"))).or_default()
    }

    fn apply(&mut self, table: &mut Table, who: Who, event: Event) {
        let before = table.room.clone();
        match (table.apply(who, event.clone()), event) {
            (Err(_), _) => assert_eq!(table.room, before, "a refusal changed the room"),
            (Ok(()), Event::Moves { from, moves }) => {
                let list = self.of(&before, who);
                assert!(list[from..].iter().zip(&moves).all(|(old, new)| old == new), "an accepted move changed");
                list.extend(moves.iter().skip(list.len() - from));
            }
            (Ok(()), _) => {}
        }
    }

    fn assert_standings_are_replays(&mut self, room: &Room) {
        let Some(seed) = room.seed() else { return assert!(room.standings().is_empty()) };
        let mut places = Vec::new();
        for (seat, position) in room.standings() {
            let moves: MoveList = self.of(room, seat.who()).iter().copied().map(Action::Move).collect();
            let outcome = replay(seed, room.settings.size, &moves).unwrap();
            assert_eq!((position.outcome(), seat.letters(0)), (outcome, moves.to_string()));
            let has_tile = room.settings.tile().is_some_and(|tile| outcome.max_tile >= tile);
            places.push((has_tile, outcome.score, -i64::from(outcome.move_count)));
        }
        assert_eq!(places.len(), room.seats.len());
        assert!(places.is_sorted_by(|a, b| a >= b) && places.iter().skip(1).all(|place| !place.0), "{places:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_room_ends_and_its_standings_are_a_replay_of_the_accepted_moves(
        size in prop::sample::select(vec![Size::Four, Size::Five]),
        goal in prop::sample::select(vec![(Some(5), None), (Some(60), None), (None, Some(32)), (None, Some(2048))]),
        steps in prop::collection::vec(steps(), 0..160),
    ) {
        let (mut table, mut acknowledged) = (Table::new(size, goal.0, goal.1), Acknowledged::default());
        for step in steps {
            let before = table.room.clone();
            match step {
                Happening::Join(player) => drop(table.join(player)),
                Happening::Send(player, event) => acknowledged.apply(&mut table, who(player), event),
                Happening::Play(player, again, count) => {
                    let (who, from) = (who(player), table.count(player).saturating_sub(again));
                    let mut moves = table.room.seat(who).map_or(vec![], |seat| seat.moves()[from..].to_vec());
                    moves.extend(table.legal(player, count));
                    acknowledged.apply(&mut table, who, Event::Moves { from, moves });
                }
                Happening::Wait(milliseconds) => drop(table.wait(milliseconds)),
                Happening::Opponents => {
                    table.opponents().into_iter().for_each(|(who, moves)| acknowledged.apply(&mut table, who, moves));
                }
                Happening::Vanish(player) => {
                    table.room.seats.retain(|seat| seat.who() != who(player));
                    table.wait(0);
                }
            }
            let room = &table.room;
            prop_assert!(room.seats.len() <= room.settings.seats && room.seats.is_sorted_by(|a, b| a.number < b.number));
            prop_assert!(room.is_lobby() || room.starts_at().is_some_and(|start| start <= table.now));
            if let (Some(was), Some(is), true) = (before.starts_at(), room.starts_at(), before.round == room.round) {
                prop_assert!(is <= was, "the start was put off");
            }
            if before.status(table.now) == Status::Finished && before.round == room.round {
                let is_as_it_was = |seat: &Seat| before.seat(seat.who()).is_some_and(|old| old.play == seat.play);
                prop_assert!(room.ends_at() == before.ends_at() && room.seats.iter().all(is_as_it_was));
            }
            acknowledged.assert_standings_are_replays(room);
        }

        // With nobody doing anything more, a race that is scheduled finishes, and any other room expires.
        table.wait(1000);
        let is_scheduled = table.room.starts_at().is_some();
        let status = table.wait(33_000 + table.room.settings.duration().num_milliseconds());
        prop_assert_eq!(status, if is_scheduled { Status::Finished } else { Status::Lobby });
        prop_assert!(!table.room.is_due(table.now) && table.room.expires_at <= table.now + TimeDelta::days(1));
        acknowledged.assert_standings_are_replays(&table.room);
    }
}
