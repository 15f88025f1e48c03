//! From the weights that an optimiser gives to those that a strategy can hold.

use ludolab_core::Result;

use crate::strategy::{Feature, Heuristic, WeightError, Weights};

/// If the largest weight is under this, three decimals would keep fewer than three of its digits.
const SMALL: f64 = 0.1;

/// Weights of three decimals that play as nearly as possible like some finer ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rounded {
    /// What plays.
    pub heuristic: Heuristic,
    /// What the user should be told, if anything was changed. It names no values, so that a
    /// search that rounds thousands of times says the same thing each time.
    pub notice: Option<String>,
}

fn thousandths(weight: f64) -> f64 {
    (weight * 1000.0).round()
}

fn vanishes(weight: f64) -> bool {
    weight != 0.0 && thousandths(weight) == 0.0
}

fn needs_rounding(&(_, weight): &(String, f64)) -> bool {
    vanishes(weight)
        || matches!(Weights::default().try_with(Feature::Gain, weight), Err(WeightError::TooPrecise(_)))
}

impl Rounded {
    /// Rounds the weights of features and formulas, and lays them over `base`. If that has no weights, ones
    /// that are all small are first scaled up together, which changes no choice.
    pub fn new(base: Heuristic, given: &[(String, f64)]) -> Result<Self> {
        let is_changed = given.iter().any(needs_rounding);
        let largest = given.iter().map(|(_, weight)| weight.abs()).fold(0.0, f64::max);
        let is_scaled = is_changed && largest < SMALL && base.weights().next().is_none();
        let unit = if is_scaled { largest } else { 1.0 };
        let mut heuristic = base;
        let mut lost = Vec::new();
        for &(ref key, weight) in given {
            let scaled = weight / unit;
            // One that is out of range is refused as it was given.
            let rounded = if scaled.abs() <= Weights::LIMIT { thousandths(scaled) / 1000.0 } else { weight };
            heuristic = heuristic.with(key, rounded)?;
            if vanishes(scaled) {
                lost.push(format!("`{}`", heuristic.key(key)?));
            }
        }
        let scaling = if is_scaled { "scaled up so that the largest is 1 or -1, and " } else { "" };
        let loss = match lost.is_empty() {
            true => String::new(),
            false => format!(", which makes {} 0; scale them all up to keep more", lost.join(", ")),
        };
        let notice = is_changed.then(|| format!("the weights were {scaling}rounded to three decimals{loss}"));
        Ok(Self { heuristic, notice })
    }
}
