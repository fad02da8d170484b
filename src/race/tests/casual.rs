use super::*;

#[test]
fn a_third_who_arrives_in_the_countdown_is_seated_and_delays_nobody() {
    let mut table = Table::of(2, Some(60), None);
    (0..2).for_each(|player| table.send(player, Event::Ready).unwrap());
    assert_eq!(table.wait(2000), Status::Countdown);
    table.join(2).unwrap();
    assert_eq!((table.wait(999), table.room.seed()), (Status::Countdown, None));
    assert_eq!(table.wait(1), Status::Running);
    assert_eq!((table.play(2, 5), table.join(3)), (Ok(()), Err(Refusal::Started)));
}

#[test]
fn one_who_never_gets_ready_costs_thirty_seconds_whatever_they_do() {
    let mut table = Table::of(3, Some(60), None);
    (0..2).for_each(|player| table.send(player, Event::Ready).unwrap());
    for newcomer in 3..32 {
        assert_eq!(table.wait(1000), Status::Lobby);
        table.join(newcomer).unwrap();
        table.send(newcomer - 1, Event::Leave).unwrap();
    }
    assert_eq!([table.wait(1000), table.wait(3000)], [Status::Countdown, Status::Running]);
}

#[test]
fn a_countdown_needs_two_who_are_ready_and_one_of_them_a_person() {
    let mut table = Table::of(1, Some(60), None);
    CASUAL_BOTS.into_iter().for_each(|strength| table.send(0, Event::Host(Command::AddOpponent(strength))).unwrap());
    assert_eq!(table.wait(60_000), Status::Lobby);
    table.send(0, Event::Ready).unwrap();
    assert_eq!(table.wait(2999), Status::Countdown);
    table.send(0, Event::Leave).unwrap();
    assert_eq!((table.wait(60_000), table.room.seed()), (Status::Lobby, None));
}

#[test]
fn a_full_room_gives_up_only_the_seat_of_one_who_looked_in_a_while_ago() {
    let mut table = Table::of(8, Some(60), None);
    table.send(1, Event::Ready).unwrap();
    (0..3).for_each(|player| table.send(player, Event::Disconnect).unwrap());
    table.wait(29_999);
    assert_eq!((table.room.has_seat_for(who(8), table.now), table.join(8)), (false, Err(Refusal::Full(8))));
    table.wait(1);
    assert!(table.room.has_seat_for(who(8), table.now));
    assert_eq!([8, 2, 1, 0].map(|player| table.join(player)), [Ok(()), Err(Refusal::Full(8)), Ok(()), Ok(())]);
}

#[test]
fn a_race_waits_for_a_ready_host_who_is_away() {
    let mut table = Table::of(2, Some(60), None);
    [(0, Event::Ready), (0, Event::Disconnect), (1, Event::Ready)]
        .into_iter()
        .for_each(|(player, event)| table.send(player, event).unwrap());
    assert_eq!(table.wait(600_000), Status::Lobby);
    // Two others who are ready give the host the usual half minute.
    table.join(2).unwrap();
    table.send(2, Event::Ready).unwrap();
    assert_eq!(table.wait(29_999), Status::Lobby);
    table.send(0, Event::Present).unwrap();
    assert_eq!((table.wait(3000), table.room.seats.len()), (Status::Running, 3));
}

#[test]
fn one_who_only_looked_in_delays_nobody_and_is_not_ranked() {
    let mut table = Table::of(3, Some(60), None);
    table.send(2, Event::Disconnect).unwrap();
    (0..2).for_each(|player| table.send(player, Event::Ready).unwrap());
    assert_eq!((table.wait(3000), table.room.standings().len()), (Status::Running, 2));
}

#[test]
fn only_the_host_removes_people_and_only_before_the_start() {
    let mut table = Table::of(4, Some(60), None);
    let remove = |table: &Table, seat: usize| Event::Host(Command::Remove(table.room.seats[seat].player().id));
    assert_eq!(table.send(1, remove(&table, 3)), Err(Refusal::NotHost));
    assert_eq!((table.send(0, remove(&table, 3)), table.room.seat(who(3))), (Ok(()), None));
    let mut table = table.started();
    assert_eq!(table.send(0, remove(&table, 2)), Err(Refusal::Started));
}

#[test]
fn presence_lapses_unless_it_is_renewed_and_renewing_keeps_no_lobby() {
    let mut table = Table::of(2, Some(60), None);
    let expires_at = table.room.expires_at;
    table.wait(15_000);
    table.send(0, Event::Present).unwrap();
    assert_eq!(table.room.expires_at, expires_at);
    (0..2).for_each(|player| table.send(player, Event::Lapse).unwrap());
    assert_eq!([0, 1].map(|seat| table.room.seats[seat].away), [false, true]);
}

