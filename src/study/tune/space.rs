//! From a point of the search to a strategy, and back.

use ludolab_core::Result;
use ludolab_core::game::Rules;

use super::ParamRange;
use crate::player::Player;
use crate::strategy::{Feature, Heuristic, Weights};

/// Names with numbers, in order.
pub type Numbers = Vec<(String, f64)>;

/// The weights, and then the params, that are searched. A step of 1 in any changes play about as much.
pub struct Space<'a> {
    subject: Player,
    start: Heuristic,
    /// Each with the weight that a step of 1 is.
    free: Numbers,
    params: &'a [ParamRange],
}

/// How much a feature or formula typically differs between the moves of one throw.
pub fn spread(heuristic: &Heuristic, key: &str, rules: &Rules) -> f64 {
    heuristic
        .formula(key)
        .map_or(1.0, |formula| formula.expression.typical(&|feature: Feature| feature.spread(rules)))
}

/// To three significant figures, and at most three decimals.
fn rounded(weight: f64) -> f64 {
    let thousandths = (1000.0 * weight.clamp(-Weights::LIMIT, Weights::LIMIT)).round() as i32;
    let grain = f64::from(10i32.pow(thousandths.unsigned_abs().max(1).ilog10().saturating_sub(2)));
    (f64::from(thousandths) / grain).round() * grain / 1000.0
}

/// `heuristic` with these weights, all halved as often as it takes for the score not to overflow.
pub fn reweighted(heuristic: &Heuristic, weights: &[(&str, f64)]) -> Result<Heuristic> {
    let scaled = |scale: f64| {
        let set =
            |heuristic: Heuristic, &(key, weight): &(&str, f64)| heuristic.with(key, rounded(scale * weight));
        let found = weights.iter().try_fold(heuristic.clone(), set)?;
        found.check().map(|()| found)
    };
    (0..30).find_map(|halvings| scaled(0.5f64.powi(halvings)).ok()).map_or_else(|| scaled(0.0), Ok)
}

impl ParamRange {
    /// Steps from the middle to either end: so few that the first candidates cover the range, even if most of it is flat.
    const REACH: f64 = 1.25;

    fn value_at(&self, x: f64) -> f64 {
        let value = self.low + (self.high - self.low) * (x / Self::REACH + 1.0) / 2.0;
        let grain = if self.is_whole { 1.0 } else { 1000.0 };
        ((value * grain).round() / grain).clamp(self.low, self.high) + 0.0
    }

    fn coordinate_of(&self, value: f64) -> f64 {
        Self::REACH * (2.0 * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) - 1.0)
    }
}

impl<'a> Space<'a> {
    pub fn new(subject: Player, keys: &[String], params: &'a [ParamRange], rules: &Rules) -> Self {
        let start = subject.heuristic().unwrap_or_default();
        // Only the ratios of weights matter, so the search takes its scale from where it starts.
        let size = |(key, weight): (&str, f64)| weight.abs() * spread(&start, key, rules);
        let largest = start.weights().map(size).fold(0.0, f64::max);
        let scale = if largest == 0.0 { 10.0 } else { (largest / 4.0).min(50.0) };
        let free = keys.iter().map(|key| (key.clone(), scale / spread(&start, key, rules))).collect();
        Self { subject, start, free, params }
    }

    pub fn origin(&self) -> Vec<f64> {
        let weights = self.free.iter().map(|(key, unit)| self.start.weight(key).unwrap_or_default() / unit);
        let param = |range: &ParamRange| {
            self.start.param(&range.name).map_or(0.0, |value| range.coordinate_of(value.into()))
        };
        weights.chain(self.params.iter().map(param)).collect()
    }

    /// Changes of weights as steps, with a step along each axis that none of them touches.
    pub fn steps(&self, changes: &[Numbers]) -> Vec<Vec<f64>> {
        /// The search multiplies every step by a fraction.
        const UNTOUCHED: f64 = 4.0;
        let axes = self.free.len() + self.params.len();
        let along = |change: &Numbers, axis: usize| {
            let (key, unit) = self.free.get(axis)?;
            change.iter().find(|(changed, _)| changed == key).map(|(_, weight)| weight / unit)
        };
        let step = |change| (0..axes).map(|axis| along(change, axis).unwrap_or(0.0)).collect();
        let mut steps: Vec<Vec<f64>> = changes.iter().map(step).collect();
        for axis in (0..axes).filter(|&axis| changes.iter().all(|change| along(change, axis).is_none())) {
            steps.push((0..axes).map(|each| if each == axis { UNTOUCHED } else { 0.0 }).collect());
        }
        steps
    }

    /// What to take off a point's win rate. Past the end of a range nothing else would turn the search back.
    pub fn penalty(&self, point: &[f64]) -> f64 {
        let excesses = point[self.free.len()..].iter().map(|x| (x.abs() - ParamRange::REACH).max(0.0));
        excesses.map(|excess| 0.01 * excess * excess).sum()
    }

    pub fn params(&self, point: &[f64]) -> Numbers {
        let coordinates = self.params.iter().zip(&point[self.free.len()..]);
        coordinates.map(|(range, &x)| (range.name.clone(), range.value_at(x))).collect()
    }

    pub fn player(&self, name: &str, point: &[f64]) -> Result<Player> {
        let params = self.params(point);
        if let Some(command) = self.subject.command() {
            let mut command = command.to_owned();
            for (range, (_, value)) in self.params.iter().zip(&params) {
                // A number has no space or quote, so it stays within its word.
                command = command.replace(&range.placeholder(), &value.to_string());
            }
            return self.subject.with_command(name, command);
        }
        let start =
            params.iter().try_fold(self.start.clone(), |start, (name, value)| start.changed(name, *value))?;
        let weights: Vec<_> =
            self.free.iter().zip(point).map(|((key, unit), x)| (key.as_str(), x * unit)).collect();
        Player::from_heuristic(name, reweighted(&start, &weights)?)
    }
}
