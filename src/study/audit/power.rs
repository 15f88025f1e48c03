//! How large a bias the test of the faces would catch.

use std::f64::consts::SQRT_2;

use statrs::distribution::{ChiSquared, ContinuousCDF};

/// The bias of a die that always shows one face.
pub const GREATEST_BIAS: f64 = 5.0 / 6.0;
/// A little under nine in ten, since the estimate errs low and the other tests catch some more.
const WANTED_POWER: f64 = 0.885;

/// The test of the faces, at the level that it is held to among the other tests.
pub struct Power {
    /// The least χ² that fails.
    critical: f64,
}

/// The least value up to `high` that is enough, or `high`.
pub fn least(mut high: f64, is_enough: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0;
    for _ in 0..28 {
        let middle = f64::midpoint(low, high);
        *(if is_enough(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}

impl Power {
    pub fn at_level(level: f64) -> Self {
        let fails = |scatter| ChiSquared::new(5.0).is_ok_and(|fair| fair.sf(scatter) <= level);
        Self { critical: least(100.0, fails) }
    }

    /// The extra chance of one face that would be caught nine times in ten.
    pub fn detectable_bias(&self, throws: u64) -> f64 {
        least(GREATEST_BIAS, |bias| throws > 0 && self.against(bias, throws as f64) >= WANTED_POWER)
    }

    /// Pearson's χ² is the loaded face's squared excess, which is near normal, plus the scatter of the
    /// other five, which is a χ² of four degrees of freedom that shrinks with their share.
    fn against(&self, bias: f64, throws: f64) -> f64 {
        let chance = 1.0 / 6.0 + bias;
        let spread = (throws * chance * (1.0 - chance)).sqrt();
        let scatter_above = |scatter: f64| (1.0 + scatter / 2.0) * libm::exp(-scatter / 2.0);
        let caught = (0..24).map(f64::from).map(|from| {
            let others = (from + 0.5) * (1.0 - chance) / GREATEST_BIAS;
            // Counts are whole, and their tail is heavier than the normal one: a throw more allows for both.
            let needed = ((self.critical - others).max(0.0) * throws * 5.0 / 36.0).sqrt() + 1.0;
            let reached = libm::erfc((needed - bias * throws) / spread / SQRT_2) / 2.0;
            reached * (scatter_above(from) - scatter_above(from + 1.0))
        });
        caught.sum()
    }
}
