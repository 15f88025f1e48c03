//! From a point of the search to weights, and back.

use ludolab_core::game::Rules;

use crate::strategy::{Feature, Weights};

/// The weights that are searched. A step of 1 in any of them changes play about as much.
pub struct WeightSpace {
    start: Weights,
    /// Each with the weight that a step of 1 is.
    free: Vec<(Feature, f64)>,
}

impl WeightSpace {
    pub fn new(start: &Weights, fixed: &[Feature], rules: &Rules, players: usize) -> Self {
        // Only the ratios of weights matter, so the search takes its scale from where it starts.
        let largest =
            start.iter().map(|(feature, weight)| weight.abs() * feature.spread(rules)).fold(0.0, f64::max);
        let scale = if largest == 0.0 { 10.0 } else { (largest / 4.0).min(50.0) };
        let is_free = |feature: &&Feature| !fixed.contains(feature) && feature.can_apply(rules, players);
        let free =
            Feature::STANDARD.iter().filter(is_free).map(|&feature| (feature, scale / feature.spread(rules)));
        Self { start: start.clone(), free: free.collect() }
    }

    pub fn origin(&self) -> Vec<f64> {
        self.free.iter().map(|&(feature, unit)| self.start.get(feature) / unit).collect()
    }

    /// The weights at a point, rounded to three significant figures.
    pub fn weights(&self, point: &[f64]) -> Weights {
        self.free.iter().zip(point).fold(self.start.clone(), |weights, (&(feature, unit), x)| {
            let thousandths = (1000.0 * (x * unit).clamp(-Weights::LIMIT, Weights::LIMIT)).round() as i32;
            let grain = 10i32.pow(thousandths.unsigned_abs().max(1).ilog10().saturating_sub(2));
            weights
                .with_thousandths(feature, (f64::from(thousandths) / f64::from(grain)).round() as i32 * grain)
        })
    }
}
