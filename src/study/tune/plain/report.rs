//! The advice as text, as a page and as CSV.

use ludolab_core::Result;

use super::vocabulary::meaning_of_a_threat;
use super::{PlainSummary, PlainTuning, RuleWorth};
use crate::report::chart::{Bar, Chart, Heading, Unit};
use crate::report::sheet::{figure, or_empty, row, text_cell, to_csv_with};
use crate::report::text::{RANKED, counted, percent, percent_interval, share_of_games, table};
use crate::report::{Document, Printed, Table, summary_json};
use crate::stats::Estimate;
use crate::study::duel::duel_table;
use crate::study::tune::charts::rivals;
use crate::wording::Setting;

const HOW_TO_FOLLOW: &str = "Go down the list. Each rule chooses among the moves that those above it leave.\n\
    Skip a rule that no such move obeys. If several moves are left at the end, play any of them.";
const MEANING_OF_WORTH: &str =
    "What a rule adds is the fall in the percentage of games won when it alone is left out.";

impl Printed for PlainTuning {
    fn document(&self) -> Document {
        let found = self.summary();
        let PlainSummary { rules, seed, advice, .. } = &found;
        let rivals = rivals(&self.setup.rules, self.table_size, &self.pool);
        let subject = format!("how to play against {rivals}, under {rules}, seed {seed}");
        let mut document = Document::new("Plain advice", &subject, &found.caveats);
        document.say(&format!("A search of {} of {rules}, seed {seed}", counted(found.games, "game")));
        document.answer(&self.verdict(&found, &rivals));
        if !advice.is_empty() {
            document.table(worths(&found.worths)).say(HOW_TO_FOLLOW).directly_above();
            if advice.iter().any(|sentence| sentence.contains("threat")) {
                document.say(&meaning_of_a_threat(&self.setup.rules)).directly_above();
            }
            document.say(MEANING_OF_WORTH);
        }
        if self.is_sifted() && advice.len() < self.most_rules {
            let which = if advice.is_empty() { "No" } else { "No further" };
            document.say(&format!(
                "{which} rule was shown to add anything. With more {}, a small gain may show.",
                Setting::Games
            ));
        }
        if found.complete && !advice.is_empty() {
            document.charts(vec![chart(&found.worths, &rivals)]);
        }
        if found.tuned_against.len() > 1 {
            let duels = found.tuned_against.iter().map(|duel| (found.players, duel.clone()));
            document.table(duel_table("against", &self.setup.rules, duels));
        }
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.summary())
    }

    /// A row for each rule. With no rules, one row still has the win rate and the warnings.
    fn csv(&self) -> Result<String> {
        let found = self.summary();
        let row = |place: usize| {
            let rule = found.worths.get(place);
            let worth = rule.map_or(Estimate::UNKNOWN, |rule| rule.worth);
            row! {
                "rule" => or_empty(rule.map(|_| place + 1)),
                "sentence" => or_empty(rule.map(|rule| text_cell(&rule.sentence))),
                "formula" => or_empty(rule.map(|rule| text_cell(&rule.formula))),
                "worth" => figure(worth.value),
                "ci_low" => figure(worth.ci_low),
                "ci_high" => figure(worth.ci_high),
                "list_win_rate" => figure(found.win_rate.value),
            }
        };
        to_csv_with(&found.caveats, (0..found.worths.len().max(1)).map(row))
    }
}

impl PlainTuning {
    fn verdict(&self, found: &PlainSummary, rivals: &str) -> String {
        if found.win_rate.value.is_nan() {
            return "What the search has found has not been measured yet.".into();
        }
        let player = match found.advice.len() {
            0 => "moves at random".to_owned(),
            1 => "follows this rule".to_owned(),
            count => format!("follows these {count} rules"),
        };
        format!(
            "A player who {player} wins {} against {rivals}.\nThat is on fresh dice, and a fair share is {}.",
            share_of_games(found.win_rate),
            percent(1.0 / self.table_size as f64)
        )
    }
}

fn worths(rules: &[RuleWorth]) -> Table {
    let row = |(number, RuleWorth { sentence, worth, .. }): (usize, &RuleWorth)| {
        let [adds, interval] = match worth.value.is_nan() {
            true => Default::default(),
            false => [format!("{:+.2}", 100.0 * worth.value), percent_interval(worth.ci_low, worth.ci_high)],
        };
        vec![number.to_string(), sentence.clone(), adds, interval]
    };
    table(&["#", "rule", "points it adds", "95% interval"], &RANKED, (1..).zip(rules).map(row))
}

fn chart(rules: &[RuleWorth], rivals: &str) -> Chart {
    let bar = |(number, rule): (usize, &RuleWorth)| {
        Bar::new(&format!("rule {number}"), rule.worth).with_note(rule.sentence.clone())
    };
    let caption =
        format!("The fall in the percentage of games won against {rivals}, when one rule is left out.");
    let bars: Vec<_> = (1..).zip(rules).map(bar).collect();
    Heading::new("rules", "What each rule adds", caption).bars(&bars, Unit::Points, None)
}
