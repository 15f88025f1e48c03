//! The kinds of chart. None knows what its numbers mean.

use maud::{Markup, html};

use super::Chart;
use super::canvas::{
    Axis, BLUE, FAINT, GRID, Heading, INK, LETTERS_PER_LINE, LINE_HEIGHT, MARGIN, STROKES, VERMILION, WIDTH,
    px, shade,
};
use super::words::{shortened, shortened_apart, wrapped};
use crate::stats::Estimate;

const PLOT_HEIGHT: f64 = 190.0;
/// Letters of a name that is written in full, over several lines.
const LONGEST_NAME: usize = 150;

/// What follows a figure. An interval that is lopsided is given by its ends.
fn uncertainty(&Estimate { value, ci_low, ci_high }: &Estimate) -> String {
    let half = (ci_high - ci_low) / 2.0;
    match half {
        0.0 => ", exact".to_owned(),
        _ if (ci_high - value - half).abs() > 0.1 * half => format!(" ({ci_low:.2} to {ci_high:.2})"),
        _ => format!(" ± {half:.2}"),
    }
}

/// One figure of a chart of bars.
pub struct Bar {
    pub name: String,
    pub found: Estimate,
    /// Any more that is to be said of it.
    pub note: String,
}

impl From<(String, Estimate)> for Bar {
    fn from((name, found): (String, Estimate)) -> Self {
        Self { name, found, note: String::new() }
    }
}

/// A bar from 0 for each row, with its error bar. The name and the figure go above it, and any note below.
pub fn bars(
    heading: Heading,
    rows: impl IntoIterator<Item: Into<Bar>>,
    mark: Option<f64>,
    unit: &str,
) -> Chart {
    const LEFT: f64 = MARGIN + 8.0;
    const RIGHT: f64 = WIDTH - LEFT;
    const LETTERS: usize = LETTERS_PER_LINE - 3;
    let rows: Vec<Bar> = rows.into_iter().map(Into::into).collect();
    let ends = rows.iter().flat_map(|row| [row.found.ci_low, row.found.ci_high]);
    let axis = Axis::new(ends.chain([0.0]).chain(mark), LEFT, RIGHT);
    let names = shortened_apart(&Vec::from_iter(rows.iter().map(|row| &row.name)), LONGEST_NAME);
    let mut bottom = 0.0;
    let draw = |(Bar { found, note, .. }, name): (&Bar, &String)| {
        let figure = format!("{:.2}{unit}{}", found.value, uncertainty(found));
        let name = wrapped(name, LETTERS.saturating_sub(figure.chars().count() + 2).max(12));
        let note = wrapped(note, LETTERS);
        let above = LINE_HEIGHT * name.len().saturating_sub(1) as f64;
        let top = bottom + above;
        bottom = top + 36.0 + LINE_HEIGHT * note.len() as f64 + if note.is_empty() { 0.0 } else { 4.0 };
        let [start, value, low, high] =
            [0.0, found.value, found.ci_low, found.ci_high].map(|value| axis.at(value));
        html! {
            g transform={ "translate(0 " (px(top)) ")" } {
                (text_lines(&name, [LEFT, 13.0 - above], INK))
                text x=(RIGHT) y="13" text-anchor="end" { (figure) }
                rect x=(LEFT) y="18" width=(RIGHT - LEFT) height="12" fill="#f2f2f2" {}
                rect x=(px(start.min(value))) y="18" width=(px((value - start).abs())) height="12" fill="#56b4e9" {}
                path d={ "M" (px(low)) " 20v8m0 -4H" (px(high)) "m0 -4v8" } stroke=(INK) fill="none" {}
                @if let Some(mark) = mark {
                    path d={ "M" (px(axis.at(mark))) " 16v16" } stroke=(VERMILION) stroke-width="2" {}
                }
                (text_lines(&note, [LEFT, 44.0], FAINT))
            }
        }
    };
    let drawn: Vec<_> = rows.iter().zip(&names).map(draw).collect();
    let body = html! {
        @for row in drawn { (row) }
        @for (x, label) in axis.ticks() {
            text x=(px(x)) y=(px(bottom + 16.0)) text-anchor="middle" fill=(FAINT) { (label) (unit) }
        }
    };
    heading.above(bottom + 26.0, &body)
}

fn text_lines(lines: &[String], [x, y]: [f64; 2], ink: &str) -> Markup {
    html! {
        @for (row, line) in lines.iter().enumerate() {
            text x=(x) y=(px(y + LINE_HEIGHT * row as f64)) fill=(ink) { (line) }
        }
    }
}

/// The grid and labels of a plot, with `body` over them.
fn plot(heading: Heading, (across, up): (&Axis, &Axis), across_label: &str, body: &Markup) -> Chart {
    let framed = html! {
        @for (y, label) in up.ticks() {
            path d={ "M50 " (px(y)) "H" (px(WIDTH - 24.0)) } stroke=(GRID) {}
            text x="45" y=(px(y + 4.0)) text-anchor="end" fill=(FAINT) { (label) "%" }
        }
        @for (x, label) in across.ticks() {
            text x=(px(x)) y=(px(PLOT_HEIGHT + 16.0)) text-anchor="middle" fill=(FAINT) { (label) }
        }
        text x=(px(WIDTH / 2.0 + 13.0)) y=(px(PLOT_HEIGHT + 33.0)) text-anchor="middle" { (across_label) }
        (body)
    };
    heading.above(PLOT_HEIGHT + 44.0, &framed)
}

fn axes(across: impl IntoIterator<Item = f64>, up: impl IntoIterator<Item = f64>) -> (Axis, Axis) {
    (Axis::new(across, 50.0, WIDTH - 24.0), Axis::new(up, PLOT_HEIGHT, 8.0))
}

