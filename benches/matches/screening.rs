//! What the screening finds in games as short as a match's.

use std::{rc::Rc, sync::atomic::AtomicBool};

use crate::{
    engine::Size,
    followers::Disguise,
    honest::{HELD_OUT, Honest, HonestPlayer, TUNING},
    players::{Boards, Player, people},
    review::following::{Effort, Jury},
    solver::Solver::{Expectimax, Network, Snake},
    tastes::Taste,
};

pub fn report(boards: &Boards) {
    println!("player                                        games  moves  moved queued  picks: median most");
    for pace in [1.7, 3.0, 5.0] {
        let judges = [(Network, 1), (Network, 2), (Expectimax, 2), (Expectimax, 3), (Snake, 3)];
        let followers = judges.map(|(solver, depth)| Player::follower(solver, Some(depth), Disguise::Steady, pace));
        group(&format!("followers at {pace}/s"), followers, boards);
    }
    let disguises = [Disguise::SecondBest, Disguise::CoinInTies, Disguise::RandomMoves, Disguise::Crowded(4)];
    group("disguised followers", disguises.map(|disguise| Player::follower(Network, Some(1), disguise, 3.0)), boards);

    // The learnt tastes take minutes to train.
    let is_quick = |kind: &Honest| !matches!(kind, Honest::Search(Taste::SmallNetwork | Taste::CornerNetwork, _));
    let honest = |kind| Player::honest(&format!("{kind:?}"), Rc::new(HonestPlayer::new(kind)), 0, 5.0);
    group("honest players", TUNING.into_iter().chain(HELD_OUT).filter(is_quick).map(honest).chain(people()), boards);
}

fn group(name: &str, players: impl IntoIterator<Item = Player>, boards: &Boards) {
    let (mut all, mut all_moved, mut all_queued) = (0, 0, 0);
    for mut player in players {
        let games = player.games(boards);
        let screened =
            |game| Jury::new(Size::Four, Effort::Full).unwrap().screen(game, &AtomicBool::new(false)).unwrap();
        let mut found: Vec<_> = games.iter().map(screened).collect();
        found.sort_by(|a, b| a.picks.total_cmp(&b.picks));
        let moved = found.iter().filter(|found| found.is_overwhelming()).count();
        let queued = found.iter().filter(|found| found.is_doubtful()).count() - moved;
        let (count, moves) = (games.len(), games.iter().map(|game| game.moves().len()).sum::<usize>());
        let (median, most) = (found[count / 2].picks, found[count - 1].picks);
        println!("{:45} {count:5} {:6} {moved:6} {queued:6} {median:14.1} {most:4.1}", player.name, moves / count);
        (all, all_moved, all_queued) = (all + count, all_moved + moved, all_queued + queued);
    }
    println!("{name}: of {all} games, {all_moved} moved and {all_queued} queued\n");
}
