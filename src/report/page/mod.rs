//! Self-contained HTML pages, and their charts as SVG. All text goes through `maud`, which escapes it.

mod board;
mod canvas;
mod charts;
mod game;
mod grids;
mod rates;
mod words;

pub use board::{CaptureMap, heat_map};
pub use canvas::Heading;
pub use charts::{Bar, Entry, bars, columns, courses, curves, matrix};
pub use game::GameFrames;
pub use grids::{Line, Patch, Rank, Scale, lines, patches};
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use rates::{in_percent, percentages, win_rates};
use words::shortened;

use super::caveat::{described, parted};
use super::{Caveat, Printed, Report};
use crate::player::Player;

/// Nothing may be fetched, even by mistake.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Letters of what a section is about, in its heading.
const LONGEST_SUBJECT: usize = 160;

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
    /// The same chart with these caveats around its caption, since its file may be shown alone.
    fn with(self, caveats: &[Caveat]) -> Self {
        let canvas::Drawn { heading, height, body } = self.drawing;
        let (warnings, notes) = parted(caveats);
        let caption = described(&heading.caption, &notes);
        Heading { warnings: warnings.iter().map(Caveat::brief).collect(), caption, ..heading }
            .above(height, &body)
    }

    /// Whether the start of a file is like that of a chart.
    pub(crate) fn seems_to_begin(start: &[u8]) -> bool {
        let start = String::from_utf8_lossy(start);
        start.starts_with("<svg xmlns=")
            && start.contains(r#" width="560" font-family="system-ui, sans-serif""#)
    }
}

/// One result, or one game.
struct Section {
    heading: String,
    body: Markup,
}

/// A page of results and replayed games.
#[derive(Default)]
pub struct Page {
    sections: Vec<Section>,
    charts: Vec<Chart>,
    has_game: bool,
}

impl Page {
    /// Whether the start of a file is like that of a page of results, and not of one game or a review.
    pub(crate) fn seems_to_begin(start: &[u8]) -> bool {
        let start = String::from_utf8_lossy(start);
        let is_of = |heading: &str| start.contains(&format!("</h1><section><h2>{heading} "));
        start.contains("<h1>Ludo report</h1>") && !is_of("Game") && !is_of("A review")
    }

    /// The charts on the page, in order.
    pub fn charts(&self) -> &[Chart] {
        &self.charts
    }

    /// Adds a result's section, with some `notes` above its charts, and after them `more` charts and the `players`.
    pub(crate) fn add_section(
        &mut self,
        report: &dyn Report,
        players: &[Player],
        notes: &[String],
        more: Vec<Chart>,
    ) {
        let charts = report.charts().into_iter().chain(more).collect();
        let heading = match report.subject().as_str() {
            "" => report.title().to_owned(),
            subject => format!("{}: {}", report.title(), shortened(subject, LONGEST_SUBJECT)),
        };
        let is_first = |&(index, player): &(usize, &Player)| {
            players[..index].iter().all(|earlier| earlier.name() != player.name())
        };
        let distinct = players.iter().enumerate().filter(is_first).map(|(_, player)| player);
        let described: Vec<_> = distinct.filter(|player| !player.description().is_empty()).collect();
        let strategies = html! {
            @if !described.is_empty() {
                h3 { "The strategies" }
                ul { @for player in described { li { b { (player.name()) } ": " (player.description()) } } }
            }
        };
        self.add_findings(&heading, report, &report.answer(), notes, charts, &strategies);
    }

    /// Adds the section of a review, with its costliest `moves` after the charts.
    pub(crate) fn add_review(
        &mut self,
        heading: &str,
        review: &dyn Printed,
        answer: &str,
        notes: &[String],
        charts: Vec<Chart>,
        moves: &[String],
    ) {
        let moves = html! {
            @if !moves.is_empty() {
                h3 { "The costliest moves" }
                ol { @for told in moves { li { (told) } } }
                p.note { "A position lists each player's pieces, counted from their own start; y is the yard." }
            }
        };
        self.add_findings(heading, review, answer, notes, charts, &moves);
    }

    fn add_findings(
        &mut self,
        heading: &str,
        result: &dyn Printed,
        answer: &str,
        notes: &[String],
        charts: Vec<Chart>,
        after_charts: &Markup,
    ) {
        let caveats = result.caveats();
        let charts: Vec<_> = charts.into_iter().map(|chart| chart.with(&caveats)).collect();
        let (warnings, on_players) = parted(&caveats);
        let body = html! {
            @for warning in &warnings { p.warning { (warning) } }
            p.answer { (answer) }
            @for note in &on_players { p.note { (note) } }
            @for note in notes { p.note { (note) } }
            div.charts { @for chart in &charts { figure { (PreEscaped(&chart.svg)) } } }
            (after_charts)
            details { summary { "All the figures" } pre { (result.text()) } }
        };
        self.push(heading, body);
        self.charts.extend(charts);
    }

    /// A heading that has been used is given a number.
    fn push(&mut self, heading: &str, body: Markup) {
        let numbered = (2..).map(|number: usize| format!("{heading} ({number})"));
        let is_new = |heading: &String| self.sections.iter().all(|section| section.heading != *heading);
        let heading = [heading.to_owned()].into_iter().chain(numbered).find(is_new).unwrap_or_default();
        self.sections.push(Section { heading, body });
    }

    fn title(&self) -> String {
        match &self.sections[..] {
            [] => "Ludo report".to_owned(),
            [only] => only.heading.clone(),
            [first, rest @ ..] => format!("{}, and {} more", first.heading, rest.len()),
        }
    }

    /// The whole document.
    pub fn html(&self) -> String {
        let has_contents = self.sections.len() > 1;
        let sections = || (1..).map(|number: usize| format!("part-{number}")).zip(&self.sections);
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="icon" href="data:,";
                    title { (self.title()) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    main {
                        h1 { "Ludo report" }
                        @if has_contents {
                            nav aria-label="Contents" {
                                ol { @for (id, section) in sections() { li { a href={ "#" (id) } { (section.heading) } } } }
                            }
                        }
                        @for (id, Section { heading, body }) in sections() {
                            section id=[has_contents.then_some(id)] { h2 { (heading) } (body) }
                        }
                    }
                    footer { "Made by ludolab " (env!("CARGO_PKG_VERSION")) "." }
                    @if self.has_game { script { (PreEscaped(include_str!("game.js"))) } }
                }
            }
        };
        page.into_string() + "\n"
    }
}
