//! Simulated players, and their two minutes on a board.

use std::rc::Rc;

use crate::{
    Strength,
    dice::Dice,
    engine::{Board, Direction},
    followers::{Disguise, Follower},
    game::{PlayedGame, Tiles},
    honest::{Honest, HonestPlayer},
    midgame,
    solver::{Solver, random::mix},
    tastes::Taste,
};

pub const SECONDS: u32 = 120;

pub struct Boards {
    pub series: u32,
    pub all: Vec<Board>,
}

impl Boards {
    pub fn new(series: u32, count: u32) -> Self {
        Self {
            series,
            all: (0..count).map(|number| midgame::board(mix(u64::from(series) << 32 | u64::from(number)))).collect(),
        }
    }
}

/// Is given the board, the number of moves so far and the player's dice.
type Choose = dyn FnMut(&Board, usize, &mut Dice) -> Option<Direction>;

pub struct Player {
    pub name: String,
    /// In a whole match. A key that moves nothing costs no time.
    pub moves: usize,
    choose: Box<Choose>,
}

impl Player {
    fn new(name: &str, pace: f64, choose: Box<Choose>) -> Self {
        Self { name: format!("{name}, {pace}/s"), moves: (pace * f64::from(SECONDS)) as usize, choose }
    }

    pub fn house_bot(strength: Strength) -> Self {
        let (name, moves) = (format!("{} ({strength:?})", strength.name()), strength.moves_by(1000 * SECONDS));
        Self { name, moves, choose: Box::new(move |board, _, _| strength.choose(board)) }
    }

    pub fn follower(solver: Solver, depth: Option<i64>, disguise: Disguise, pace: f64) -> Self {
        let name = format!("{solver} {} {disguise:?}", depth.map_or("default".into(), |depth| depth.to_string()));
        let mut follower = Follower::new(solver, depth, disguise);
        Self::new(&name, pace, Box::new(move |board, made, dice| follower.choose(board, made, dice)))
    }

    /// It makes `slips` in a thousand of its moves at random.
    pub fn honest(name: &str, player: Rc<HonestPlayer>, slips: u32, pace: f64) -> Self {
        let choose = move |board: &Board, made, dice: &mut Dice| match dice.below(1000) < slips {
            true => dice.legal_move(board),
            false => player.choose(board, made, dice),
        };
        Self::new(name, pace, Box::new(choose))
    }

    /// Each player has tiles of its own in each game.
    pub fn play(&mut self, start: Board, series: u32, number: usize) -> PlayedGame {
        let own = self.name.bytes().fold(0, |hash, byte| mix(hash ^ u64::from(byte)));
        let seed = format!("{series}-{own:x}-{number}").parse().expect("it is short");
        let (mut dice, tiles) = (Dice::for_game(&seed), Tiles::Open(seed));
        let game = PlayedGame::new(start, tiles.clone());
        let (mut dealer, mut position, mut moves) = (tiles.dealer(), game.position(), Vec::new());
        while moves.len() < self.moves
            && let Some(direction) = (self.choose)(&position.board, moves.len(), &mut dice)
        {
            dealer.play(&mut position, direction).expect("the move is legal");
            moves.push(direction);
        }
        game.resume(moves, position)
    }

    /// One game on each board.
    pub fn games(&mut self, boards: &Boards) -> Vec<PlayedGame> {
        boards.all.iter().enumerate().map(|(number, &board)| self.play(board, boards.series, number)).collect()
    }
}

/// Stand-ins for people, from one who presses keys blindly to one who makes 2048 in most games. They owe nothing to our
/// solvers, and have no favourite corner, since the boards come in every symmetry.
pub fn people() -> Vec<Player> {
    let person = |name, kind, slips, pace| Player::honest(name, Rc::new(HonestPlayer::new(kind)), slips, pace);
    vec![
        person("blind: keys in a circle", Honest::Circle, 0, 4.0),
        person("beginner: takes points", Honest::Search(Taste::Greedy, 1), 50, 1.0),
        person("casual: tidy, 1 ahead", Honest::Search(Taste::Steady(3), 1), 50, 1.25),
        person("regular: tidy, 2 ahead", Honest::Search(Taste::Steady(3), 2), 30, 1.75),
        person("expert: 3 ahead if tight", Honest::Hurried(Taste::Steady(3)), 0, 3.0),
    ]
}

pub fn scores(games: &[PlayedGame]) -> Vec<u64> {
    games.iter().map(|game| game.position().score).collect()
}

/// The share of the boards on which the first scored more, with a draw as half.
pub fn win_rate(own: &[u64], rival: &[u64]) -> f64 {
    let halves: usize =
        own.iter().zip(rival).map(|(own, rival)| usize::from(own > rival) + usize::from(own >= rival)).sum();
    halves as f64 / (2 * own.len()) as f64
}
