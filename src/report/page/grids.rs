//! Charts of a figure against the values of one key, or of two.

use maud::{Markup, html};

use super::Chart;
use super::canvas::{Axis, BLUE, FAINT, GRID, Heading, INK, MARGIN, STROKES, WIDTH, px, shade};
use super::words::{shortened, shortened_apart};
use crate::stats::Estimate;

/// The width of a letter, and the height of a line.
const LETTER: f64 = 7.0;
const LINE: f64 = 14.0;
const LONGEST_LABEL: usize = 15;

/// A key and its values.
pub struct Scale {
    pub name: String,
    pub labels: Vec<String>,
    /// The values, if all are numbers.
    pub numbers: Option<Vec<f64>>,
}

impl Scale {
    /// Labels at these places, on two rows if need be and without those that would collide, and the name below.
    fn below(&self, places: &[(f64, usize)], top: f64, middle: f64) -> Markup {
        let mut free_from = [0.0; 2];
        let rows = if self.numbers.is_some() { 1 } else { 2 };
        let labels = shortened_apart(&self.labels, LONGEST_LABEL);
        let mut placed = Vec::new();
        for &(x, index) in places {
            let label = &labels[index];
            let half = LETTER * label.chars().count() as f64 / 2.0;
            let x = x.min(WIDTH - half - 2.0);
            if let Some(row) = (0..rows).find(|&row| x - half >= free_from[row]) {
                free_from[row] = x + half + LETTER;
                placed.push((x, top + LINE * (row + 1) as f64, label));
            }
        }
        html! {
            @for (x, y, label) in placed { text x=(px(x)) y=(px(y)) text-anchor="middle" fill=(FAINT) { (label) } }
            text x=(px(middle)) y=(px(top + 3.2 * LINE)) text-anchor="middle" { (shortened(&self.name, 44)) }
        }
    }
}

/// A figure for each value of a key, where there is one.
pub struct Line {
    pub name: String,
    pub points: Vec<Option<Estimate>>,
}

/// Up to four lines with error bars, over a faint one for the fair share if `fair` has any values.
pub fn lines(heading: Heading, across: &Scale, lines: &[Line], fair: &[f64], unit: &str) -> Chart {
    const BOTTOM: f64 = 200.0;
    const LEFT: f64 = 76.0;
    const RIGHT: f64 = WIDTH - 34.0;
    let numbers = across
        .numbers
        .clone()
        .unwrap_or_else(|| (0..across.labels.len()).map(|index| index as f64).collect());
    let least = numbers.iter().copied().fold(f64::INFINITY, f64::min);
    let span = numbers.iter().copied().fold(least, f64::max) - least;
    let share = |number: f64| if span > 0.0 { (number - least) / span } else { 0.5 };
    let mut places: Vec<_> =
        numbers.iter().map(|&number| LEFT + (RIGHT - LEFT) * share(number)).zip(0..).collect();
    places.sort_by(|a, b| a.0.total_cmp(&b.0));

    let ends = lines
        .iter()
        .flat_map(|line| line.points.iter().flatten())
        .flat_map(|point| [point.ci_low, point.ci_high]);
    let up = Axis::new(ends.chain(fair.iter().copied()), BOTTOM, 8.0);
    let through = |value: &dyn Fn(usize) -> Option<f64>| -> String {
        places
            .iter()
            .filter_map(|&(x, index)| Some(format!("{},{} ", px(x), px(up.at(value(index)?)))))
            .collect()
    };
    let is_sparse = places.len() <= 50;
    let mut key: Vec<_> = lines.iter().map(|line| line.name.as_str()).zip(STROKES).collect();
    key.extend((!fair.is_empty()).then_some(("the fair share", (FAINT, "1 3"))));
    key.retain(|(name, _)| !name.is_empty());
    let names = shortened_apart(&Vec::from_iter(key.iter().map(|entry| entry.0)), 48);
    let key_top = BOTTOM + 4.2 * LINE;
    let body = html! {
        @for (y, label) in up.ticks() {
            path d={ "M60 " (px(y)) "H" (px(RIGHT + 16.0)) } stroke=(GRID) {}
            text x="55" y=(px(y + 4.0)) text-anchor="end" fill=(FAINT) { (label) (unit) }
        }
        (across.below(&places, BOTTOM + 2.0, (LEFT + RIGHT) / 2.0))
        polyline points=(through(&|index| fair.get(index).copied())) fill="none" stroke=(FAINT) stroke-dasharray="1 3" {}
        @for (line, (colour, dashes)) in lines.iter().zip(STROKES).rev() {
            @for (x, point) in places.iter().filter_map(|&(x, index)| Some((px(x), line.points[index]?))) {
                @let [low, value, high] = [point.ci_low, point.value, point.ci_high].map(|value| px(up.at(value)));
                @if is_sparse {
                    path d={ "M" (x) " " (low) "m-4 0h8m-4 0V" (high) "m-4 0h8" } stroke=(colour) fill="none" {}
                    circle cx=(x) cy=(value) r="2" fill=(colour) {}
                } @else {
                    path d={ "M" (x) " " (low) "V" (high) } stroke=(colour) opacity="0.3" {}
                }
            }
            polyline points=(through(&|index| Some(line.points[index]?.value))) fill="none" stroke=(colour)
                stroke-width="1.5" stroke-dasharray=(dashes) {}
        }
        @for (row, (name, (_, (colour, dashes)))) in names.iter().zip(&key).enumerate() {
            @let y = key_top + 16.0 * row as f64;
            path d={ "M" (MARGIN) " " (px(y)) "h30" } stroke=(colour) stroke-width="1.5" stroke-dasharray=(dashes) {}
            text x=(MARGIN + 36.0) y=(px(y + 4.0)) { (name) }
        }
    };
    heading.above(key_top + 16.0 * key.len() as f64, &body)
}

