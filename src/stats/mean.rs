//! The mean of real numbers, summed as integers so that the order of summing cannot matter.

use serde::{Deserialize, Serialize};

use super::interval::{Estimate, student};

/// Values are rounded to one part in this. A billion values of magnitude 30 still fit.
const SCALE: f64 = (1 << 23) as f64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mean {
    count: u64,
    sum: i64,
    squares: i64,
}

impl Mean {
    /// With fewer values than this, a skewed distribution is missed too often by its interval.
    pub const ENOUGH: u64 = 100;

    pub fn add(&mut self, value: f64) {
        let fixed = |value: f64| (value * SCALE).round() as i64;
        self.merge(&Self { count: 1, sum: fixed(value), squares: fixed(value * value) });
    }

    pub fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// 0 if there are no values.
    pub fn value(&self) -> f64 {
        self.sum as f64 / SCALE / self.count.max(1) as f64
    }

    /// The sample variance; 0 for fewer than two values.
    pub fn variance(&self) -> f64 {
        let n = self.count as f64;
        if n < 2.0 {
            0.0
        } else {
            ((self.squares as f64 / SCALE - n * self.value().powi(2)) / (n - 1.0)).max(0.0)
        }
    }

    /// Student's interval. If the values were all alike, it allows for a rare one that is `reach` away.
    pub fn estimate(&self, reach: f64) -> Estimate {
        let value = self.value();
        let count = self.count.max(1) as f64;
        let half = match self.variance() > 1.0 / SCALE {
            true => student(self.count) * (self.variance() / count).sqrt(),
            // The rule of three.
            false => reach * (3.0 / count).min(1.0),
        };
        Estimate { value, ci_low: value - half, ci_high: value + half }
    }
}

#[cfg(test)]
mod tests {
    use super::Mean;

    #[test]
    fn the_mean_and_variance_of_one_to_nine() {
        let mut mean = Mean::default();
        (1..=9).for_each(|value| mean.add(value.into()));
        assert_eq!((mean.value(), mean.variance()), (5.0, 7.5));
        // 5 + 2.306004 × √(7.5 / 9).
        assert!((mean.estimate(1.0).ci_high - 7.105_08).abs() < 1e-4);
    }

    #[test]
    fn values_that_never_varied_are_not_taken_as_certain() {
        let mut mean = Mean::default();
        (0..30).for_each(|_| mean.add(0.0));
        assert_eq!(mean.estimate(1.0).ci_high, 0.1);
    }
}
