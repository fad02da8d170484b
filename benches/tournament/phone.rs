//! One simulated player, with a socket to the room and one to their game.

use std::time::Duration;

use futures_util::StreamExt;
use reqwest::StatusCode;
use tokio::time::{Instant, sleep, sleep_until};

use crate::{
    AFTERMATH,
    live::{Schedule, Server},
    player::{Player, register},
    screen::Screen,
};

/// How long the page is open before its player has a name.
const TYPING: Duration = Duration::from_secs(5);

pub struct Phone {
    pub screen: Screen,
    /// When each move that changed the board was due.
    pub moves: Vec<Instant>,
    /// The delay of each answer to a move.
    pub tiles: Vec<Duration>,
    pub dealt_at: Instant,
    pub finished_at: Instant,
    pub result_took: Duration,
}

impl Phone {
    /// Watches while a name is typed, takes a seat, plays the round, fetches its result, and stays for the break.
    pub async fn take_part(server: &Server, room: &str, number: usize) -> Self {
        let token = register(server, format!("Racer {number}")).await;
        let mut nameless = Screen::new(server.socket(&format!("{room}?watch&brief"), &token).await);
        meanwhile(&mut nameless, sleep(TYPING)).await;
        let traffic = nameless.close();
        let mut screen = Screen::new(server.socket(&format!("{room}?brief"), &token).await);
        screen.traffic = traffic;
        screen.follow_until(|screen| screen.game.is_some()).await;
        let game = screen.game.clone().unwrap();
        let mut player = meanwhile(&mut screen, Player::connect(server, &token, &game)).await;
        let now = Instant::now();
        let (moves, tiles) = (Vec::new(), Vec::new());
        let mut phone = Self { screen, moves, tiles, dealt_at: now, finished_at: now, result_took: Duration::ZERO };
        phone.play(&mut player, number).await;

        let Self { screen, .. } = &mut phone;
        screen.follow_until(|screen| screen.result.is_some()).await;
        let (finished_at, result) = (Instant::now(), screen.result.clone().unwrap());
        let bytes = meanwhile(screen, fetch_result(server, &token, &result)).await;
        screen.traffic.add(bytes);
        let result_took = finished_at.elapsed();
        loop {
            tokio::select! {
                () = sleep_until(finished_at + AFTERMATH) => return Self { finished_at, result_took, ..phone },
                Some(Ok(message)) = player.socket.next() => screen.traffic.add(message.len()),
                () = screen.follow_until(|_| false) => {}
            }
        }
    }

    /// Moves on schedule, whatever is still unanswered, until the game ends.
    async fn play(&mut self, player: &mut Player, number: usize) {
        let (schedule, mut sent) = (Schedule { start: self.dealt_at, moves: usize::MAX }, 0);
        loop {
            self.screen.traffic.add(std::mem::take(&mut player.bytes));
            tokio::select! {
                biased;
                () = sleep_until(schedule.due(number, sent)), if sent < schedule.moves => {
                    player.send(schedule.due(number, sent)).await;
                    sent += 1;
                }
                answer = player.answer() => {
                    let Some(delay) = answer else { return self.screen.traffic.add(player.bytes) };
                    self.moves.resize(player.moves, schedule.due(number, self.tiles.len()));
                    self.tiles.push(delay);
                }
                () = self.screen.follow_until(|_| false) => {}
            }
        }
    }
}

/// Keeps reading the room while something else is done.
async fn meanwhile<T>(screen: &mut Screen, work: impl Future<Output = T>) -> T {
    tokio::select! {
        done = work => done,
        () = screen.follow_until(|_| false) => unreachable!(),
    }
}

/// Returns its bytes as they are sent to a browser, which asks for gzip, and asks again if the server is busy.
async fn fetch_result(server: &Server, token: &str, id: &str) -> usize {
    loop {
        let request = server.http.get(format!("http://{}/api/v1/results/{id}?brief", server.address));
        let response = request.bearer_auth(token).header("accept-encoding", "gzip").send().await.unwrap();
        if response.status() != StatusCode::SERVICE_UNAVAILABLE {
            return response.error_for_status().unwrap().bytes().await.unwrap().len();
        }
        sleep(Duration::from_secs(1)).await;
    }
}
