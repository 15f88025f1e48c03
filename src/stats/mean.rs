//! The mean of real numbers, summed as integers so that the order of summing cannot matter.

use serde::{Deserialize, Serialize};

use super::Estimate;

/// Values are rounded to one part in this. A billion values of magnitude 30 still fit.
const SCALE: f64 = (1 << 23) as f64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mean {
    count: u64,
    sum: i64,
    squares: i64,
}

impl Mean {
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

    pub fn estimate(&self) -> Estimate {
        Estimate::normal(self.value(), (self.variance() / self.count.max(1) as f64).sqrt())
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
        assert!((mean.estimate().ci_high - 6.789_19).abs() < 1e-5);
    }
}
