//! The results of tuning.

use ludolab_core::Result;

use super::{Generation, TermWorth, Tuning, TuningSummary};
use crate::report::sheet::{fields, row, text_cell, to_csv_with};
use crate::report::text::{WORDS_THEN_NUMBERS, counted, percent, percent_interval, share_of_games, table};
use crate::report::{Document, Printed, Table, summary_json};
use crate::study::duel::duel_table;
use crate::wording::Setting;

impl Printed for Tuning {
    fn document(&self) -> Document {
        let found = self.summary();
        let TuningSummary { rules, seed, .. } = &found;
        let rivals = self.rivals();
        let subject = format!("a strategy against {rivals}, under {rules}, seed {seed}");
        let mut document = Document::new("Tuning", &subject, &found.caveats);
        let generations = counted(found.generations as u64, "generation");
        document.say(&format!("{generations} and {} of {rules}, seed {seed}", counted(found.games, "game")));
        let fair = percent(1.0 / found.players as f64);
        if let Some(change) = found.change {
            document.answer(&change.told("Tuning", &rivals)).restate(&format!("A fair share is {fair}."));
        } else if found.win_rate.value.is_nan() {
            document.answer("What the search has found has not been measured yet.");
        } else {
            document.restate(&format!(
                "On fresh dice, the tuned strategy wins {} against {rivals}, where {fair} would be a fair share.",
                share_of_games(found.win_rate)
            ));
        }
        if found.change.is_some_and(|change| change.start_kept) {
            document.say(&format!(
                "The figures below are the start's. With more {}, a search may beat it.",
                Setting::Games
            ));
        }
        if !found.params.is_empty() {
            let params: Vec<_> =
                found.params.iter().map(|(name, value)| format!("{name} = {value}")).collect();
            let bot = found.command.as_ref().map(|command| format!("\nThe bot: cmd:{command}"));
            document.say(&format!("Params: {}{}", params.join(", "), bot.unwrap_or_default()));
        }
        document.charts(super::charts::charts(self, &found));
        for (title, duels) in
            [("tuned on, with fresh dice", &found.tuned_against), ("not tuned on", &found.not_tuned_against)]
        {
            if !duels.is_empty() {
                let duels = duels.iter().map(|duel| (found.players, duel.clone()));
                document.table(duel_table(title, &self.setup.rules, duels));
            }
        }
        if !found.terms.is_empty() {
            document.table(weights(&found.terms));
        }
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.summary())
    }

    /// The history, with a row for each generation.
    fn csv(&self) -> Result<String> {
        let is_bot = self.subject().command().is_some();
        let mut features = if is_bot { Vec::new() } else { self.setup.rules.standard_features().to_vec() };
        for (feature, _) in self.history().iter().flat_map(|generation| generation.weights.iter()) {
            features.extend(Some(feature).filter(|feature| !features.contains(feature)));
        }
        let row = |(number, generation): (usize, &Generation)| {
            let weights = features
                .iter()
                .map(|&feature| (feature.name().to_owned(), generation.weights.get(feature).to_string()));
            let others = generation.others.iter().map(|(key, value)| (text_cell(key), value.to_string()));
            [row! { "generation" => number }, fields(generation), weights.chain(others).collect()].concat()
        };
        to_csv_with(&self.caveats(), self.history().iter().enumerate().map(row))
    }
}

fn weights(terms: &[TermWorth]) -> Table {
    let row = |TermWorth { term, weight, worth }: &TermWorth| {
        let interval = percent_interval(worth.ci_low, worth.ci_high);
        vec![term.clone(), weight.to_string(), format!("{:.2}", 100.0 * worth.value), interval]
    };
    let header = ["feature", "weight", "points lost without it", "95% interval"];
    table(&header, &WORDS_THEN_NUMBERS, terms.iter().map(row))
}
