//! A share of events that come in clusters, such as the throws of a game.

use serde::{Deserialize, Serialize};

use super::interval::{Estimate, Z, student};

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

    /// Unknown if there were no clusters, and 0 if they had no events.
    pub fn estimate(&self) -> Estimate {
        let n = self.clusters as f64;
        let wholes = self.wholes.max(1) as f64;
        let share = (self.parts as f64 / wholes).min(1.0);
        let [parts, mixed, squares] = self.products.map(|sum| sum as f64);
        if self.clusters < 2 || self.wholes == 0 {
            return Estimate { value: share, ci_low: 0.0, ci_high: 1.0 }.given(self.clusters);
        }
        // One stray event is added to the scatter, so that a share that never varied is not taken as certain.
        let scatter = (parts - 2.0 * share * mixed + share * share * squares).max(0.0) + 1.0;
        let variance = scatter * n / (n - 1.0) / (wholes * wholes) * (student(self.clusters) / Z).powi(2);
        // Wilson's interval with a correction for continuity, from as many lone events as would tell as much.
        let worth = (share * (1.0 - share) / variance).max(n - 1.0);
        let [low, high] =
            [-0.5, 0.5].map(|nudge| Estimate::wilson((share + nudge / worth).clamp(0.0, 1.0), worth));
        Estimate { value: share, ci_low: low.ci_low, ci_high: high.ci_high }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::Ratio;

    #[test]
    fn events_that_always_agree_within_a_cluster_count_once() {
        let mut single = Ratio::default();
        let mut tenfold = Ratio::default();
        for cluster in 0..100 {
            single.add(cluster % 2, 1);
            tenfold.add(10 * (cluster % 2), 10);
        }
        // Wilson's interval for 50 of 100, with its correction for continuity, ends at 0.601.
        for ratio in [single, tenfold] {
            assert!((ratio.estimate().ci_high - 0.602).abs() < 0.002, "{:?}", ratio.estimate());
        }
    }

    #[test]
    fn the_interval_covers_rare_and_common_shares_however_few_the_clusters() {
        let mut generator = Pcg32::seed_from_u64(1);
        for (clusters, agreement) in [(3, 0.0), (10, 0.5), (150, 0.0), (150, 0.5), (150, 1.0)] {
            for share in [0.0005, 0.003, 0.02, 0.25, 0.99] {
                let mut covers = || {
                    let mut ratio = Ratio::default();
                    for _ in 0..clusters {
                        let together = generator.random_bool(agreement).then(|| generator.random_bool(share));
                        let events =
                            (0..4).filter(|_| together.unwrap_or_else(|| generator.random_bool(share)));
                        ratio.add(events.count() as u64, 4);
                    }
                    ratio.estimate().covers(share)
                };
                // 95% of 1,000, less two standard errors.
                let covered = (0..1000).filter(|_| covers()).count();
                assert!(
                    covered >= 936,
                    "{covered} for {share} in {clusters} clusters of agreement {agreement}"
                );
            }
        }
    }
}
