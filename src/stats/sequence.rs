//! An interval for a difference of paired rates that stays valid however often it is looked at.
//!
//! It is a betting confidence sequence. To test a mean `m`, a gambler stakes a fixed share of their
//! capital on each difference being above `m`. If `m` is the truth the game is fair, so by Ville's
//! inequality the chance that the capital *ever* grows forty-fold is at most 2.5%. Another gambler
//! bets on "below", and the interval is the means at which neither has got that rich.

use super::Estimate;

/// The gambler's capital is split evenly over stakes that halve from just under a half to 1e-4.
const STAKES: i32 = 13;

/// Counts of pairs whose difference was +1, 0 and -1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Differences {
    /// Pairs in which only the first succeeded.
    pub above: f64,
    /// Pairs in which both did, or neither.
    pub level: f64,
    /// Pairs in which only the second did.
    pub below: f64,
}

impl Differences {
    fn total(self) -> f64 {
        self.above + self.level + self.below
    }

    /// The same proportions in `factor` times the pairs.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        Self { above: self.above * factor, level: self.level * factor, below: self.below * factor }
    }

    /// The mean difference. With 95% confidence, the interval holds the truth at every sample size at once.
    pub fn estimate(self) -> Estimate {
        self.estimate_despite(0.0)
    }

    /// The same, with an interval that holds even if `doubtful` of the failures were really successes.
    pub fn estimate_despite(self, doubtful: f64) -> Estimate {
        let mirrored = Self { above: self.below, below: self.above, ..self };
        Estimate {
            value: self.mean(),
            ci_low: self.lowered(doubtful).lower_bound(),
            ci_high: -mirrored.lowered(doubtful).lower_bound(),
        }
    }

    fn mean(self) -> f64 {
        (self.above - self.below) / self.total().max(1.0)
    }

    /// With `steps` of 1 taken off the differences, where that costs a bet on "above" the most.
    fn lowered(self, steps: f64) -> Self {
        let from_level = steps.min(self.level);
        let from_above = ((steps - from_level) / 2.0).min(self.above);
        Self {
            above: self.above - from_above,
            level: self.level - from_level,
            below: self.below + from_level + from_above,
        }
    }

    fn lower_bound(self) -> f64 {
        let mut rejected = -1.0;
        let mut kept = self.mean();
        for _ in 0..50 {
            let middle = f64::midpoint(rejected, kept);
            *(if self.capital(middle) >= 40.0 { &mut rejected } else { &mut kept }) = middle;
        }
        rejected
    }

    fn capital(self, mean: f64) -> f64 {
        let grown = |stake: f64| {
            let log_return = |difference: f64| (stake * (difference - mean)).ln_1p();
            (self.above * log_return(1.0) + self.level * log_return(0.0) + self.below * log_return(-1.0))
                .exp()
        };
        (0..STAKES).map(|halvings| grown(0.49 * 0.5f64.powi(halvings))).sum::<f64>() / f64::from(STAKES)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    /// Whether the interval ever leaves out the truth, when looked at about 50 times.
    fn ever_misses(above: f64, below: f64, generator: &mut Pcg32) -> bool {
        let mut counts = Differences { above: 0.0, level: 0.0, below: 0.0 };
        let mut look = 100.0;
        while look < 10_000.0 {
            *match generator.random::<f64>() {
                draw if draw < above => &mut counts.above,
                draw if draw < above + below => &mut counts.below,
                _ => &mut counts.level,
            } += 1.0;
            if counts.total() >= look {
                if !counts.estimate().covers(above - below) {
                    return true;
                }
                look *= 1.1;
            }
        }
        false
    }

    #[test]
    fn the_interval_holds_the_truth_at_every_look_in_95_percent_of_runs() {
        let mut generator = Pcg32::seed_from_u64(1);
        for (above, below) in [(0.19, 0.19), (0.25, 0.15), (0.004, 0.001)] {
            let misses = (0..300).filter(|_| ever_misses(above, below, &mut generator)).count();
            assert!(misses <= 15, "{misses} of 300");
        }
    }

    #[test]
    fn it_is_not_much_wider_than_a_fixed_interval() {
        let Estimate { ci_low, ci_high, .. } = Differences { above: 2e5, level: 6e5, below: 2e5 }.estimate();
        let standard_errors = (ci_high - ci_low) / 2.0 / (0.4f64 / 1e6).sqrt();
        assert!((3.0..3.8).contains(&standard_errors), "{standard_errors}");
    }

    #[test]
    fn it_is_finite_at_the_extremes() {
        for (above, below) in [(0.0, 0.0), (1e12, 0.0), (0.0, 1e12)] {
            let estimate = Differences { above, level: 0.0, below }.estimate();
            assert!(-1.0 <= estimate.ci_low && estimate.covers(estimate.value) && estimate.ci_high <= 1.0);
        }
    }
}
