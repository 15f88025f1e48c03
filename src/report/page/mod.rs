//! Self-contained HTML pages, and their charts as SVG. All text goes through `maud`, which escapes it.

mod board;
mod canvas;
mod charts;
mod game;
mod rates;

pub use board::{CaptureMap, heat_map};
pub use canvas::Heading;
pub use charts::{bars, columns, curves, matrix};
pub use game::GameFrames;
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use rates::{in_percent, percentages, win_rates};

use super::Report;

/// Nothing may be fetched, even by mistake.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// One picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chart {
    /// What sort it is, such as `win-rates`. It is safe as part of a file name.
    pub name: &'static str,
    /// A whole SVG document.
    pub svg: String,
}

/// A page of results and replayed games.
#[derive(Default)]
pub struct Page {
    sections: Vec<Markup>,
    charts: Vec<Chart>,
    has_game: bool,
}

impl Page {
    /// The charts on the page, in order.
    pub fn charts(&self) -> &[Chart] {
        &self.charts
    }

    /// Adds a result's section, with some `notes` above its charts and `more` charts after them.
    pub(crate) fn add_section(&mut self, report: &dyn Report, notes: &[String], more: Vec<Chart>) {
        let text = report.text();
        let charts = [report.charts(), more].concat();
        self.sections.push(html! {
            h2 { (report.title()) }
            @if charts.is_empty() {
                p { (text) }
            } @else {
                p { (text.lines().next().unwrap_or_default()) }
                @for note in notes { p.note { (note) } }
                div.charts { @for chart in &charts { figure { (PreEscaped(&chart.svg)) } } }
                details { summary { "All the figures" } pre { (text) } }
            }
        });
        self.charts.extend(charts);
    }

    /// The whole document.
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="icon" href="data:,";
                    title { "Ludo report" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    main {
                        h1 { "Ludo report" }
                        @for section in &self.sections { section { (section) } }
                    }
                    footer { "Made by ludolab " (env!("CARGO_PKG_VERSION")) "." }
                    @if self.has_game { script { (PreEscaped(include_str!("game.js"))) } }
                }
            }
        };
        page.into_string() + "\n"
    }
}
