//! The results of a tournament.

use ludolab_core::Result;

use super::{Rating, Standings, Tournament};
use crate::report::sheet::{fields, or_empty, row, text_cell, to_csv_with};
use crate::report::text::{NO_GAMES, RANKED, at_table, counted, listed, table};
use crate::report::{Document, Printed, Table, summary_json};
use crate::stats::Estimate;
use crate::study::duel::Duel;

impl Standings {
    /// Every strategy: the rated, best first, and then the others.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.ratings.iter().map(|rating| &rating.strategy).chain(&self.unrated)
    }

    /// A strategy's result against each of the [`names`](Self::names), where they have met.
    pub(super) fn row(&self, one: &str) -> impl Iterator<Item = Option<&Duel>> + use<'_> {
        let cells: Vec<&Duel> = self.matrix.iter().filter(|cell| cell.strategy == one).collect();
        self.names().map(move |rest| cells.iter().copied().find(|cell| cell.against == *rest))
    }

    /// Those whose ratings cannot be told from that of `one`.
    pub(super) fn level_with(&self, one: &str) -> Vec<&str> {
        let level = self.differences.iter().filter(|gap| !gap.real);
        let both_ways = level.flat_map(|gap| [(&gap.a, &gap.b), (&gap.b, &gap.a)]);
        both_ways.filter(|pair| pair.0 == one).map(|pair| pair.1.as_str()).collect()
    }

    /// The furthest that an interval of the matrix reaches from its figure.
    pub(super) fn widest_reach(&self) -> f64 {
        self.matrix.iter().map(|cell| cell.estimate().reach()).fold(0.0, f64::max)
    }
}

impl Printed for Tournament {
    fn document(&self) -> Document {
        let found = self.standings();
        let Standings { rules, players, seed, .. } = &found;
        let size = at_table(&self.setup.rules, self.table_size);
        let subject = format!("{} strategies {size}, under {rules}, seed {seed}", self.players.len());
        let mut document = Document::new("A tournament", &subject, &found.caveats);
        let tables = counted(found.tables as u64, "table");
        let games = counted(found.games, "game");
        document.say(&format!("{games} of {rules} at {tables} of {players}, seed {seed}"));
        if found.games == 0 {
            document.answer(NO_GAMES);
            return document;
        }
        document.charts(super::charts::charts(&found, &self.setup.rules));
        if let Some(best) = found.ratings.first() {
            document.table(ratings(&found)).restate(&leader(&found, best));
        }
        if !found.unrated.is_empty() {
            document.answer(&format!(
                "There is no rating for {}: no finished games link them to random, which is at 0.",
                listed(&found.unrated)
            ));
        }
        if !found.matrix.is_empty() {
            document.say(&format!(
                "Win % of the row alone against {} of the column (fair share {:.1}, 95% intervals reach up to {:.2} away):",
                players - 1,
                100.0 / *players as f64,
                100.0 * found.widest_reach()
            ));
            document.directly_above().table(matrix(&found));
        }
        if !found.ratings.is_empty() {
            document.say(&findings(&found));
        }
        document
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.standings())
    }

    fn csv(&self) -> Result<String> {
        let found = self.standings();
        let line = |name: &String| {
            let unrated = Rating { strategy: name.clone(), rating: Estimate::UNKNOWN };
            let mut line =
                fields(found.ratings.iter().find(|rating| rating.strategy == *name).unwrap_or(&unrated));
            line.extend(row! { "players" => found.players, "games" => found.games, "rules" => found.rules, "seed" => found.seed });
            line.extend(row! { "not_told_apart_from" => text_cell(&found.level_with(name).join("; ")) });
            for (rest, cell) in found.names().zip(found.row(name)) {
                line.push((format!("vs {rest}"), or_empty(cell.map(|cell| cell.win_rate))));
            }
            line
        };
        to_csv_with(&found.caveats, found.names().map(line))
    }
}

fn leader(found: &Standings, Rating { strategy, rating }: &Rating) -> String {
    let Estimate { value, ci_low, ci_high } = rating;
    let height = match ci_low == ci_high {
        true => "and the others are measured from it".to_owned(),
        false => format!("{value:.0} Elo points above random (95% interval {ci_low:.0} to {ci_high:.0})"),
    };
    match &found.level_with(strategy)[..] {
        [] => format!(
            "{strategy} is rated highest, {height}. Its lead over each of the others is more than chance explains."
        ),
        level => format!(
            "No strategy is clearly the strongest: {strategy} is rated highest, {height}, but cannot be told from {}.",
            listed(level)
        ),
    }
}

fn ratings(found: &Standings) -> Table {
    let rows = (1..).zip(&found.ratings).map(|(rank, Rating { strategy, rating }): (usize, _)| {
        let Estimate { value, ci_low, ci_high } = rating;
        let interval =
            if ci_low == ci_high { "the anchor".into() } else { format!("{ci_low:+.1} to {ci_high:+.1}") };
        vec![rank.to_string(), strategy.clone(), format!("{value:+.1}"), interval]
    });
    table(&["", "strategy", "rating", "95% interval"], &RANKED, rows)
}

fn matrix(found: &Standings) -> Table {
    let ranks: Vec<_> = (1..=found.names().count()).map(|rank| rank.to_string()).collect();
    let header: Vec<_> = ["", ""].into_iter().chain(ranks.iter().map(String::as_str)).collect();
    let rows = (1..).zip(found.names()).map(|(rank, one): (usize, _)| {
        let cells = found
            .row(one)
            .map(|cell| cell.map_or_else(|| "-".to_owned(), |cell| format!("{:.1}", 100.0 * cell.win_rate)));
        [rank.to_string(), one.clone()].into_iter().chain(cells).collect()
    });
    table(&header, &RANKED, rows)
}

fn findings(found: &Standings) -> String {
    let unsure = found.differences.iter().filter(|gap| !gap.real);
    let unsure: String = unsure.map(|gap| format!("  {} and {}\n", gap.a, gap.b)).collect();
    let pairs = counted(found.differences.len() as u64, "comparison");
    let mut text = match unsure.is_empty() {
        true => format!("Every difference in rating is real, allowing for {pairs}.\n"),
        false => {
            format!("Allowing for {pairs}, every difference in rating is real except between:\n{unsure}")
        }
    };
    for gap in found.differences.iter().filter(|gap| gap.head_to_head_real && gap.head_to_head < 0.0) {
        text += &format!("Head to head, {} beats the higher rated {}.\n", gap.b, gap.a);
    }
    for cycle in &found.cycles {
        text += &format!("A cycle: {} beats {}.\n", cycle.join(" beats "), cycle[0]);
    }
    if found.cycles.is_empty() {
        text += "No cycle was found in who beats whom.\n";
    }
    text
}
