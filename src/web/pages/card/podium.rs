//! The picture that a link to a round's result or a tournament's table unfurls with: its headline and its podium.

use std::sync::Arc;

use askama::Template;
use axum::{Router, extract::State, http::HeaderMap, response::Response, routing::get};

use super::{answer, line::Line};
use crate::{
    ids::ResultId,
    service::{Analysis, Client, Result, Results},
    web::{WebState, extract::Path, pages::results::Outline},
};

const WIDTH: f64 = 1090.0;
const STEP_WIDTH: f64 = 340.0;
const PITCH: f64 = 360.0;
/// The height, fill and ink of the steps from the first down, in the colours of the page's podium.
const STEPS: [(f64, &str, &str); 3] =
    [(200.0, "#ffc933", "#3a2600"), (160.0, "#7dbbff", "#0a2552"), (125.0, "#ff9db5", "#520c26")];

/// What the picture tells.
#[derive(Hash)]
struct Told {
    title: String,
    kind: String,
    /// From left to right: a rank, what is written on its step, a name and a figure.
    steps: Vec<(u32, String, String, String)>,
}

#[derive(Template)]
#[template(path = "podium.svg")]
struct Podium {
    title: Line,
    kind: Line,
    steps: Vec<Step>,
}

struct Step {
    middle: f64,
    top: f64,
    fill: &'static str,
    ink: &'static str,
    label: String,
    name: Option<Line>,
    figure: Line,
}

pub fn router() -> Router<WebState> {
    Router::new().route("/results/{id}/card.png", get(of_round)).route("/results/{id}/table/card.png", get(of_table))
}

async fn of_round(
    State(results): State<Arc<Results>>,
    State(analysis): State<Arc<Analysis>>,
    client: Client,
    Path(id): Path<ResultId>,
    request: HeaderMap,
) -> Result<Response> {
    let told = Told::of(&Outline::of_round(&results.result(id, None).await?));
    answer(&analysis, &client, &request, told, |told| Podium::of(told).render()).await
}

async fn of_table(
    State(results): State<Arc<Results>>,
    State(analysis): State<Arc<Analysis>>,
    client: Client,
    Path(id): Path<ResultId>,
    request: HeaderMap,
) -> Result<Response> {
    let told = Told::of(&Outline::of_table(&results.with_table(id, None).await?));
    answer(&analysis, &client, &request, told, |told| Podium::of(told).render()).await
}

impl Told {
    fn of(outline: &Outline) -> Self {
        let steps = outline.podium.iter().map(|step| {
            let name = step.racer.named().name;
            let name = if step.racer.is_bot() { format!("{name} (bot)") } else { name };
            (step.rank, step.label.clone(), name, step.figure.clone())
        });
        let mut steps = Vec::from_iter(steps);
        steps.sort_by_key(|&(rank, ..)| rank != 2);
        Self { title: outline.title(), kind: outline.kind.clone(), steps }
    }
}

impl Podium {
    fn of(Told { title, kind, steps }: Told) -> Self {
        let first_middle = 600.0 - PITCH * (steps.len() as f64 - 1.0) / 2.0;
        let step = |(index, (rank, label, name, figure)): (usize, (u32, String, String, String))| {
            let ((height, fill, ink), middle) = (STEPS[rank as usize - 1], first_middle + PITCH * index as f64);
            let (name, figure) = (Line::name(&name, 46.0, STEP_WIDTH), Line::fitted(figure, 54.0, STEP_WIDTH - 40.0));
            Step { middle, top: 630.0 - height, fill, ink, label, name, figure }
        };
        Self {
            title: Line::name(&title, 88.0, WIDTH).unwrap_or_else(|| Line::fitted("The result".into(), 88.0, WIDTH)),
            kind: Line::fitted(kind, 34.0, 700.0),
            steps: steps.into_iter().enumerate().map(step).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_text_and_one_that_cannot_be_drawn_is_left_out() {
        let step = |rank, name: &str| (rank, String::new(), name.to_owned(), "3,080".to_owned());
        let told =
            Told { title: "李明 wins".into(), kind: "Race".into(), steps: vec![step(2, "<b>&"), step(1, "李明")] };
        let drawing = Podium::of(told).render().unwrap();
        assert!(drawing.contains(">The result<") && drawing.contains(">&#60;b&#62;&#38;<") && !drawing.contains('李'));
        assert!(super::super::png::of(&drawing).is_ok());
    }
}
