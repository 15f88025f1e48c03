//! Charts of lines and columns, over a grid.

use ludolab_core::game::MAX_PLAYERS;
use maud::{Markup, html};

use super::canvas::{
    Axis, BLUE, Chart, FAINT, Heading, LINE, LINE_HEIGHT, MARGIN, Scale, Unit, VERMILION, WIDTH, px,
};
use super::words::shortened_apart;
use crate::stats::Estimate;

const BOTTOM: f64 = 200.0;
/// The edges of the grid.
const LEFT: f64 = 60.0;
const RIGHT: f64 = WIDTH - 18.0;
const KEY_TOP: f64 = BOTTOM + 4.2 * LINE;

/// The colour and the dashes of a line.
type Stroke = (&'static str, &'static str);
const STROKES: [Stroke; MAX_PLAYERS] = [
    (BLUE, "none"),
    (VERMILION, "7 3"),
    ("#009e73", "2 2"),
    ("#cc79a7", "9 3 2 3"),
    ("#56b4e9", "14 3"),
    ("#e69f00", "7 2 2 2 2 2"),
];
const FAIR_SHARE: Stroke = (FAINT, "1 3");

/// A figure for each value of a [`Scale`], where there is one.
pub struct Line {
    /// If it is empty, the line is not in the key.
    pub name: String,
    pub points: Vec<Option<Estimate>>,
}

fn polyline(points: &[[f64; 2]], (colour, dashes): Stroke) -> Markup {
    let points: String = points.iter().map(|&[x, y]| format!("{},{} ", px(x), px(y))).collect();
    html! { polyline points=(points) fill="none" stroke=(colour) stroke-width="1.5" stroke-dasharray=(dashes) {} }
}

/// The round numbers of a level axis, and what they count.
fn below(across: &Axis, counted: &str) -> Markup {
    html! {
        (across.labels(BOTTOM + 16.0, Unit::Plain))
        text x=(px((LEFT + RIGHT) / 2.0)) y=(px(BOTTOM + 36.0)) text-anchor="middle" { (counted) }
    }
}

impl Heading {
    /// A `plot` over the grid of the axis `up`, and below it a key that names each stroke.
    fn plot(self, up: &Axis, unit: Unit, plot: &Markup, key: Vec<(String, Stroke)>) -> Chart {
        let (names, strokes): (Vec<_>, Vec<_>) = key.into_iter().filter(|(name, _)| !name.is_empty()).unzip();
        let body = html! {
            (up.grid(LEFT, RIGHT, unit))
            (plot)
            @for (row, (name, (colour, dashes))) in shortened_apart(&names, 48).iter().zip(strokes).enumerate() {
                @let y = KEY_TOP + LINE_HEIGHT * row as f64;
                path d={ "M" (MARGIN) " " (px(y)) "h30" } stroke=(colour) stroke-width="1.5" stroke-dasharray=(dashes) {}
                text x=(MARGIN + 36.0) y=(px(y + 4.0)) { (name) }
            }
        };
        self.above(KEY_TOP + LINE_HEIGHT * names.len() as f64, &body)
    }

    /// Columns of one `width`, each given as where it starts and its percentage.
    pub fn columns(self, bins: &[(f64, f64)], width: f64, counted: &str) -> Chart {
        let across =
            Axis::new(&Vec::from_iter(bins.iter().flat_map(|bin| [bin.0, bin.0 + width])), LEFT, RIGHT);
        let up = Axis::new(&Vec::from_iter(bins.iter().map(|bin| bin.1).chain([0.0])), BOTTOM, 8.0);
        let plot = html! {
            (below(&across, counted))
            @for &(start, share) in bins {
                rect x=(px(across.at(start))) y=(px(up.at(share))) fill=(BLUE)
                    width=(px(0.9 * (across.at(start + width) - across.at(start)))) height=(px(BOTTOM - up.at(share))) {}
            }
        };
        self.plot(&up, Unit::Percent, &plot, Vec::new())
    }

