//! The charts of tuning.

use super::{Generation, TermWorth, Tuning, TuningSummary};
use crate::report::Chart;
use crate::report::page::{Bar, Heading, bars, curves, in_percent, win_rates};
use crate::report::text::{listed, opponents};
use crate::strategy::Feature;
use crate::study::Change;
use crate::study::duel::Duel;

impl Tuning {
    /// Whom it is tuned against, as in `three random and three textbook, in turn`.
    pub(super) fn rivals(&self) -> String {
        let rules = &self.setup.rules;
        let tables =
            self.opponents().iter().map(|against| opponents(rules, self.table_size, &against.label(rules)));
        listed(tables) + if self.opponents().len() > 1 { " in turn" } else { "" }
    }
}

pub fn charts(tuning: &Tuning) -> Vec<Chart> {
    let found = tuning.summary();
    let mut charts = Vec::new();
    charts.extend(found.change.map(|change| before_and_after(tuning, change)));
    charts.extend((!found.tuned_against.is_empty()).then(|| results(tuning, &found)));
    charts.extend((!found.terms.is_empty()).then(|| weights(tuning, &found)));
    charts.extend((found.generations > 0).then(|| search(tuning)));
    charts
}

fn before_and_after(tuning: &Tuning, change: Change) -> Chart {
    let rates =
        vec![("the start".to_owned(), change.before), ("what the search found".to_owned(), change.after)];
    let scope = format!("against {}, on the same fresh dice, under {}", tuning.rivals(), tuning.setup.rules);
    win_rates("before-and-after", "Before and after", &scope, rates, tuning.table_size)
}

fn results(tuning: &Tuning, found: &TuningSummary) -> Chart {
    let against = |note: &'static str| {
        move |duel: &Duel| {
            (
                format!("against {}{note}", opponents(&tuning.setup.rules, found.players, &duel.against)),
                duel.estimate(),
            )
        }
    };
    let tuned = found.tuned_against.iter().map(against(" (tuned on)"));
    let results = tuned.chain(found.not_tuned_against.iter().map(against(""))).collect();
    let scope = format!(
        "by the {} against each of these, on dice that the search never saw, under {}",
        if tuning.keeps_start() { "start" } else { "tuned strategy" },
        found.rules
    );
    win_rates("win-rates", "Win rates", &scope, results, found.players)
}

fn weights(tuning: &Tuning, found: &TuningSummary) -> Chart {
    let bar = |one: &TermWorth| {
        let side = if one.weight < 0.0 { "Against" } else { "For" };
        let meaning = one.term.parse().map_or("the value of this formula", Feature::meaning);
        Bar {
            name: format!("{} × {:+}", one.term, one.weight),
            found: in_percent(one.worth, one.ci_low, one.ci_high),
            note: format!("{side} a move: {meaning}."),
        }
    };
    let caption = format!(
        "A move scores each feature times its weight, and the highest score is played; \"it\" is the piece that would move. \
         A bar is the fall in the percentage of games won against {}, when that weight is set to 0. Error bars are 95% intervals.",
        tuning.rivals()
    );
    bars(
        Heading::new("features", "The weights, and what each is worth", caption),
        found.terms.iter().map(bar),
        None,
        "",
    )
}

fn search(tuning: &Tuning) -> Chart {
    let line =
        |rate: fn(&Generation) -> f64| tuning.history().iter().map(|past| 100.0 * rate(past)).collect();
    let caption = format!(
        "The percentage of games won against {} by each round of candidates: their mean (solid), and the best (dashed), \
         which luck flatters.",
        tuning.rivals()
    );
    let lines = [line(|past| past.mean_win_rate), line(|past| past.best_win_rate)];
    curves(Heading::new("tuning", "The search", caption), &lines, "round of the search")
}
