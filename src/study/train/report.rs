//! How well a new network plays.

use ludolab_core::Result;

use super::TrainingSummary;
use crate::report::caveat::{Caveat, framed};
use crate::report::text::counted;
use crate::report::{Printed, summary_json};
use crate::strategy::Design;
use crate::study::duel::duel_table;

impl Printed for TrainingSummary {
    fn text(&self) -> String {
        let mixes =
            if self.design == Design::General { "random mixes of rules, measured under " } else { "" };
        let change = self.change.map(|change| change.told("Training", "tuned") + "\n").unwrap_or_default();
        let text = format!(
            "{} of self-play at each size of table, under {mixes}{}, seed {}\n\n{change}{}",
            counted(self.games, "game"),
            self.rules,
            self.seed,
            duel_table(
                "against",
                &self.played_under,
                self.results.iter().map(|result| (result.players, result.duel.clone()))
            )
        );
        framed(&self.caveats, &text)
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.caveats.clone()
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }
}
