//! The value of a solved game.

use ludolab_core::Result;

use super::Solution;
use crate::formats::to_json;
use crate::report::sheet::{fields, to_csv};
use crate::report::text::thousands;
use crate::report::{Printed, Report};

impl Printed for Solution {
    fn text(&self) -> String {
        let Self { first, second, rules, .. } = self;
        let [opening, replying] =
            [self.first_player_wins, self.first_player_wins_throwing_second].map(|chance| 100.0 * chance);
        let value = match (first.as_str(), second.as_str()) {
            ("best", "best") => format!("With perfect play, the first thrower wins {opening:.4}%"),
            _ => format!(
                "Against {second}, {first} wins {opening:.4}% throwing first and {replying:.4}% throwing second"
            ),
        };
        format!(
            "{value} in two-player {rules}.\n{} positions, {:.1} sweeps, residual {:.1e}.\n",
            thousands(self.positions),
            self.sweeps,
            self.residual
        )
    }

    fn json(&self) -> Result<String> {
        to_json(self)
    }
}

impl Report for Solution {
    fn csv(&self) -> Result<String> {
        to_csv(&[fields(self)])
    }

    fn title(&self) -> &str {
        "A solved game"
    }
}
