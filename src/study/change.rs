//! Holding a strategy that was made against the one that it was made from.

use serde::Serialize;

use super::compare::Pairs;
use crate::report::text::{points, share_of_games};
use crate::stats::Estimate;

/// The start and what was made from it, each against the same opponents on the same fresh dice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The win rate of the start.
    pub before: Estimate,
    /// That of what was made.
    pub after: Estimate,
    /// The second less the first.
    pub gain: Estimate,
    /// Whether the start is the result after all.
    pub start_kept: bool,
}

impl Change {
    /// From games in which A is what was made, and B the start.
    pub(super) fn of(pairs: Pairs, start_kept: bool) -> Self {
        let [after, before] = pairs.rates();
        Self { before, after, gain: pairs.gap(), start_kept }
    }

    /// Whether the `work`, such as "Tuning", helped against the `rivals`, and by how much. Each sentence has a line.
    pub(super) fn told(self, work: &str, rivals: &str) -> String {
        let verdict = match self.gain {
            Estimate { ci_low, .. } if ci_low > 0.0 => "helped",
            Estimate { ci_high, .. } if ci_high < 0.0 => "made it worse",
            _ => "made no difference that these games can show",
        };
        format!(
            "{work} {verdict}: {}, on the same fresh dice against {rivals}.\nBefore, the start won {}.\nAfter, it won {}.\n",
            points(self.gain),
            share_of_games(self.before),
            share_of_games(self.after)
        )
    }
}
