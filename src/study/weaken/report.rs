//! How weak a strategy has been made.

use ludolab_core::Result;

use super::Weakened;
use crate::report::text::{counted, percent, percent_interval};
use crate::report::{Document, Printed, summary_json};

impl Printed for Weakened {
    fn document(&self) -> Document {
        let Self { result, mistakes, .. } = self;
        let worst = if mistakes.worst > 0.0 {
            format!(" and its worst on {:.1}%", 100.0 * mistakes.worst)
        } else {
            String::new()
        };
        let mut document = Document::new("Weakening", "", &self.caveats);
        document.answer(&format!(
            "With a random move on {:.1}% of its choices{worst}, {} wins {} (95% interval {}) against {}.\n{} of {}, seed {}",
            100.0 * mistakes.random,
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
