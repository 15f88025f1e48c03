//! How weak a strategy has been made.

use ludolab_core::Result;
use serde::Serialize;

use crate::player::Player;
use crate::report::caveat::{Caveat, as_two_lists};
use crate::report::text::{counted, percent, percent_interval};
use crate::report::{Document, Printed, summary_json};
use crate::strategy::Mistakes;
use crate::study::duel::Duel;

/// A weakened strategy: the JSON that `ludo weaken` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Weakened {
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
    pub rules: String,
    pub seed: u64,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
    /// Its opponents, in words.
    #[serde(skip)]
    pub rivals: String,
}

impl Printed for Weakened {
    fn document(&self) -> Document {
        let Self { result, mistakes, .. } = self;
        let worst =
            (mistakes.worst > 0.0).then(|| format!(" and its worst on {:.1}%", 100.0 * mistakes.worst));
        let mut document = Document::new("Weakening", "", &self.caveats);
        document.answer(&format!(
            "With a random move on {:.1}% of its choices{}, {} wins {} (95% interval {}) against {}.\n{} of {}, seed {}",
            100.0 * mistakes.random,
            worst.unwrap_or_default(),
            result.strategy,
            percent(result.win_rate),
            percent_interval(result.ci_low, result.ci_high),
            self.rivals,
            counted(result.games, "fresh game"),
            self.rules,
            self.seed
        ));
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }
}