#[test]
fn a_clock_that_steps_back_refuses_no_move() {
    let mut table = Table::new(Size::Six, Some(600), None);
    (0..2).for_each(|player| table.join(player).unwrap());
    let mut table = table.started();
    table.wait(2000);
    table.play(0, 10).unwrap();
    table.wait(-60_000);
    for _ in 0..70 {
        assert_eq!((table.wait(1000), table.play(0, 8)), (Status::Running, Ok(())), "at {}", table.now);
    }
    assert!(matches!(table.play(0, 200), Err(Refusal::TooFast(_))));
}

#[test]
fn the_maker_is_the_host_while_they_are_there() {
    let mut table = Table::of(0, Some(60), None);
    [1, 0].into_iter().for_each(|player| table.join(player).unwrap());
    assert_eq!(table.send(1, Event::Host(Command::AddOpponent(Strength::Easy))), Err(Refusal::NotHost));
    table.send(0, Event::Disconnect).unwrap();
    assert_eq!(table.send(1, Event::Host(Command::AddOpponent(Strength::Easy))), Ok(()));
}

#[test]
fn the_speed_limit_is_sixty_moves_and_thirty_a_second() {
    let mut table = Table::new(Size::Six, Some(60), None);
    (0..2).for_each(|player| table.join(player).unwrap());
    let mut table = table.started();
    assert_eq!((table.play(0, 61), table.play(0, 60)), (Err(Refusal::TooFast(60)), Ok(())));
    table.wait(1500);
    assert_eq!((table.play(0, 46), table.play(0, 45)), (Err(Refusal::TooFast(105)), Ok(())));
}

#[test]
fn a_race_ends_when_every_board_is_over() {
    let mut table = Table::of(2, Some(600), None).started();
    table.wait(100_000);
    table.play(0, 3000).unwrap();
    assert_eq!(table.wait(1000), Status::Running);
    table.play(1, 3000).unwrap();
    assert_eq!((table.room.status(table.now), table.room.ends_at()), (Status::Finished, Some(table.now)));
}

#[test]
fn leaving_ends_a_race_only_when_no_other_person_is_playing() {
    let mut table = Table::of(2, None, Some(2048));
    table.send(0, Event::Host(Command::AddOpponent(Strength::Hard))).unwrap();
    let mut table = table.started();
    table.play(1, 1).unwrap();
    table.wait(59_999);
    table.send(0, Event::Leave).unwrap();
    table.send(0, Event::Present).unwrap();
    assert_eq!((table.play(0, 1), table.wait(0)), (Err(Refusal::Left), Status::Running));
    assert_eq!(table.wait(1), Status::Finished);
}

#[test]
fn a_stronger_opponent_scores_more_at_a_human_pace() {
    let mut table = Table::of(1, Some(120), None);
    CASUAL_BOTS.into_iter().for_each(|strength| table.send(0, Event::Host(Command::AddOpponent(strength))).unwrap());
    let mut table = table.started();
    while table.wait(500) == Status::Running {
        table.opponents().into_iter().for_each(|(who, moves)| table.apply(who, moves).unwrap());
    }
    let order: Vec<Who> = table.room.standings().into_iter().map(|(seat, _)| seat.who()).collect();
    assert_eq!(order[..3], [Strength::Hard, Strength::Medium, Strength::Easy].map(Who::Opponent));
    assert_eq!(CASUAL_BOTS.map(|strength| strength.moves_by(120_000)), [150, 299, 478]);
}

#[test]
fn an_opponent_plays_the_same_game_however_its_turns_are_cut() {
    let game = |step| {
        let mut table = Table::of(1, Some(60), None);
        table.send(0, Event::Host(Command::AddOpponent(Strength::Hard))).unwrap();
        let mut table = table.started();
        for _ in 0..20_000 / step {
            table.wait(step);
            while let Some((who, moves)) = table.opponents().pop() {
                table.apply(who, moves).unwrap();
            }
        }
        table.room.seats[1].letters(0)
    };
    assert_eq!((game(100).len(), game(100)), (Strength::Hard.moves_by(20_000), game(20_000)));
}

#[test]
fn an_hour_of_scores_stays_small_and_ends_with_the_last() {
    let mut table = Table::new(Size::Six, Some(3600), None);
    (0..2).for_each(|player| table.join(player).unwrap());
    let mut table = table.started();
    // Ever slower, so that the board lasts, and always quicker than the samples.
    while table.wait((table.room.elapsed(table.now) / 50).max(400).into()) == Status::Running {
        table.play(0, 1).unwrap();
    }
    let Play { trail, game } = table.room.seats[0].play.as_ref().unwrap();
    let position = game.position();
    assert!((100..200).contains(&trail.len()) && position.move_count > 300, "{} samples", trail.len());
    assert_eq!(trail.last().map(|sample| u64::from(sample.score)), Some(position.score));
}
