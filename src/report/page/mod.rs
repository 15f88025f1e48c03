//! Self-contained HTML pages, and their charts as SVG. All text goes through `maud`, which escapes it.

mod board;
mod canvas;
mod charts;
mod game;
mod grids;
mod rates;

pub use board::{CaptureMap, heat_map};
pub use canvas::Heading;
pub use charts::{bars, columns, curves, matrix};
pub use game::GameFrames;
pub use grids::{Line, Patch, Rank, Scale, lines, patches};
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use rates::{in_percent, percentages, win_rates};

use super::caveat::preface;
use super::{Caveat, Report};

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
    drawing: canvas::Drawn,
}

impl Chart {
    /// The same chart with these caveats before its caption, since its file may be shown alone.
    fn with(self, caveats: &[Caveat]) -> Self {
        let canvas::Drawn { heading, height, body } = self.drawing;
        let warnings: String = caveats.iter().map(|caveat| caveat.brief() + " ").collect();
        Heading { caption: warnings + &heading.caption, ..heading }.above(height, &body)
    }

    /// Whether the start of a file is like that of a chart.
    pub(crate) fn seems_to_begin(start: &[u8]) -> bool {
        let start = String::from_utf8_lossy(start);
        start.starts_with("<svg xmlns=")
            && start.contains(r#" width="560" font-family="system-ui, sans-serif""#)
    }
}

/// A page of results and replayed games.
#[derive(Default)]
pub struct Page {
    sections: Vec<Markup>,
    charts: Vec<Chart>,
    has_game: bool,
}

impl Page {
    /// Whether the start of a file is like that of a page of results, and not of one game.
    pub(crate) fn seems_to_begin(start: &[u8]) -> bool {
        let start = String::from_utf8_lossy(start);
        start.contains("<h1>Ludo report</h1>") && !start.contains("</h1><section><h2>Game ")
    }

    /// The charts on the page, in order.
    pub fn charts(&self) -> &[Chart] {
        &self.charts
    }

    /// Adds a result's section, with some `notes` above its charts and `more` charts after them.
    pub(crate) fn add_section(&mut self, report: &dyn Report, notes: &[String], more: Vec<Chart>) {
        let text = report.text();
        let caveats = report.caveats();
        let answer = text.strip_prefix(&preface(&caveats)).unwrap_or(&text);
        let charts: Vec<_> =
            report.charts().into_iter().chain(more).map(|chart| chart.with(&caveats)).collect();
        self.sections.push(html! {
            h2 { (report.title()) }
            @for caveat in &caveats { p.warning { (caveat) } }
            @if charts.is_empty() {
                p { (answer) }
            } @else {
                p { (answer.lines().next().unwrap_or_default()) }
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
