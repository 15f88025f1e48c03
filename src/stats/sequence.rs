//! An interval for a difference of paired rates that stays valid however often it is looked at.
//!
//! It is a betting confidence sequence. To test a mean `m`, a gambler stakes a fixed share of their
//! capital on each difference being above `m`. If `m` is the truth the game is fair, so by Ville's
//! inequality the chance that the capital *ever* grows forty-fold is at most 2.5%. Another gambler
//! bets on "below", and the interval is the means at which neither has got that rich.

use super::Estimate;

/// The gambler's capital is split evenly over so many stakes, each half the one before.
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
    /// It does so even if `doubtful` of the failures were really successes.
    pub fn estimate_despite(self, doubtful: f64) -> Estimate {
        let mirrored = Self { above: self.below, below: self.above, ..self };
        let [low, high] = [self, mirrored].map(|counts| counts.lowered(doubtful).lower_bound());
        Estimate { value: self.mean(), ci_low: low, ci_high: -high }
    }

    fn mean(self) -> f64 {
        (self.above - self.below) / self.total().max(1.0)
    }

    /// The counts once so many `steps` of 1 are taken off the differences, in the way that most hurts a bet on "above".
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
        lower_bound(self.mean(), 0.49, |stake, mean| {
            let log_return = |difference: f64| (stake * (difference - mean)).ln_1p();
            self.above * log_return(1.0) + self.level * log_return(0.0) + self.below * log_return(-1.0)
        })
    }
}

/// Added to a sum of squares, for large differences that are too rare to have come up yet.
const UNSEEN_SQUARES: f64 = 2.0;

/// Differences that are any real numbers, most of them well within 1 of 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RealDifferences {
    pub pairs: f64,
    pub mean: f64,
    pub variance: f64,
}

impl RealDifferences {
    /// Like [`Differences::estimate_despite`]. It takes the logarithm of each return to its second term, and so
    /// needs a hundred pairs or so.
    pub fn estimate_despite(self, doubtful: f64) -> Estimate {
        let doubt = doubtful / self.pairs.max(1.0);
        let bound = |found: f64| {
            lower_bound(found - doubt, 1.0, |stake, mean| {
                let gap = found - doubt - mean;
                let squares = self.pairs * (self.variance + gap * gap) + UNSEEN_SQUARES;
                stake * (self.pairs * gap - stake / 2.0 * squares)
            })
        };
        Estimate { value: self.mean, ci_low: bound(self.mean), ci_high: -bound(-self.mean) }
    }
}

/// The highest mean below the one `found` at which the gambler is rich, given the `log_capital` of a stake and a mean.
fn lower_bound(found: f64, top_stake: f64, log_capital: impl Fn(f64, f64) -> f64) -> f64 {
    let capital = |mean| {
        let grown = (0..STAKES).map(|halvings| log_capital(top_stake * 0.5f64.powi(halvings), mean).exp());
        grown.sum::<f64>() / f64::from(STAKES)
    };
    let mut rejected = found.min(-1.0);
    let mut kept = found;
    for _ in 0..50 {
        let middle = f64::midpoint(rejected, kept);
        *(if capital(middle) >= 40.0 { &mut rejected } else { &mut kept }) = middle;
    }
    rejected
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
                if !counts.estimate_despite(0.0).covers(above - below) {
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
    fn so_does_that_of_real_differences_even_if_they_are_mostly_nothing_and_all_one_way() {
        let mut generator = Pcg32::seed_from_u64(1);
        // A share of the pairs differ, by anything from `least` to `most`.
        for (share, least, most) in [(1.0, -0.5, 0.5), (0.2, -0.3, 1.2), (0.01, 0.0, 1.5)] {
            let mut ever_misses = || {
                let mut sample = crate::stats::Mean::default();
                (1..=4000).any(|pairs: u32| {
                    sample.add(f64::from(generator.random_bool(share)) * generator.random_range(least..most));
                    let so_far = RealDifferences {
                        pairs: pairs.into(),
                        mean: sample.value(),
                        variance: sample.variance(),
                    };
                    pairs.is_multiple_of(100)
                        && !so_far.estimate_despite(0.0).covers(share * (least + most) / 2.0)
                })
            };
            let misses = (0..300).filter(|_| ever_misses()).count();
            assert!(misses <= 15, "{misses} of 300");
        }
    }

    #[test]
    fn it_is_not_much_wider_than_a_fixed_interval() {
        let Estimate { ci_low, ci_high, .. } =
            Differences { above: 2e5, level: 6e5, below: 2e5 }.estimate_despite(0.0);
        let standard_errors = (ci_high - ci_low) / 2.0 / (0.4f64 / 1e6).sqrt();
        assert!((3.0..3.8).contains(&standard_errors), "{standard_errors}");
    }

    #[test]
    fn it_is_finite_at_the_extremes() {
        for (above, below) in [(0.0, 0.0), (1e12, 0.0), (0.0, 1e12)] {
            let estimate = Differences { above, level: 0.0, below }.estimate_despite(0.0);
            assert!(-1.0 <= estimate.ci_low && estimate.covers(estimate.value) && estimate.ci_high <= 1.0);
        }
    }
}
