//! The results of a tournament.

use ludolab_core::Result;

use super::{Rating, Standings, Tournament};
use crate::report::caveat::{Caveat, framed};
use crate::report::sheet::{fields, row, text_cell, to_csv_with};
use crate::report::text::{Align, NO_GAMES, at_table, counted, listed, table};
use crate::report::{Chart, Printed, Report, summary_json};
use crate::study::duel::Duel;

impl Standings {
    /// Every strategy: the rated, best first, and then the others.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.ratings.iter().map(|rating| &rating.strategy).chain(&self.unrated)
    }

    /// The cells of a strategy's row, in that order.
    pub(super) fn row(&self, one: &str) -> impl Iterator<Item = Option<&Duel>> + use<'_> {
        let cells: Vec<&Duel> = self.matrix.iter().filter(|cell| cell.strategy == one).collect();
        self.names().map(move |rest| cells.iter().copied().find(|cell| cell.against == *rest))
    }

    /// Says who has no rating.
    fn not_yet_rated(&self) -> Option<String> {
        (!self.unrated.is_empty()).then(|| {
            format!(
                "There is no rating for {}: no finished games link them to random, which is at 0.",
                listed(&self.unrated)
            )
        })
    }

    /// Those whose ratings cannot be told from that of `one`.
    pub(super) fn level_with(&self, one: &str) -> Vec<&str> {
        let level = self
            .differences
            .iter()
            .filter(|gap| !gap.real)
            .flat_map(|gap| [(&gap.a, &gap.b), (&gap.b, &gap.a)]);
        level.filter(|pair| pair.0 == one).map(|pair| pair.1.as_str()).collect()
    }

    /// The furthest that an interval of the matrix reaches from its figure.
    pub(super) fn widest_reach(&self) -> f64 {
        self.matrix.iter().map(|cell| cell.estimate().reach()).fold(0.0, f64::max)
    }
}

impl Printed for Tournament {
    fn text(&self) -> String {
        let found = self.standings();
        let heading = format!(
            "{} of {} at {} of {}, seed {}\n",
            counted(found.games, "game"),
            found.rules,
            counted(found.tables as u64, "table"),
            found.players,
            found.seed
        );
        let is_rated = !found.ratings.is_empty();
        let sections = [
            Some(heading),
            is_rated.then(|| ratings(&found)),
            found.not_yet_rated().map(|sentence| sentence + "\n"),
            (!found.matrix.is_empty()).then(|| matrix(&found)),
            is_rated.then(|| findings(&found)),
        ];
        framed(&found.caveats, &sections.into_iter().flatten().collect::<Vec<_>>().join("\n"))
    }

    fn json(&self) -> Result<String> {
        summary_json(&self.standings())
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.standings().caveats
    }
}

impl Report for Tournament {
    fn csv(&self) -> Result<String> {
        let found = self.standings();
        let line = |name: &String| {
            let unrated =
                Rating { strategy: name.clone(), rating: f64::NAN, ci_low: f64::NAN, ci_high: f64::NAN };
            let mut line =
                fields(found.ratings.iter().find(|rating| rating.strategy == *name).unwrap_or(&unrated));
            line.extend(row! { "players" => found.players, "games" => found.games, "rules" => found.rules, "seed" => found.seed });
            line.extend(row! { "not_told_apart_from" => text_cell(&found.level_with(name).join("; ")) });
            for (rest, cell) in found.names().zip(found.row(name)) {
                line.push((
                    format!("vs {rest}"),
                    cell.map_or_else(String::new, |cell| cell.win_rate.to_string()),
                ));
            }
            line
        };
        to_csv_with(&found.caveats, found.names().map(line))
    }

    fn title(&self) -> &str {
        "A tournament"
    }

    fn subject(&self) -> String {
        let rules = &self.setup.rules;
        format!(
            "{} strategies {}, under {rules}, seed {}",
            self.players.len(),
            at_table(rules, self.table_size),
            self.setup.seed
        )
    }

    fn answer(&self) -> String {
        let found = self.standings();
        let Some(best) = found.ratings.first() else {
            return found.not_yet_rated().filter(|_| found.games > 0).unwrap_or(NO_GAMES.to_owned());
        };
        let Rating { strategy, rating, ci_low, ci_high } = best;
        let height = match ci_low == ci_high {
            true => "and the others are measured from it".to_owned(),
            false => {
                format!("{rating:.0} Elo points above random (95% interval {ci_low:.0} to {ci_high:.0})")
            }
        };
        let verdict = match &found.level_with(strategy)[..] {
            [] => format!(
                "{strategy} is rated highest, {height}. Its lead over each of the others is more than chance explains."
            ),
            level => format!(
                "No strategy is clearly the strongest: {strategy} is rated highest, {height}, but cannot be told from {}.",
                listed(level)
            ),
        };
        [verdict].into_iter().chain(found.not_yet_rated()).collect::<Vec<_>>().join(" ")
    }

    fn charts(&self) -> Vec<Chart> {
        super::charts::charts(self)
    }
}

fn ratings(found: &Standings) -> String {
    let rows = (1..).zip(&found.ratings).map(|(rank, rating): (usize, _)| {
        let interval = format!("{:+.1} to {:+.1}", rating.ci_low, rating.ci_high);
        let interval = if rating.ci_low == rating.ci_high { "the anchor".to_owned() } else { interval };
        vec![rank.to_string(), rating.strategy.clone(), format!("{:+.1}", rating.rating), interval]
    });
    table(&["", "strategy", "rating", "95% interval"], &[Align::Right, Align::Left, Align::Right], rows)
}

fn matrix(found: &Standings) -> String {
    let header: Vec<String> = [String::new(), String::new()]
        .into_iter()
        .chain((1..=found.names().count()).map(|rank| rank.to_string()))
        .collect();
    let rows = (1..).zip(found.names()).map(|(rank, one): (usize, _)| {
        let cells = found
            .row(one)
            .map(|cell| cell.map_or_else(|| "-".to_owned(), |cell| format!("{:.1}", 100.0 * cell.win_rate)));
        [rank.to_string(), one.clone()].into_iter().chain(cells).collect()
    });
    format!(
        "Win % of the row alone against {} of the column (fair share {:.1}, 95% intervals reach up to {:.2} away):\n{}",
        found.players - 1,
        100.0 / found.players as f64,
        100.0 * found.widest_reach(),
        table(&header, &[Align::Right, Align::Left, Align::Right], rows)
    )
}

fn findings(found: &Standings) -> String {
    let unsure: Vec<String> = found
        .differences
        .iter()
        .filter(|gap| !gap.real)
        .map(|gap| format!("  {} and {}\n", gap.a, gap.b))
        .collect();
    let pairs = counted(found.differences.len() as u64, "comparison");
    let mut text = match unsure.len() {
        0 => format!("Every difference in rating is real, allowing for {pairs}.\n"),
        _ => format!(
            "Allowing for {pairs}, every difference in rating is real except between:\n{}",
            unsure.concat()
        ),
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
