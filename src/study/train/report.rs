//! How well a new network plays.

use ludolab_core::Result;

use super::TrainingSummary;
use crate::report::text::counted;
use crate::report::{Document, Printed, summary_json};
use crate::study::duel::duel_table;

impl Printed for TrainingSummary {
    fn document(&self) -> Document {
        let mixes = if self.design.is_general() { "random mixes of rules, measured under " } else { "" };
        let games = counted(self.games, "game");
        let mut document = Document::new("Training", "", &self.caveats);
        document.say(&format!(
            "{games} of self-play at each size of table, under {mixes}{}, seed {}",
            self.rules, self.seed
        ));
        if let Some(change) = self.change {
            document.answer(&change.told("Training", &self.results[0].duel.against));
        }
        let duels = self.results.iter().map(|result| (result.players, result.duel.clone()));
        document.table(duel_table("against", &self.played_under, duels));
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }
}
