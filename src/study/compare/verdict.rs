//! From an interval to a verdict.

use std::fmt;

use ludolab_core::input::find_name;
use ludolab_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::stats::Estimate;

/// What a comparison is to find out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// Whether the first strategy is better, worse, or equal within the margin.
    #[default]
    WhichIsBetter,
    /// Whether it falls short of the second by no more than the margin.
    IsNoWorse,
}

/// What a comparison says of its first strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It wins more often than the second.
    Better,
    /// It wins less often; for [`Question::IsNoWorse`], by more than the margin.
    Worse,
    /// Any difference is within the margin.
    Equal,
    /// It falls short by no more than the margin, if at all.
    NoWorse,
    /// The games played do not tell.
    Inconclusive,
}

impl Question {
    /// What an interval for the first strategy's win rate less the second's allows to be said.
    pub fn conclude(self, Estimate { ci_low, ci_high, .. }: Estimate, margin: f64) -> Verdict {
        match self {
            Self::IsNoWorse if ci_low > -margin => Verdict::NoWorse,
            Self::IsNoWorse if ci_high < -margin => Verdict::Worse,
            Self::WhichIsBetter if -margin < ci_low && ci_high < margin => Verdict::Equal,
            Self::WhichIsBetter if ci_low > 0.0 => Verdict::Better,
            Self::WhichIsBetter if ci_high < 0.0 => Verdict::Worse,
            _ => Verdict::Inconclusive,
        }
    }
}

impl Verdict {
    const NAMES: [(&str, Self); 5] = [
        ("better", Self::Better),
        ("worse", Self::Worse),
        ("equal", Self::Equal),
        ("no-worse", Self::NoWorse),
        ("inconclusive", Self::Inconclusive),
    ];
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(Self::NAMES[*self as usize].0)
    }
}

impl std::str::FromStr for Verdict {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(find_name("verdict", text, &Self::NAMES)?)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::stats::Differences;

    const MARGIN: f64 = 0.02;

    /// How many of 400 comparisons stop at `wanted`, if pairs fall `above` and `below` with these chances.
    fn stops_at(wanted: Verdict, above: f64, below: f64) -> usize {
        let mut generator = Pcg32::seed_from_u64(1);
        let mut compare = || {
            let mut counts = Differences { above: 0.0, level: 0.0, below: 0.0 };
            let mut pairs = 0;
            let mut verdict = Verdict::Inconclusive;
            while verdict == Verdict::Inconclusive && pairs < 30_000 {
                let more = (pairs / 4).max(100);
                for _ in 0..more {
                    *match generator.random::<f64>() {
                        draw if draw < above => &mut counts.above,
                        draw if draw < above + below => &mut counts.below,
                        _ => &mut counts.level,
                    } += 1.0;
                }
                pairs += more;
                verdict = Question::IsNoWorse.conclude(counts.estimate_despite(0.0), MARGIN);
            }
            verdict
        };
        (0..400).filter(|_| compare() == wanted).count()
    }

    #[test]
    fn on_the_edge_of_the_margin_each_wrong_answer_comes_at_most_one_time_in_forty() {
        for above in [0.0, 0.19] {
            assert!(stops_at(Verdict::NoWorse, above, above + MARGIN) <= 10, "{above}");
            assert!(stops_at(Verdict::Worse, above, above + MARGIN) <= 10, "{above}");
        }
    }

    #[test]
    fn a_sure_loss_inside_the_margin_is_no_worse_and_one_outside_it_is_worse() {
        assert_eq!(stops_at(Verdict::NoWorse, 0.0, MARGIN / 2.0), 400);
        assert_eq!(stops_at(Verdict::Worse, 0.15, 0.15 + 3.0 * MARGIN), 400);
    }
}
