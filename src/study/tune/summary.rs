//! What tuning found. These types are the JSON that `ludo tune` prints.

use serde::Serialize;

use super::Tuning;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, described};
use crate::run::Work;
use crate::stats::Estimate;
use crate::strategy::{Feature, Weights};
use crate::study::duel::Duel;

/// The weights found, measured on dice that the search never saw.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TuningSummary {
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// Players at the table.
    pub players: usize,
    /// False if it was interrupted.
    pub complete: bool,
    /// Generations of the search.
    pub generations: usize,
    /// Games that the search played.
    pub games: u64,
    /// The weights, as they are written.
    pub weights: Weights,
    /// The mean win rate against the opponents that it was tuned on, once that is measured.
    pub win_rate: Option<f64>,
    /// The low end of its 95% interval.
    pub ci_low: Option<f64>,
    /// The high end.
    pub ci_high: Option<f64>,
    /// Against each of those opponents.
    pub tuned_against: Vec<Duel>,
    /// Against opponents that it was not tuned on.
    pub not_tuned_against: Vec<Duel>,
    /// The most valuable first.
    pub features: Vec<FeatureWorth>,
    /// What could change its conclusion.
    pub caveats: Vec<Caveat>,
}

/// What is lost when one weight is set to 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FeatureWorth {
    /// The feature.
    pub feature: Feature,
    /// Its weight.
    pub weight: f64,
    /// The fall in the win rate without it.
    pub worth: f64,
    /// The low end of its 95% interval.
    pub ci_low: f64,
    /// The high end.
    pub ci_high: f64,
}

/// The mean win rate over a pool, and its variance.
fn pooled(duels: &[Duel]) -> (f64, f64) {
    let count = duels.len() as f64;
    let sum = |part: fn(&Duel) -> f64| duels.iter().map(part).sum::<f64>();
    (sum(|duel| duel.win_rate) / count, sum(Duel::variance) / (count * count))
}

impl Tuning {
    /// The strategy found so far.
    pub fn player(&self) -> Player {
        let names: Vec<_> = self.pool.iter().map(|against| against.label(&self.setup.rules)).collect();
        let rules = &self.setup.rules;
        let seed = self.setup.seed;
        let description = format!(
            "Tuned against {} at a table of {}, under {rules}, with seed {seed}.",
            names.join(", "),
            self.table_size
        );
        Player::weighted("tuned", self.weights())
            .named("tuned", &described(&description, &self.gathered_caveats()))
    }

    pub(super) fn gathered_caveats(&self) -> Vec<Caveat> {
        Caveats::of(&self.pool, &self.setup.rules)
            .incomplete(self.is_complete(), self.progress())
            .unfinished_in(&self.results, self.setup.throw_limit)
            .list()
    }

    /// The weights, and as many of their results as have been measured.
    pub fn summary(&self) -> TuningSummary {
        let split = |results: &[Duel], count: usize| {
            let (first, rest) = results.split_at(count.min(results.len()));
            (first.to_vec(), rest.to_vec())
        };
        let (tuned_against, rest) = split(&self.results, self.pool.len());
        let (not_tuned_against, lacking) = split(&rest, self.others.len());
        let (rate, variance) = pooled(&tuned_against);
        let overall = match &tuned_against[..] {
            measured if measured.len() < self.pool.len() => None,
            [only] => Some(only.estimate()),
            _ => Some(Estimate::normal(rate, variance.sqrt())),
        };
        let weights = self.weights();
        let worth = |((feature, weight), duels): ((Feature, f64), &[Duel])| {
            let (rate_without, variance_without) = pooled(duels);
            let Estimate { value, ci_low, ci_high } =
                Estimate::normal(rate - rate_without, (variance + variance_without).sqrt());
            FeatureWorth { feature, weight, worth: value, ci_low, ci_high }
        };
        let mut features: Vec<_> =
            weights.iter().zip(lacking.chunks_exact(self.pool.len())).map(worth).collect();
        features.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        TuningSummary {
            rules: self.setup.rules.to_string(),
            seed: self.setup.seed,
            players: self.table_size,
            complete: self.is_complete(),
            generations: self.history.len(),
            games: self.searched(),
            weights,
            win_rate: overall.map(|overall| overall.value),
            ci_low: overall.map(|overall| overall.ci_low),
            ci_high: overall.map(|overall| overall.ci_high),
            tuned_against,
            not_tuned_against,
            features,
            caveats: self.gathered_caveats(),
        }
    }
}