    /// Up to four named curves of percentages against 0, 1, 2, …. The upright axis also covers those in `at_least`.
    pub fn curves(self, curves: &[(String, Vec<f64>)], at_least: &[f64], counted: &str) -> Chart {
        const MOST_POINTS: usize = 1000;
        let last = curves[0].1.len() - 1;
        let across = Axis::new(&[0.0, last.max(5) as f64], LEFT, RIGHT);
        let values = curves.iter().flat_map(|(_, curve)| curve).chain(at_least);
        let up = Axis::new(&Vec::from_iter(values.copied()), BOTTOM, 8.0);
        let points = |curve: &[f64]| {
            let shown = (0..last).step_by(last.div_ceil(MOST_POINTS).max(1)).chain([last]);
            Vec::from_iter(shown.map(|index| [across.at(index as f64), up.at(curve[index])]))
        };
        let plot = html! {
            (below(&across, counted))
            @for ((_, curve), stroke) in curves.iter().zip(STROKES) { (polyline(&points(curve), stroke)) }
        };
        self.plot(
            &up,
            Unit::Percent,
            &plot,
            curves.iter().map(|(name, _)| name.clone()).zip(STROKES).collect(),
        )
    }

    /// Up to four lines with error bars, over a faint one for the fair share if `fair` has any values.
    pub fn lines(self, across: &Scale, lines: &[Line], fair: &[f64], unit: Unit) -> Chart {
        let places = places(across);
        let points = lines.iter().flat_map(|line| line.points.iter().flatten());
        let ends = points.flat_map(|point| [point.ci_low, point.ci_high]).chain(fair.iter().copied());
        let up = Axis::new(&Vec::from_iter(ends.map(|end| unit.scaled(end))), BOTTOM, 8.0);
        let y = |value| up.at(unit.scaled(value));
        let through = |value: &dyn Fn(usize) -> Option<f64>| {
            Vec::from_iter(places.iter().filter_map(|&(x, index)| Some([x, y(value(index)?)])))
        };
        let is_sparse = places.len() <= 50;
        let plot = html! {
            (across.below(&places, BOTTOM + 2.0, (LEFT + RIGHT) / 2.0))
            (polyline(&through(&|index| fair.get(index).copied()), FAIR_SHARE))
            @for (line, (colour, dashes)) in lines.iter().zip(STROKES).rev() {
                @for (x, point) in places.iter().filter_map(|&(x, index)| Some((px(x), line.points[index]?))) {
                    @let [low, value, high] = [point.ci_low, point.value, point.ci_high].map(|value| px(y(value)));
                    @if is_sparse {
                        path d={ "M" (x) " " (low) "m-4 0h8m-4 0V" (high) "m-4 0h8" } stroke=(colour) fill="none" {}
                        circle cx=(x) cy=(value) r="2" fill=(colour) {}
                    } @else {
                        path d={ "M" (x) " " (low) "V" (high) } stroke=(colour) opacity="0.3" {}
                    }
                }
                (polyline(&through(&|index| Some(line.points[index]?.value)), (colour, dashes)))
            }
        };
        let mut key: Vec<_> = lines.iter().map(|line| line.name.clone()).zip(STROKES).collect();
        key.extend((!fair.is_empty()).then(|| ("the fair share".to_owned(), FAIR_SHARE)));
        self.plot(&up, unit, &plot, key)
    }
}

/// The coordinate and index of each value, from left to right. Values that are not numbers are spaced evenly.
fn places(scale: &Scale) -> Vec<(f64, usize)> {
    const FIRST: f64 = LEFT + 16.0;
    const LAST: f64 = RIGHT - 16.0;
    let evenly = || (0..scale.labels.len()).map(|index| index as f64).collect();
    let numbers = scale.numbers.clone().unwrap_or_else(evenly);
    let least = numbers.iter().copied().fold(f64::INFINITY, f64::min);
    let span = numbers.iter().copied().fold(least, f64::max) - least;
    let share = |number: f64| if span > 0.0 { (number - least) / span } else { 0.5 };
    let mut places: Vec<_> =
        numbers.iter().map(|&number| FIRST + (LAST - FIRST) * share(number)).zip(0..).collect();
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places
}