/// How a cell stands among the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    Best,
    /// It cannot be told from the best.
    Level,
    Other,
}

/// One cell of a heat map.
pub struct Patch {
    pub figure: Option<Estimate>,
    pub rank: Rank,
}

fn outline(rank: Rank, [x, y, width, height]: [f64; 4]) -> Markup {
    let thickness = (width.min(height) / 6.0).min(2.0);
    html! {
        @if rank != Rank::Other {
            rect x=(px(x + thickness)) y=(px(y + thickness)) width=(px(width - 2.0 * thickness))
                height=(px(height - 2.0 * thickness)) fill="none" stroke=(INK) stroke-width=(px(thickness))
                stroke-dasharray=(if rank == Rank::Level { "2 2" } else { "none" }) {}
        }
    }
}

/// A heat map of the cells from `first` on, row by row. Its shades are those of `all`, so that maps can be compared.
pub fn patches(
    heading: Heading,
    [down, across]: [&Scale; 2],
    all: &[Patch],
    first: usize,
    unit: &str,
) -> Chart {
    const TOP: f64 = 20.0;
    /// Short of the full colour, on which an outline would be lost.
    const DEPTH: f64 = 0.7;
    let rows = down.labels.len();
    let columns = across.labels.len();
    let labels = shortened_apart(&down.labels, LONGEST_LABEL);
    let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let left = MARGIN + LETTER * longest as f64 + 6.0;
    let width = ((WIDTH - left - MARGIN) / columns as f64).min(90.0);
    let height = (400.0 / rows as f64).min(28.0);
    let bottom = TOP + height * rows as f64;

    let values = || all.iter().filter_map(|patch| Some(patch.figure?.value));
    let least = values().fold(f64::INFINITY, f64::min).min(values().next().unwrap_or(0.0));
    let most = values().fold(least, f64::max);
    let decimals = usize::from(most < 1000.0 && width >= 40.0 || most <= 100.0 && width >= 32.0);
    let has_figures = height >= LINE && width >= LETTER * format!("{most:.decimals$}").len() as f64 + 2.0;
    let places: Vec<_> = (0..columns).map(|column| (left + width * (column as f64 + 0.5), column)).collect();
    let key_top = bottom + 4.2 * LINE;
    let ranks = [(Rank::Best, "the best"), (Rank::Level, "cannot be told from the best")];
    let ranks: Vec<_> =
        ranks.iter().filter(|(rank, _)| all.iter().any(|patch| patch.rank == *rank)).collect();
    let body = html! {
        text x=(MARGIN) y="12" { (shortened(&down.name, 48)) }
        @for (row, label) in labels.iter().enumerate().step_by((LINE / height).ceil() as usize) {
            text x=(px(left - 6.0)) y=(px(TOP + height * (row as f64 + 0.5) + 4.0)) text-anchor="end" fill=(FAINT) {
                (label)
            }
        }
        (across.below(&places, bottom + 2.0, left + width * columns as f64 / 2.0))
        @for (index, patch) in all[first..first + rows * columns].iter().enumerate() {
            @if let Some(Estimate { value, ci_low, ci_high }) = patch.figure {
                @let x = left + width * (index % columns) as f64;
                @let y = TOP + height * (index / columns) as f64;
                @let (fill, ink) = shade(BLUE, DEPTH * (value - least) / (most - least).max(1e-9));
                rect x=(format!("{x:.2}")) y=(format!("{y:.2}")) width=(format!("{width:.2}")) height=(format!("{height:.2}"))
                    fill=(fill) shape-rendering="crispEdges" {
                    title { (format!("{value:.2}{unit} ({ci_low:.2} to {ci_high:.2})")) }
                }
                (outline(patch.rank, [x, y, width, height]))
                @if has_figures {
                    text x=(px(x + width / 2.0)) y=(px(y + height / 2.0 + 4.0)) text-anchor="middle" fill=(ink)
                        pointer-events="none" { (format!("{value:.decimals$}")) }
                }
            }
        }
        rect x=(px(left)) y=(TOP) width=(px(width * columns as f64)) height=(px(bottom - TOP)) fill="none" stroke=(GRID) {}
        @for step in 0..10 {
            rect x=(MARGIN + 10.0 * f64::from(step)) y=(px(key_top - 6.0)) width="10" height="12" stroke=(GRID)
                fill=(shade(BLUE, DEPTH * f64::from(step) / 9.0).0) {}
        }
        text x=(MARGIN + 108.0) y=(px(key_top + 4.0)) { (format!("from {least:.1}{unit} to {most:.1}{unit}")) }
        @for (row, (rank, meaning)) in ranks.iter().enumerate() {
            @let y = key_top + 18.0 * (row + 1) as f64;
            (outline(*rank, [MARGIN - 2.0, y - 8.0, 30.0, 16.0]))
            text x=(MARGIN + 36.0) y=(px(y + 4.0)) { (meaning) }
        }
    };
    heading.above(key_top + 18.0 * (ranks.len() + 1) as f64, &body)
}
