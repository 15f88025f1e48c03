//! The kinds of chart. None knows what its numbers mean.

use maud::{Markup, html};

use super::Chart;
use super::canvas::{Axis, BLUE, FAINT, GRID, Heading, INK, MARGIN, VERMILION, WIDTH, px, shade, shortened};
use crate::stats::Estimate;

const PLOT_HEIGHT: f64 = 190.0;

/// What follows a figure. An interval that is lopsided is given by its ends.
fn uncertainty(&Estimate { value, ci_low, ci_high }: &Estimate) -> String {
    let half = (ci_high - ci_low) / 2.0;
    match half {
        0.0 => ", exact".to_owned(),
        _ if (ci_high - value - half).abs() > 0.1 * half => format!(" ({ci_low:.2} to {ci_high:.2})"),
        _ => format!(" ± {half:.2}"),
    }
}

/// A bar from `origin` for each row, with its error bar. The name and the figure go above it.
pub fn bars(
    heading: Heading,
    rows: &[(String, Estimate)],
    origin: f64,
    mark: Option<f64>,
    unit: &str,
) -> Chart {
    const ROW: f64 = 36.0;
    let ends = rows.iter().flat_map(|(_, found)| [found.ci_low, found.ci_high]);
    let axis = Axis::new(ends.chain([origin]).chain(mark), MARGIN + 8.0, WIDTH - MARGIN - 8.0);
    let bottom = ROW * rows.len() as f64 + 2.0;
    let body = html! {
        @for (x, label) in axis.ticks() {
            text x=(px(x)) y=(px(bottom + 14.0)) text-anchor="middle" fill=(FAINT) { (label) (unit) }
        }
        @for (row, (name, found)) in rows.iter().enumerate() {
            @let (y, [start, value, low, high]) =
                (ROW * row as f64, [origin, found.value, found.ci_low, found.ci_high].map(|value| axis.at(value)));
            @let figure = format!("{:.2}{unit}{}", found.value, uncertainty(found));
            g transform={ "translate(0 " (px(y)) ")" } {
                text x=(px(MARGIN + 8.0)) y="13" { (shortened(name, 42)) }
                text x=(px(WIDTH - MARGIN - 8.0)) y="13" text-anchor="end" { (figure) }
                rect x=(px(MARGIN + 8.0)) y="18" width=(px(WIDTH - 2.0 * MARGIN - 16.0)) height="12" fill="#f2f2f2" {}
                rect x=(px(start.min(value))) y="18" width=(px((value - start).abs())) height="12" fill="#56b4e9" {}
                path d={ "M" (px(low)) " 20v8m0 -4H" (px(high)) "m0 -4v8" } stroke=(INK) fill="none" {}
                @if let Some(mark) = mark {
                    path d={ "M" (px(axis.at(mark))) " 16v16" } stroke=(VERMILION) stroke-width="2" {}
                }
            }
        }
    };
    heading.above(bottom + 24.0, &body)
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

/// A square of percentages: blue above `middle` and vermilion below. Columns are numbered as the rows.
pub fn matrix(heading: Heading, rows: &[(String, Vec<Option<f64>>)], middle: f64) -> Chart {
    const NAMES: f64 = 150.0;
    let side = ((WIDTH - NAMES - MARGIN) / rows.len() as f64).min(44.0);
    let font = (side * 0.42).min(12.0);
    let decimals = usize::from(side > 36.0);
    let cells = rows.iter().flat_map(|row| row.1.iter().flatten());
    let furthest = cells.map(|value| (value - middle).abs()).fold(1.0, f64::max);
    let body = html! {
        g font-size=(px(font)) {
            @for (row, (name, cells)) in rows.iter().enumerate() {
                @let (x, y) = (|column: usize| NAMES + side * column as f64, 18.0 + side * row as f64);
                @let baseline = px(y + side / 2.0 + font / 3.0);
                text x=(MARGIN) y=(baseline) { (row + 1) " " (shortened(name, 18)) }
                text x=(px(x(row) + side / 2.0)) y="12" text-anchor="middle" { (row + 1) }
                @for (column, value) in cells.iter().enumerate().filter_map(|(column, cell)| Some((column, (*cell)?))) {
                    @let (fill, ink) = shade(if value > middle { BLUE } else { VERMILION }, (value - middle).abs() / furthest);
                    rect x=(px(x(column))) y=(px(y)) width=(px(side)) height=(px(side)) fill=(fill) stroke="white" {}
                    text x=(px(x(column) + side / 2.0)) y=(baseline) text-anchor="middle" fill=(ink) {
                        (format!("{value:.decimals$}"))
                    }
                }
            }
        }
    };
    heading.above(18.0 + side * rows.len() as f64 + MARGIN, &body)
}
