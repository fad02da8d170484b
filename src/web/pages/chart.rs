//! Bar charts as inline SVG, each with its figures as a table.
//!
//! Widths are percentages and heights are pixels, so a chart fits any column while its labels keep their size.

use askama::Template;

/// The tallest bar, in pixels. The template leaves room above and below for labels.
const HEIGHT: f64 = 110.0;

#[derive(Template)]
#[template(path = "partials/chart.html")]
pub struct Chart {
    /// What the picture shows, for those who cannot see it.
    pub summary: String,
    /// Of the table: what a bar stands for, and what its height does.
    pub headings: [&'static str; 2],
    pub bars: Vec<Bar>,
    /// What the table calls the bar that has a mark.
    pub marked: &'static str,
    /// Labels under the axis, each at a distance from the left in bars.
    pub ticks: Vec<(f64, String)>,
}

pub struct Bar {
    pub name: String,
    pub value: u64,
    /// A label that singles the bar out.
    pub mark: Option<String>,
}

impl askama::filters::HtmlSafe for Chart {}

impl Chart {
    /// A few bars stay narrow, in the middle, where they would otherwise be slabs.
    fn slots(&self) -> f64 {
        self.bars.len().max(6) as f64
    }

    fn share(&self, bars: f64) -> f64 {
        (bars + (self.slots() - self.bars.len() as f64) / 2.0) * 100.0 / self.slots()
    }

    fn x(&self, bars: &f64) -> String {
        format!("{:.2}%", self.share(*bars))
    }

    /// Keeps a label near either end inside the picture.
    fn anchor(&self, bars: &f64) -> &'static str {
        match self.share(*bars) {
            ..4.0 => "start",
            96.0.. => "end",
            _ => "middle",
        }
    }

    fn shapes(&self) -> impl Iterator<Item = (&Bar, Shape)> {
        let most = self.bars.iter().map(|bar| bar.value).max().unwrap_or(0).max(1) as f64;
        self.bars.iter().enumerate().map(move |(index, bar)| {
            // One player among thousands is still a visible bar.
            let height = if bar.value == 0 { 0 } else { (bar.value as f64 / most * HEIGHT).max(3.0) as u32 };
            let (left, middle) = (index as f64 + 0.08, index as f64 + 0.5);
            (bar, Shape { left, middle, width: format!("{:.2}%", 84.0 / self.slots()), height })
        })
    }
}

struct Shape {
    left: f64,
    middle: f64,
    width: String,
    height: u32,
}
