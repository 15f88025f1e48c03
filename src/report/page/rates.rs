//! Charts of rates, which are drawn in percent.

use super::Chart;
use super::canvas::Heading;
use super::charts::bars;
use crate::stats::Estimate;

pub fn in_percent(value: f64, ci_low: f64, ci_high: f64) -> Estimate {
    Estimate { value, ci_low, ci_high }.map(|rate| 100.0 * rate)
}

pub fn percentages(
    heading: Heading,
    rows: impl IntoIterator<Item = (String, Estimate)>,
    mark: Option<f64>,
) -> Chart {
    let rows = rows.into_iter().map(|(name, rate)| (name, rate.map(|rate| 100.0 * rate)));
    bars(heading, rows, mark.map(|mark| 100.0 * mark), "%")
}

/// `scope` says who played whom, and ends the sentence "The percentage of games won".
pub fn win_rates(
    name: &'static str,
    title: &'static str,
    scope: &str,
    rows: Vec<(String, Estimate)>,
    players: usize,
) -> Chart {
    let caption = format!(
        "The percentage of games won {scope}. Error bars are 95% intervals, and the upright line is the fair share, which equal players would win."
    );
    percentages(Heading::new(name, title, caption), rows, Some(1.0 / players as f64))
}
