//! The results of rounds. The tiles are random, so racers play on 5×5 to scores that are far apart.

mod history;
mod lasting;
mod rounds;
mod tournaments;
mod vanishing;

use chrono::TimeDelta;
use daily2048::engine::{Board, Direction};
use serde_json::{Value, json};

use crate::support::{Client, Player, Site, Socket, column, race_game, race_moves};

/// Scores to play to, for the first, second and third place.
const PODIUM: [u64; 3] = [400, 100, 4];

fn seconds(count: i64) -> TimeDelta {
    TimeDelta::seconds(count)
}

fn shared() -> Value {
    json!({"size": 5, "seconds": 20})
}

fn sealed() -> Value {
    json!({"size": 5, "seconds": 20, "tiles": "sealed"})
}

fn tournament(rounds: u32) -> Value {
    json!({"size": 5, "seconds": 20, "tiles": "sealed", "rounds": rounds, "seats": 200})
}

async fn players<const N: usize>(site: &Site, names: [&str; N]) -> [Player; N] {
    let mut players = Vec::new();
    for name in names {
        players.push(site.player(name).await);
    }
    players.try_into().ok().unwrap()
}

/// A room that the first of its players made.
struct Room<'a> {
    site: &'a Site,
    code: String,
    is_tournament: bool,
    seats: Vec<(Player, Socket)>,
}

impl<'a> Room<'a> {
    async fn open(site: &'a Site, terms: Value, players: &[Player]) -> Self {
        let (is_tournament, code) = (terms.get("rounds").is_some(), players[0].race(terms).await);
        let mut room = Self { site, code, is_tournament, seats: Vec::new() };
        for player in players {
            room.seat(player).await;
        }
        room
    }

    async fn seat(&mut self, player: &Player) {
        self.seats.push((player.clone(), player.socket(&self.code).await));
    }

    fn host(&mut self) -> &mut Socket {
        &mut self.seats[0].1
    }

    /// Plays the next round, in which each seat passes its score after five seconds. Returns the result's path.
    async fn round(&mut self, scores: &[u64]) -> String {
        let starts = self.start().await;
        self.site.advance(seconds(5));
        for (((player, socket), start), &score) in self.seats.iter_mut().zip(&starts).zip(scores) {
            match start["game"].as_str() {
                Some(game) => play_sealed(player, game, |game| game["score"].as_u64() >= Some(score)).await,
                None => {
                    let mut lists = (0..).map(|length| race_moves(start, "", length));
                    let moves = lists.find(|moves| race_game(start, moves).outcome().score >= score).unwrap();
                    assert_eq!(socket.moves(0, &moves).await["type"], "ack");
                }
            }
        }
        self.site.advance(seconds(15));
        let result = result_of(self.host()).await;
        // A result stands this long before anything may follow it.
        self.site.advance(seconds(1));
        result
    }

    async fn start(&mut self) -> Vec<Value> {
        if self.is_tournament {
            self.host().say("start_now").await;
        } else {
            for (_, socket) in &mut self.seats {
                socket.say("ready").await;
            }
        }
        self.host().room("countdown").await;
        self.site.advance(seconds(3));
        let mut starts = Vec::new();
        for (_, socket) in &mut self.seats {
            starts.push(socket.next("start").await);
        }
        self.host().room("running").await;
        starts
    }
}

/// One round in a room of its own.
async fn race(site: &Site, terms: Value, players: &[Player], scores: &[u64]) -> String {
    Room::open(site, terms, players).await.round(scores).await
}

/// The path of the next result that a socket is told of.
async fn result_of(socket: &mut Socket) -> String {
    let told: Vec<Value> = socket.log.iter().map(|message| message["result"].clone()).collect();
    let finished = socket.until("finished", |finished| !told.contains(&finished["result"])).await;
    format!("/results/{}", finished["result"].as_str().unwrap())
}

async fn play_sealed(player: &Client, id: &str, is_done: impl Fn(&Value) -> bool) {
    let mut game = player.get(&format!("/games/{id}")).await.expect(200);
    while !is_done(&game) {
        let board = Board::from_rows(&serde_json::from_value::<Vec<Vec<u64>>>(game["board"].clone()).unwrap()).unwrap();
        let ways = [Direction::Left, Direction::Down, Direction::Right, Direction::Up];
        let way = ways.into_iter().find(|&way| board.slide(way).is_some()).unwrap();
        let sent = json!({"from": game["move_count"], "move": way.letter()});
        game = player.post(&format!("/games/{id}/moves"), sent).await.expect(200);
    }
}

/// A rated match, which the second walks out of after the first has made a move. Returns the result's path.
async fn walkover(site: &Site, winner: &Player, loser: &Player) -> String {
    let mut sockets = Vec::new();
    for player in [winner, loser] {
        let code = player.send(reqwest::Method::POST, "/matches").await.expect(200)["code"].take();
        sockets.push(player.socket(code.as_str().unwrap()).await);
    }
    sockets[0].room("countdown").await;
    site.advance(seconds(3));
    let start = sockets[0].next("start").await;
    play_sealed(winner, start["game"].as_str().unwrap(), |game| game["move_count"] == 1).await;
    sockets[1].say("leave").await;
    result_of(&mut sockets[0]).await
}

/// Each of a list of standings or lines of a table, as its rank and name.
fn places(list: &Value) -> Vec<String> {
    let place = |item: &Value| format!("{} {}", item["rank"], item["player"]["name"].as_str().unwrap());
    list.as_array().unwrap().iter().map(place).collect()
}

async fn standings(viewer: &Client, result: &str) -> Vec<String> {
    places(&viewer.get(result).await.expect(200)["standings"])
}

/// What a reader sees of a page, on one line.
async fn words(viewer: &Client, path: &str) -> String {
    let page = viewer.page(path).await;
    assert_eq!(page.status, 200, "{path}: {}", page.text);
    let html = page.text.replace("</td>", " ").replace("</th>", " ");
    let text: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, it)| it)).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(words: &str, texts: &[&str]) {
    for text in texts {
        assert!(words.contains(text), "{text:?} is not in: {words}");
    }
}

/// The lines of a CSV file, each without its last `cut` cells.
async fn csv(viewer: &Client, path: &str, cut: usize) -> Vec<String> {
    let file = viewer.get(path).await;
    assert_eq!((file.status, file.header("content-type")), (200, "text/csv; charset=utf-8"), "{}", file.text);
    let lines = file.text.strip_prefix('\u{feff}').unwrap().split_terminator("\r\n");
    lines.map(|line| line.rsplitn(cut + 1, ',').last().unwrap().to_owned()).collect()
}

async fn listed(viewer: &Client, player: &Player, query: &str) -> Vec<String> {
    let list = viewer.get(&format!("/players/{}/results{query}", player.id)).await.expect(200);
    let ids: Vec<String> = serde_json::from_value(column(&list["results"], "/id")).unwrap();
    ids.into_iter().map(|id| format!("/results/{id}")).collect()
}
