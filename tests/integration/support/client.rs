use reqwest::{Method, RequestBuilder, header::HeaderMap};
use serde_json::{Value, json};

/// Calls one server's API, as a visitor or as a player.
#[derive(Clone)]
pub struct Client {
    /// `http://ADDRESS:PORT`
    pub origin: String,
    pub token: Option<String>,
    http: reqwest::Client,
}

/// A registered player, who calls the API with their token.
#[derive(Clone)]
pub struct Player {
    pub id: String,
    client: Client,
}

impl std::ops::Deref for Player {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Player {
    /// The same player at another server.
    pub fn at(&self, server: &Client) -> Self {
        Self { id: self.id.clone(), client: Client { token: self.token.clone(), ..server.clone() } }
    }
}

impl Client {
    pub fn new(origin: String) -> Self {
        let http = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).build().unwrap();
        Self { origin, token: None, http }
    }

    pub fn with_token(&self, token: &Value) -> Self {
        Self { token: Some(token.as_str().unwrap().to_owned()), ..self.clone() }
    }

    /// To a path from the root.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.origin));
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    /// To a path under the API's prefix.
    pub fn api(&self, method: Method, path: &str) -> RequestBuilder {
        self.request(method, &format!("/api/v1{path}"))
    }

    pub async fn page(&self, path: &str) -> Answer {
        Answer::of(self.request(Method::GET, path)).await
    }

    pub async fn get(&self, path: &str) -> Answer {
        Answer::of(self.api(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Answer {
        Answer::of(self.api(Method::POST, path).json(&body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Answer {
        Answer::of(self.api(Method::PATCH, path).json(&body)).await
    }

    /// With no body.
    pub async fn send(&self, method: Method, path: &str) -> Answer {
        Answer::of(self.api(method, path)).await
    }

    pub async fn player(&self, name: &str) -> Player {
        self.register(json!({"name": name})).await
    }

    pub async fn bot(&self, name: &str) -> Player {
        self.register(json!({"name": name, "bot": true})).await
    }

    async fn register(&self, body: Value) -> Player {
        let player = self.post("/players", body).await.expect(201);
        Player { id: player["id"].as_str().unwrap().to_owned(), client: self.with_token(&player["token"]) }
    }

    pub async fn submit(&self, date: &str, moves: &str) -> Answer {
        self.post(&format!("/daily/{date}/runs"), json!({"moves": moves})).await
    }

    /// The names on a page of a leaderboard.
    pub async fn names(&self, path: &str) -> Vec<String> {
        let page = self.get(path).await.expect(200);
        serde_json::from_value(column(&page["entries"], "/player/name")).unwrap()
    }
}

/// One value from each item of an array, by JSON pointer.
pub fn column(items: &Value, pointer: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[derive(Debug)]
#[must_use]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Answer {
    pub async fn of(request: RequestBuilder) -> Self {
        Self::try_of(request).await.unwrap()
    }

    pub async fn try_of(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Self { status, headers, text: String::from_utf8_lossy(&response.bytes().await?).into_owned() })
    }

    /// Empty if it is missing.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Asserts the status, and returns the body's JSON, or null if it has none.
    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    /// Asserts a problem with this status and code whose detail holds `cause`, and returns it.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str, cause: &str) -> Value {
        let problem = self.expect(status);
        assert_eq!((self.header("content-type"), problem["code"].as_str()), ("application/problem+json", Some(code)));
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem} does not name {cause:?}");
        problem
    }
}
