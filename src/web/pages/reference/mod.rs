//! The OpenAPI document as a page, with a curl line for each route. All that it says of a route comes from the document.

mod schema;

use std::collections::BTreeMap;

use askama::{Template, filters::Safe};
use axum::response::Response;
use schema::{Field, Markup, Schemas, items, members, prose, word};
use serde_json::Value;

use super::render_for_viewer;
use crate::web::origin::Origin;

/// In the order that a new caller needs them. Any other tag comes after these.
const TAGS: [&str; 6] = ["daily", "players", "leaderboards", "runs", "games", "solver"];
const METHODS: [&str; 5] = ["get", "post", "put", "patch", "delete"];

/// The document, read once.
pub struct Reference {
    description: Markup,
    prefix: String,
    groups: Vec<Group>,
    types: Vec<Type>,
}

struct Group {
    tag: String,
    routes: Vec<Route>,
}

struct Route {
    id: String,
    method: String,
    path: String,
    summary: Markup,
    description: Markup,
    needs_token: bool,
    parameters: Vec<Field>,
    body: Vec<Field>,
    answers: Vec<Answer>,
    /// A path that has examples filled in, and shell variables for what only the caller knows.
    example_path: String,
    example_body: Option<String>,
    /// Whether its answer never ends, or is no answer to HTTP.
    endless: bool,
}

struct Answer {
    status: String,
    description: Markup,
    kind: Option<Markup>,
}

struct Type {
    name: String,
    description: Markup,
    fields: Vec<Field>,
    kind: Markup,
}

#[derive(Template)]
#[template(path = "reference.html")]
struct Page<'a> {
    reference: &'a Reference,
    /// What every path is added to.
    base: String,
}

impl Reference {
    pub fn of(document: &Value) -> Self {
        let schemas = Schemas(&document["components"]["schemas"]);
        let mut groups = BTreeMap::<_, Vec<Route>>::new();
        for (path, methods) in members(&document["paths"]) {
            for (method, operation) in METHODS.into_iter().filter_map(|method| Some((method, methods.get(method)?))) {
                let tag = word(&operation["tags"][0]);
                let place = (tag == "meta", TAGS.iter().position(|&known| known == tag).unwrap_or(TAGS.len()), tag);
                groups.entry(place).or_default().push(Route::of(method, path, operation, schemas));
            }
        }
        let describe = |(name, schema): (&String, _)| Type {
            name: name.clone(),
            description: prose(word(&schemas.resolve(schema)["description"])),
            fields: schemas.fields(schema),
            kind: Safe(schemas.kind(schema)),
        };
        Self {
            description: prose(word(&document["info"]["description"])),
            prefix: word(&document["servers"][0]["url"]).to_owned(),
            groups: groups.into_iter().map(|((.., tag), routes)| Group { tag: tag.to_owned(), routes }).collect(),
            types: members(schemas.0).map(describe).collect(),
        }
    }

    pub fn page(&self, origin: &Origin) -> Response {
        render_for_viewer(&Page { reference: self, base: format!("{origin}{}", self.prefix) })
    }
}

impl Route {
    fn of<'a>(method: &str, path: &str, operation: &'a Value, schemas: Schemas<'a>) -> Self {
        let body = operation.pointer("/requestBody/content/application~1json/schema");
        let parameter =
            |it: &'a Value| schemas.field(word(&it["name"]), &it["schema"], it["required"] == true, &it["description"]);
        let answer = |(status, answer): (&String, &'a Value)| Answer {
            status: status.clone(),
            description: prose(word(&answer["description"])),
            kind: members(&answer["content"]).next().map(|(media_type, content)| match media_type.as_str() {
                "application/json" => Safe(schemas.kind(&content["schema"])),
                other => prose(&format!("`{other}`")),
            }),
        };
        let (security, answers) = (&operation["security"], &operation["responses"]);
        Self {
            id: word(&operation["operationId"]).to_owned(),
            method: method.to_uppercase(),
            path: path.to_owned(),
            summary: prose(word(&operation["summary"])),
            description: prose(word(&operation["description"])),
            needs_token: security.get(0).is_some() && items(security).all(|way| members(way).next().is_some()),
            parameters: items(&operation["parameters"]).map(parameter).collect(),
            body: body.map(|schema| schemas.fields(schema)).unwrap_or_default(),
            answers: members(answers).filter(|(status, _)| *status != "default").map(answer).collect(),
            example_path: example_path(method, path, operation, schemas),
            example_body: body.map(|schema| schemas.example("", schema).to_string()),
            endless: answers.get("101").is_some() || answers.pointer("/200/content/text~1event-stream").is_some(),
        }
    }

    fn curl(&self, base: &str) -> String {
        let flag = match (self.method.as_str(), &self.example_body) {
            ("GET", _) if self.endless => "-N ".into(),
            ("GET", _) | ("POST", Some(_)) => String::new(),
            (method, _) => format!("-X {method} "),
        };
        let mut lines = vec![format!("curl {flag}\"{base}{}\"", self.example_path)];
        lines.extend(self.needs_token.then(|| "-H \"Authorization: Bearer $TOKEN\"".into()));
        if let Some(body) = &self.example_body {
            lines.extend([
                "-H 'Content-Type: application/json'".into(),
                format!("-d '{}'", body.replace('\'', r"'\''")),
            ]);
        }
        lines.join(" \\\n  ")
    }

    /// Whether the example is a link that a browser can open as it stands.
    fn is_link(&self) -> bool {
        self.method == "GET" && !self.needs_token && !self.endless && !self.example_path.contains('$')
    }
}

fn example_path<'a>(method: &str, path: &str, operation: &'a Value, schemas: Schemas<'a>) -> String {
    let (mut path, mut query) = (path.to_owned(), Vec::new());
    for parameter in items(&operation["parameters"]).filter(|parameter| parameter["required"] == true) {
        let name = word(&parameter["name"]);
        let value = match (name, parameter.get("example")) {
            ("date", _) => if method == "get" { "today" } else { "$(date +%F)" }.to_owned(),
            (_, Some(example)) => example.as_str().map_or_else(|| example.to_string(), str::to_owned),
            _ if parameter["in"] == "path" => format!("${}", name.to_uppercase()),
            _ => schemas.example(name, &parameter["schema"]).to_string().replace('"', ""),
        };
        match parameter["in"] == "path" {
            true => path = path.replace(&format!("{{{name}}}"), &value),
            false => query.push(format!("{name}={value}")),
        }
    }
    if query.is_empty() { path } else { format!("{path}?{}", query.join("&")) }
}