/// Columns of one `width`, each given as where it starts and its percentage.
pub fn columns(heading: Heading, bins: &[(f64, f64)], width: f64, across_label: &str) -> Chart {
    let (across, up) =
        axes(bins.iter().flat_map(|bin| [bin.0, bin.0 + width]), bins.iter().map(|bin| bin.1).chain([0.0]));
    let body = html! {
        @for &(start, share) in bins {
            rect x=(px(across.at(start))) y=(px(up.at(share))) fill=(BLUE)
                width=(px(0.9 * (across.at(start + width) - across.at(start)))) height=(px(PLOT_HEIGHT - up.at(share))) {}
        }
    };
    plot(heading, (&across, &up), across_label, &body)
}

/// Two lines of percentages against 0, 1, 2, …: the first solid and the second dashed.
pub fn curves(heading: Heading, lines: &[Vec<f64>; 2], across_label: &str) -> Chart {
    let (across, up) = axes([0.0, lines[0].len() as f64], lines.iter().flatten().copied());
    let points = |line: &[f64]| {
        let point =
            |(index, &value): (usize, &f64)| format!("{},{} ", px(across.at(index as f64)), px(up.at(value)));
        line.iter().enumerate().map(point).collect::<String>()
    };
    let body = html! {
        polyline points=(points(&lines[1])) fill="none" stroke=(VERMILION) stroke-width="1.5" stroke-dasharray="4 3" {}
        polyline points=(points(&lines[0])) fill="none" stroke=(BLUE) stroke-width="2" {}
    };
    plot(heading, (&across, &up), across_label, &body)
}

/// Up to four named lines of percentages against 0, 1, 2, …, each with its name at the top.
pub fn courses(heading: Heading, lines: &[(String, Vec<f64>)], across_label: &str) -> Chart {
    const MOST_POINTS: usize = 1000;
    let last = lines[0].1.len() - 1;
    let across = Axis::new([0.0, last.max(5) as f64], 50.0, WIDTH - 24.0);
    let up = Axis::new([0.0, 100.0], PLOT_HEIGHT, 28.0);
    let points = |line: &[f64]| {
        let shown = (0..last).step_by(last.div_ceil(MOST_POINTS).max(1)).chain([last]);
        shown
            .map(|index| format!("{},{} ", px(across.at(index as f64)), px(up.at(line[index]))))
            .collect::<String>()
    };
    let body = html! {
        @for (index, ((name, line), (colour, dashes))) in lines.iter().zip(STROKES).enumerate() {
            @let left = 50.0 + 86.0 * index as f64;
            g fill="none" stroke=(colour) stroke-width="1.6" stroke-dasharray=(dashes) {
                path d={ "M" (px(left)) " 10h30" } {}
                polyline points=(points(line)) {}
            }
            text x=(px(left + 36.0)) y="14" { (name) }
        }
    };
    plot(heading, (&across, &up), across_label, &body)
}

/// One figure of a matrix.
#[derive(Clone, Copy)]
pub struct Entry {
    pub value: f64,
    /// Otherwise it is left unshaded, in brackets.
    pub is_sure: bool,
}

/// A square of figures: blue above `middle` and vermilion below. Columns are numbered as the rows.
pub fn matrix(heading: Heading, rows: &[(String, Vec<Option<Entry>>)], middle: f64) -> Chart {
    const NAMES: f64 = 150.0;
    const LETTERS: usize = 17;
    let side = ((WIDTH - NAMES - MARGIN) / rows.len() as f64).min(44.0);
    let font = (side * 0.42).min(12.0);
    let decimals = usize::from(side > 36.0);
    let cells = rows.iter().flat_map(|row| row.1.iter().flatten());
    let furthest = cells.map(|cell| (cell.value - middle).abs()).fold(1.0, f64::max);
    let bottom = 18.0 + side * rows.len() as f64;
    let too_long = (1..).zip(rows).filter(|(_, (name, _))| name.chars().count() > LETTERS);
    let key: Vec<_> = too_long
        .flat_map(|(number, (name, _)): (usize, _)| {
            wrapped(&format!("{number} is {}", shortened(name, LONGEST_NAME)), LETTERS_PER_LINE)
        })
        .collect();
    let body = html! {
        g font-size=(px(font)) {
            @for (row, (name, cells)) in rows.iter().enumerate() {
                @let (x, y) = (|column: usize| NAMES + side * column as f64, 18.0 + side * row as f64);
                @let baseline = px(y + side / 2.0 + font / 3.0);
                text x=(MARGIN) y=(baseline) { (row + 1) " " (shortened(name, LETTERS)) }
                text x=(px(x(row) + side / 2.0)) y="12" text-anchor="middle" { (row + 1) }
                @for (column, Entry { value, is_sure }) in cells.iter().enumerate().filter_map(|(column, cell)| Some((column, (*cell)?))) {
                    @let depth = if is_sure { (value - middle).abs() / furthest } else { 0.0 };
                    @let (fill, ink) = shade(if value > middle { BLUE } else { VERMILION }, depth);
                    @let figure = format!("{value:.decimals$}");
                    @let figure = if figure.parse() == Ok(0.0) { figure.trim_start_matches('-') } else { &figure };
                    rect x=(px(x(column))) y=(px(y)) width=(px(side)) height=(px(side)) fill=(fill) stroke=(GRID) stroke-width="0.5" {}
                    text x=(px(x(column) + side / 2.0)) y=(baseline) text-anchor="middle" fill=(ink) {
                        @if is_sure { (figure) } @else { "(" (figure) ")" }
                    }
                }
            }
        }
        (text_lines(&key, [MARGIN, bottom + 20.0], FAINT))
    };
    heading.above(bottom + LINE_HEIGHT * key.len() as f64 + MARGIN, &body)
}
