//! The results of a tournament.

use ludolab_core::Result;

use super::{Rating, Standings, Tournament};
use crate::report::caveat::{Caveat, preface};
use crate::report::sheet::{fields, row, text_cell, to_csv_with};
use crate::report::text::{Align, at_table, counted, listed, table};
use crate::report::{Chart, Printed, Report, summary_json};
use crate::study::duel::Duel;

impl Standings {
    /// The cells of a strategy's row, in the order of the ratings.
    pub(super) fn row<'a>(&'a self, one: &'a Rating) -> impl Iterator<Item = Option<&'a Duel>> {
        let cells: Vec<&Duel> = self.matrix.iter().filter(|cell| cell.strategy == one.strategy).collect();
        let find = move |rest: &Rating| {
            cells.iter().copied().find(|cell| cell.against == rest.strategy && cell.games > 0)
        };
        self.ratings.iter().map(find)
    }

    /// Those whose ratings cannot be told from that of `one`.
    pub(super) fn level_with(&self, one: &Rating) -> Vec<&str> {
        let level = self
            .differences
            .iter()
            .filter(|gap| !gap.real)
            .flat_map(|gap| [(&gap.a, &gap.b), (&gap.b, &gap.a)]);
        level.filter(|pair| *pair.0 == one.strategy).map(|pair| pair.1.as_str()).collect()
    }

    /// The furthest that an interval of the matrix reaches from its figure.
    pub(super) fn widest_reach(&self) -> f64 {
        let played = self.matrix.iter().filter(|cell| cell.games > 0);
        played.map(|cell| cell.estimate().reach()).fold(0.0, f64::max)
    }
}

impl Printed for Tournament {
    fn text(&self) -> String {
        let found = self.standings();
        let heading = preface(&found.caveats)
            + &format!(
                "{} of {} at {} of {}, seed {}\n",
                counted(found.games, "game"),
                found.rules,
                counted(found.tables as u64, "table"),
                found.players,
                found.seed
            );
        [heading, ratings(&found), matrix(&found), findings(&found)].join("\n")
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
        let line = |rating: &Rating| {
            let mut line = fields(rating);
            line.extend(row! { "players" => found.players, "games" => found.games, "rules" => found.rules, "seed" => found.seed });
            line.extend(row! { "not_told_apart_from" => text_cell(&found.level_with(rating).join("; ")) });
            for (rest, cell) in found.ratings.iter().zip(found.row(rating)) {
                line.push((
                    format!("vs {}", rest.strategy),
                    cell.map_or_else(String::new, |cell| cell.win_rate.to_string()),
                ));
            }
            line
        };
        to_csv_with(&found.caveats, found.ratings.iter().map(line))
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
        let Some(best) = found.ratings.first().filter(|_| found.games > 0) else {
            return "No game has been played yet.".to_owned();
        };
        let Rating { strategy, rating, ci_low, ci_high } = best;
        let height = match ci_low == ci_high {
            true => "and the others are measured from it".to_owned(),
            false => {
                format!("{rating:.0} Elo points above random (95% interval {ci_low:.0} to {ci_high:.0})")
            }
        };
        let doubt = match &found.level_with(best)[..] {
            [] => "Its lead over each of the others is more than chance explains.".to_owned(),
            level => format!("It cannot be told from {}.", listed(level)),
        };
        format!("{strategy} is rated highest, {height}. {doubt}")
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
        .chain((1..=found.ratings.len()).map(|rank| rank.to_string()))
        .collect();
    let rows = (1..).zip(&found.ratings).map(|(rank, one): (usize, _)| {
        let cells = found
            .row(one)
            .map(|cell| cell.map_or_else(|| "-".to_owned(), |cell| format!("{:.1}", 100.0 * cell.win_rate)));
        [rank.to_string(), one.strategy.clone()].into_iter().chain(cells).collect()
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
