//! Measures quick matches on simulated players: the boards, the house bots, the ratings and the screening.
//!
//!     cargo bench --bench matches -- PART [BOARDS] [SERIES]
//!
//! `PART` is `boards`, `ladder`, `field` or `screening`. `SERIES` is a number that decides the boards and the tiles. The
//! boards and the bots were tuned on series 0, and the bots' ratings are those of series 1, the default.

// The private modules are included whole, and only part of them is used.
#![allow(dead_code, unused_imports)]

mod boards;
#[path = "../screening/dice.rs"]
mod dice;
#[path = "../../src/engine/mod.rs"]
mod engine;
mod field;
#[path = "../screening/followers.rs"]
mod followers;
#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../screening/honest.rs"]
mod honest;
#[path = "../../src/ids.rs"]
mod ids;
mod ladder;
#[path = "../../src/race/midgame.rs"]
mod midgame;
mod players;
#[path = "../../src/race/rating.rs"]
mod rating;
#[path = "../../src/review/mod.rs"]
mod review;
mod screening;
#[path = "../../src/solver/mod.rs"]
mod solver;
#[path = "../../src/race/strength.rs"]
mod strength;
#[path = "../screening/tastes.rs"]
mod tastes;

use players::Boards;
use rating::Rating;
use strength::Strength;

type Report = fn(&Boards);

fn main() {
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let number = |index: usize| args.get(index).map(|arg| arg.parse::<u32>().expect("a number"));
    let parts: [(&str, Report, u32); 4] = [
        ("boards", boards::report, 1000),
        ("ladder", ladder::report, 2000),
        ("field", field::report, 200),
        ("screening", screening::report, 100),
    ];
    for (name, report, count) in parts {
        if args.first().is_none_or(|part| part == name) {
            report(&Boards::new(number(2).unwrap_or(1), number(1).unwrap_or(count)));
        }
    }
}
