//! Whether the boards reward skill, how long each kind of player lasts on them, and how varied they are.

use std::{collections::HashSet, rc::Rc};

use cpu_time::ThreadTime;

use crate::{
    followers::Disguise::Steady,
    game::PlayedGame,
    honest::{Honest, HonestPlayer},
    players::{Boards, Player, SECONDS, people, scores},
    solver::{Solver::Expectimax, nibbles::Nibbles},
};

const FOR_VARIETY: u32 = 20_000;

pub fn report(boards: &Boards) {
    println!("player                             seconds: 10% median  to the end  made 2048  median score");
    let expectimax = |depth| Player::follower(Expectimax, Some(depth), Steady, 3.0);
    let circle = Player::honest("keys in a circle", Rc::new(HonestPlayer::new(Honest::Circle)), 0, 12.0);
    let [careful, careless, blind] = [expectimax(3), expectimax(1), circle].map(|player| lasting(player, boards));
    people().into_iter().for_each(|player| drop(lasting(player, boards)));
    for (name, rival) in [("keys in a circle", blind), ("depth 1", careless)] {
        let wins = careful.iter().zip(&rival).filter(|(own, rival)| own > rival).count();
        println!("expectimax at depth 3 beats {name} on {wins} of {} boards", rival.len());
    }

    let start = ThreadTime::now();
    let many = Boards::new(boards.series, FOR_VARIETY).all;
    let each = start.elapsed() / FOR_VARIETY;
    let shapes: HashSet<_> = many.iter().map(|board| least_symmetry(Nibbles::clamped(board.exponents()))).collect();
    println!("{} of {FOR_VARIETY} boards differ by more than a symmetry, and one takes {each:.0?}", shapes.len());
    boards.all.iter().take(4).for_each(|board| println!("{:?}", board.rows()));
}

/// Prints the player's row, and returns their scores.
fn lasting(mut player: Player, boards: &Boards) -> Vec<u64> {
    let games = player.games(boards);
    let at = |percent: usize, mut values: Vec<u64>| *values.select_nth_unstable(games.len() * percent / 100).1;
    let seconds = || games.iter().map(|game| (game.moves().len() * SECONDS as usize / player.moves) as u64).collect();
    let share =
        |holds: &dyn Fn(&&PlayedGame) -> bool| 100.0 * games.iter().filter(holds).count() as f64 / games.len() as f64;
    println!(
        "{:42} {:4} {:6} {:10.0}% {:9.0}% {:13}",
        player.name,
        at(10, seconds()),
        at(50, seconds()),
        share(&|game| game.moves().len() == player.moves),
        share(&|game| game.position().won),
        at(50, scores(&games)),
    );
    scores(&games)
}

fn least_symmetry(grid: Nibbles) -> Option<u64> {
    let flips = |grid: Nibbles| [grid, grid.mirrored(), grid.upside_down(), grid.mirrored().upside_down()];
    [grid, grid.transposed()].into_iter().flat_map(flips).map(|grid| grid.0).min()
}
