//! Making a strategy just as weak as a game's difficulty setting needs.

mod job;
mod report;
mod search;

pub use job::WeakenJob;
use serde::Serialize;

use crate::player::Player;
use crate::report::caveat::{Caveat, as_two_lists};
use crate::strategy::Mistakes;
use crate::study::duel::Duel;

/// A weakened strategy: the JSON that `ludo weaken` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Weakened {
    /// The strategy.
    #[serde(skip)]
    pub player: Player,
    /// The win rate wanted.
    pub target: f64,
    /// How often it goes wrong on purpose.
    pub mistakes: Mistakes,
    /// Its result on fresh dice.
    #[serde(flatten)]
    pub result: Duel,
    /// Players at the table.
    pub players: usize,
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
    /// Its opponents, in words.
    #[serde(skip)]
    rivals: String,
}
