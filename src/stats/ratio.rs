//! A share of events that come in clusters, such as the throws of a game.

use serde::{Deserialize, Serialize};

use super::Estimate;

/// Its interval takes each cluster, and not each event, as one sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ratio {
    clusters: u64,
    parts: u64,
    wholes: u64,
    /// The sums of part², part × whole and whole².
    products: [u64; 3],
}

impl Ratio {
    /// Counts a cluster of `whole` events, of which `part` are of the kind asked about.
    pub fn add(&mut self, part: u64, whole: u64) {
        let products = [part * part, part * whole, whole * whole];
        self.merge(&Self { clusters: 1, parts: part, wholes: whole, products });
    }

    pub fn merge(&mut self, other: &Self) {
        let mine =
            [&mut self.clusters, &mut self.parts, &mut self.wholes].into_iter().chain(&mut self.products);
        let theirs = [other.clusters, other.parts, other.wholes].into_iter().chain(other.products);
        mine.zip(theirs).for_each(|(sum, more)| *sum = sum.saturating_add(more));
    }

    pub fn clusters(&self) -> u64 {
        self.clusters
    }

    /// 0 if there were no events.
    pub fn estimate(&self) -> Estimate {
        let n = self.clusters as f64;
        let wholes = self.wholes.max(1) as f64;
        let share = self.parts as f64 / wholes;
        let [parts, mixed, squares] = self.products.map(|sum| sum as f64);
        if self.clusters < 2 {
            return Estimate { value: share, ci_low: 0.0, ci_high: 1.0 };
        }
        let scatter = parts - 2.0 * share * mixed + share * share * squares;
        // Rounding must not give an interval to a share that never varied.
        let scatter = if scatter < 1e-13 * parts { 0.0 } else { scatter };
        Estimate::normal(share, (scatter * n / (n - 1.0)).sqrt() / wholes).map(|share| share.clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::Ratio;

    #[test]
    fn events_that_always_agree_within_a_cluster_count_once() {
        let mut single = Ratio::default();
        let mut tenfold = Ratio::default();
        for cluster in 0..100 {
            single.add(cluster % 2, 1);
            tenfold.add(10 * (cluster % 2), 10);
        }
        assert!((single.estimate().ci_high - 0.598_49).abs() < 1e-5);
        assert!((tenfold.estimate().ci_high - single.estimate().ci_high).abs() < 1e-12);
    }
}
