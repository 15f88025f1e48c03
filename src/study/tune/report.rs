//! The results of tuning.

use ludolab_core::Result;

use super::{Generation, TermWorth, Tuning};
use crate::player::Player;
use crate::report::caveat::{Caveat, framed};
use crate::report::sheet::{fields, row, text_cell, to_csv_with};
use crate::report::text::{WORDS_THEN_NUMBERS, counted, percent, percent_interval, share_of_games, table};
use crate::report::{Chart, Printed, Report, summary_json};
use crate::stats::Estimate;
use crate::study::duel::duel_table;
use crate::wording::Setting;

impl Printed for Tuning {
    fn text(&self) -> String {
        let found = self.summary();
        let mut sections = vec![format!(
            "{} and {} of {}, seed {}\n",
            counted(found.generations as u64, "generation"),
            counted(found.games, "game"),
            found.rules,
            found.seed
        )];
        sections.extend(found.change.map(|change| change.told("Tuning", &self.rivals())));
        if found.change.is_some_and(|change| change.start_kept) {
            sections.push(format!(
                "The figures below are the start's. With more {}, a search may beat it.\n",
                Setting::Games
            ));
        }
        if !found.params.is_empty() {
            let params: Vec<_> =
                found.params.iter().map(|(name, value)| format!("{name} = {value}")).collect();
            let command = found.command.iter().map(|command| format!("The bot: cmd:{command}\n"));
            sections.push(format!("Params: {}\n{}", params.join(", "), command.collect::<String>()));
        }
        for (title, duels) in
            [("tuned on, with fresh dice", found.tuned_against), ("not tuned on", found.not_tuned_against)]
        {
            if !duels.is_empty() {
                sections.push(duel_table(
                    title,
                    &self.setup.rules,
                    duels.into_iter().map(|duel| (found.players, duel)),
                ));
            }
        }
        let row = |TermWorth { term, weight, worth, ci_low, ci_high }: &TermWorth| {
            vec![
                term.clone(),
                weight.to_string(),
                format!("{:.2}", 100.0 * worth),
                percent_interval(*ci_low, *ci_high),
            ]
        };
        if !found.terms.is_empty() {
            let header = ["feature", "weight", "points lost without it", "95% interval"];
            sections.push(table(&header, &WORDS_THEN_NUMBERS, found.terms.iter().map(row)));
        }
        framed(&found.caveats, &sections.join("\n"))
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.summary())
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.gathered_caveats()
    }
}

impl Report for Tuning {
    /// The history, with a row for each generation.
    fn csv(&self) -> Result<String> {
        let mut features = if self.subject().command().is_some() {
            Vec::new()
        } else {
            self.setup.rules.standard_features().to_vec()
        };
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

    fn strategy(&self) -> Option<Player> {
        Some(self.player()).filter(|found| found.command().is_none())
    }

    fn title(&self) -> &str {
        "Tuning"
    }

    fn subject(&self) -> String {
        format!("a strategy against {}, under {}, seed {}", self.rivals(), self.setup.rules, self.setup.seed)
    }

    fn answer(&self) -> String {
        let found = self.summary();
        let fair = percent(1.0 / found.players as f64);
        if let Some(change) = found.change {
            return format!(
                "{}A fair share is {fair}.",
                change.told("Tuning", &self.rivals()).replace('\n', " ")
            );
        }
        let (Some(value), Some(ci_low), Some(ci_high)) = (found.win_rate, found.ci_low, found.ci_high) else {
            return "The search has not ended, so what it found has not been measured.".to_owned();
        };
        format!(
            "On fresh dice, the tuned strategy wins {} against {}, where {fair} would be a fair share.",
            share_of_games(Estimate { value, ci_low, ci_high }),
            self.rivals(),
        )
    }

    fn charts(&self) -> Vec<Chart> {
        super::charts::charts(self)
    }
}
