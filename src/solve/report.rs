//! The value of a solved game.

use ludolab_core::Result;

use super::Solution;
use crate::formats::to_json;
use crate::report::caveat::{Caveat, Caveats};
use crate::report::sheet::{fields, to_csv_with};
use crate::report::text::thousands;
use crate::report::{Document, Printed};

/// A chance with no more decimals than its error allows, and the range that it may be in.
fn within(chance: f64, error: f64) -> String {
    let decimals = (-(200.0 * error).log10()).floor().clamp(0.0, 4.0) as usize;
    let scale = 10f64.powi(decimals as i32 + 1);
    let low = (100.0 * (chance - error).max(0.0) * scale).floor() / scale;
    let high = (100.0 * (chance + error).min(1.0) * scale).ceil() / scale;
    format!("{:.decimals$}% ({low:.more$} to {high:.more$})", 100.0 * chance, more = decimals + 1)
}

/// A solution as its JSON and CSV have it, with the bound on its error.
#[derive(serde::Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    solution: &'a Solution,
    error: f64,
}

impl Solution {
    fn shown(&self) -> Shown<'_> {
        Shown { solution: self, error: self.error() }
    }

    fn caveats(&self) -> Vec<Caveat> {
        Caveats::default().and(self.notes.iter().cloned().map(Caveat::Note)).list()
    }
}

impl Printed for Solution {
    fn document(&self) -> Document {
        let Self { first, second, rules, .. } = self;
        let [opening, replying] = [self.first_player_wins, self.first_player_wins_throwing_second]
            .map(|chance| within(chance, self.error()));
        let value = match (first.as_str(), second.as_str()) {
            ("best", "best") => format!("With perfect play, the first thrower wins {opening}"),
            _ => format!(
                "Against {second}, {first} wins {opening} throwing first and {replying} throwing second"
            ),
        };
        let subject = format!("{first} against {second}, under {rules}");
        let mut document = Document::new("A solved game", &subject, &self.caveats());
        document.answer(&format!("{value} in two-player {rules}.")).directly_above().say(&format!(
            "{} positions, {:.1} sweeps, residual {:.1e}.",
            thousands(self.positions),
            self.sweeps,
            self.residual
        ));
        document
    }

    fn json(&self) -> Result<String> {
        to_json(&self.shown())
    }

    fn csv(&self) -> Result<String> {
        to_csv_with(&self.caveats(), [fields(&self.shown())])
    }
}
