//! The screening for foresight, measured on cheats, and what is screened before the answer, timed.

use std::{hint::black_box, sync::atomic::AtomicBool};

use cpu_time::ThreadTime;

use crate::{
    engine::Size,
    game::PlayedGame,
    games::{cached, honest_games},
    glancers::Glancer,
    honest::Honest,
    peekers::{Evaluator, Player},
    review::{
        following::{Effort, Jury},
        foresight::{THRESHOLD, screen},
    },
    tastes::Taste,
};

pub fn games_of(player: Player, series: &str, games: u32) -> Vec<PlayedGame> {
    let game = |seed| {
        let moves = player.play(&seed);
        let mut game = PlayedGame::of_seed(seed, Size::Four);
        game.play(&moves).map(|()| game).unwrap()
    };
    cached(&format!("{player:?}"), series, games, |_| true, game)
}

/// A table for each kind, with a row for each way to judge a board.
pub fn peekers(kinds: &[fn(Evaluator) -> Player], series: &str, games: u32) {
    for kind in kinds {
        table(
            Evaluator::ALL.map(kind).into_iter().map(|player| (format!("{player:?}"), games_of(player, series, games))),
        );
    }
}

pub fn glancers(kinds: &[Glancer], series: &str, games: u32) {
    table(kinds.iter().map(|kind| (format!("{kind:?}"), kind.games(series, games))));
}

pub fn table(players: impl Iterator<Item = (String, Vec<PlayedGame>)>) {
    println!("player                              games  moves caught  longest passed");
    let (mut all, mut all_caught) = (0, 0);
    for (name, games) in players {
        let length = |game: &PlayedGame| game.moves().len();
        let passed = Vec::from_iter(games.iter().filter(|game| screen(game) < THRESHOLD).map(length));
        let (count, caught) = (games.len(), games.len() - passed.len());
        let (mean, longest) = (games.iter().map(length).sum::<usize>() / count, passed.iter().max().unwrap_or(&0));
        println!("{name:35} {count:5} {mean:6} {caught:6} {longest:15}");
        (all, all_caught) = (all + count, all_caught + caught);
    }
    println!("caught {all_caught} of {all}\n");
}

/// On honest games, in which no screening stops early.
pub fn cost(series: &str, games: u32) {
    let games = honest_games(Honest::Search(Taste::Steady(3), 2), series, games);
    let moves: usize = games.iter().map(|game| game.moves().len()).sum();
    let time = |work: &dyn Fn(&PlayedGame)| {
        // The first screening fills the tables.
        work(&games[0]);
        let start = ThreadTime::now();
        games.iter().for_each(work);
        1e6 * start.elapsed().as_secs_f64() / moves as f64
    };
    let jury = |game: &PlayedGame, effort| Jury::new(game.size(), effort).unwrap();
    let judges = |effort| time(&|game| _ = black_box(jury(game, effort).screen(game, &AtomicBool::new(false))));
    let (foresight, quick) = (time(&|game| _ = black_box(screen(game))), judges(Effort::Quick));
    println!("milliseconds for 1,000 moves, in games of {} on average", moves / games.len());
    println!("before the answer {:.1}: foresight {foresight:.1}, quick judges {quick:.1}", foresight + quick);
    println!("all judges {:.1}", judges(Effort::Full));
}
