use std::time::Duration;

use daily2048::engine::{Action, Direction, Game, MoveList, Size};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream,
    tungstenite::{Error, Message, client::IntoClientRequest},
};

use super::Client;

/// A race's or a sealed game's socket.
pub struct Socket {
    pub stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Every message so far.
    pub log: Vec<Value>,
    /// Those that nobody has asked for yet.
    unread: Vec<Value>,
    close_code: Option<u16>,
}

impl Client {
    /// Makes a room, and returns its code.
    pub async fn race(&self, terms: Value) -> String {
        self.post("/races", terms).await.expect(201)["code"].as_str().unwrap().to_owned()
    }

    /// Returns once the first `room` has come, which is left to be read.
    pub async fn socket(&self, code: &str) -> Socket {
        self.try_socket(code, "", &[]).await.unwrap()
    }

    /// A refusal is its status.
    pub async fn try_socket(&self, code: &str, query: &str, headers: &[(&'static str, &str)]) -> Result<Socket, u16> {
        self.open_socket(&format!("/races/{code}/socket{query}"), headers, "room").await
    }

    /// Returns once a message of the type `first` has come, which is left to be read.
    pub async fn open_socket(&self, path: &str, headers: &[(&'static str, &str)], first: &str) -> Result<Socket, u16> {
        let url = format!("{}/api/v1{path}", self.origin.replacen("http", "ws", 1));
        let mut request = url.into_client_request().unwrap();
        let bearer = self.token.as_ref().map(|token| format!("Bearer {token}"));
        for (name, value) in headers.iter().copied().chain(bearer.as_deref().map(|bearer| ("authorization", bearer))) {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let stream = match tokio_tungstenite::connect_async_with_config(request, None, true).await {
            Ok((stream, _)) => stream,
            Err(Error::Http(response)) => return Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        };
        let mut socket = Socket { stream, log: Vec::new(), unread: Vec::new(), close_code: None };
        assert!(socket.read().await && socket.log[0]["type"] == first);
        Ok(socket)
    }
}

impl Socket {
    pub async fn send(&mut self, message: Value) {
        self.stream.send(Message::text(message.to_string())).await.unwrap();
    }

    /// Sends a message that is only its type.
    pub async fn say(&mut self, kind: &str) {
        self.send(json!({"type": kind})).await;
    }

    /// For a socket that the server may have closed.
    pub async fn try_say(&mut self, kind: &str) {
        let _ = self.stream.send(Message::text(json!({"type": kind}).to_string())).await;
    }

    /// Reads until the server has answered everything so far, or has closed.
    pub async fn catch_up(&mut self) {
        self.try_say("ping").await;
        while self.read().await && self.log.last().is_some_and(|message| message["type"] != "pong") {}
    }

    /// Whether a further message came before the end. The limit is only there to end a hang.
    pub async fn read(&mut self) -> bool {
        let deadline = tokio::time::Instant::now() + Duration::from_secs(60);
        loop {
            let next = tokio::time::timeout_at(deadline, self.stream.next()).await;
            match next.unwrap_or_else(|_| panic!("nothing more came after {:#?}", self.log.last())) {
                Some(Ok(Message::Text(text))) => {
                    self.log.push(serde_json::from_str(&text).unwrap());
                    self.unread.extend(self.log.last().cloned());
                    return true;
                }
                Some(Ok(Message::Close(frame))) => self.close_code = frame.map(|frame| frame.code.into()),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return false,
            }
        }
    }

    pub async fn first(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(index);
            }
            assert!(self.read().await, "the socket closed after {:?}", self.log.last());
        }
    }

    /// The next message of a type.
    pub async fn next(&mut self, kind: &str) -> Value {
        self.first(|message| message["type"] == kind).await
    }

    /// The next message of a type that passes a test, skipping those of that type that do not.
    pub async fn until(&mut self, kind: &str, holds: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.next(kind).await;
            if holds(&message) {
                return message;
            }
        }
    }

    pub async fn room(&mut self, status: &str) -> Value {
        self.until("room", |room| room["status"] == status).await
    }

    /// Sends moves, and returns the `ack` or `error`.
    pub async fn moves(&mut self, from: usize, moves: &str) -> Value {
        self.send(json!({"type": "moves", "from": from, "moves": moves})).await;
        self.first(|message| message["type"] == "ack" || message["type"] == "error").await
    }

    /// Reads to the end, and returns the code that the server closed with.
    pub async fn closed(&mut self) -> Option<u16> {
        while self.read().await {}
        self.close_code
    }
}

/// The game of a `start` message after some moves.
pub fn race_game(start: &Value, moves: &str) -> Game {
    let size = Size::try_from(start["size"].as_u64().unwrap()).unwrap();
    let mut game = Game::new(&start["seed"].as_str().unwrap().parse().unwrap(), size);
    moves.parse::<MoveList>().unwrap().actions().iter().for_each(|&action| game.apply(action).unwrap());
    game
}

/// `before`, and then legal moves up to this length or the end of the game.
pub fn race_moves(start: &Value, before: &str, length: usize) -> String {
    use Direction::*;
    let mut game = race_game(start, before);
    for _ in before.len()..length {
        [Left, Down, Right, Up].into_iter().find(|&way| game.apply(Action::Move(way)).is_ok());
    }
    game.moves().to_string()
}
