//! The results of a tournament.

use ludolab_core::Result;

use super::{Rating, Standings, Tournament};
use crate::report::caveat::{Caveat, preface};
use crate::report::page::{Heading, bars, matrix as matrix_chart};
use crate::report::sheet::{fields, row, text_cell, to_csv_with};
use crate::report::text::{Align, counted, opponents, table};
use crate::report::{Chart, Printed, Report, summary_json};
use crate::stats::Estimate;
use crate::study::duel::Duel;

impl Standings {
    /// The cells of a strategy's row, in the order of the ratings.
    fn row<'a>(&'a self, one: &'a Rating) -> impl Iterator<Item = Option<&'a Duel>> {
        let cells: Vec<&Duel> = self.matrix.iter().filter(|cell| cell.strategy == one.strategy).collect();
        let find = move |rest: &Rating| {
            cells.iter().copied().find(|cell| cell.against == rest.strategy && cell.games > 0)
        };
        self.ratings.iter().map(find)
    }

    /// Half the width of the widest interval in the matrix.
    fn widest_margin(&self) -> f64 {
        let played = self.matrix.iter().filter(|cell| cell.games > 0);
        played.map(|cell| (cell.ci_high - cell.ci_low) / 2.0).fold(0.0, f64::max)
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
            let level = found
                .differences
                .iter()
                .filter(|gap| !gap.real)
                .flat_map(|gap| [(&gap.a, &gap.b), (&gap.b, &gap.a)]);
            let level: Vec<&str> =
                level.filter(|pair| *pair.0 == rating.strategy).map(|pair| pair.1.as_str()).collect();
            line.extend(row! { "not_told_apart_from" => text_cell(&level.join("; ")) });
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

    fn charts(&self) -> Vec<Chart> {
        charts(self)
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
        "Win % of the row alone against {} of the column (fair share {:.1}, 95% intervals within ±{:.2}):\n{}",
        found.players - 1,
        100.0 / found.players as f64,
        100.0 * found.widest_margin(),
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

fn charts(tournament: &Tournament) -> Vec<Chart> {
    let found = tournament.standings();
    let mut ratings = Vec::new();
    let mut rows = Vec::new();
    for one in &found.ratings {
        ratings.push((
            one.strategy.clone(),
            Estimate { value: one.rating, ci_low: one.ci_low, ci_high: one.ci_high },
        ));
        rows.push((
            one.strategy.clone(),
            found.row(one).map(|duel| duel.map(|duel| 100.0 * duel.win_rate)).collect(),
        ));
    }
    let fair = 100.0 / found.players as f64;
    let rules = &found.rules;
    let scale = format!(
        "On the Elo scale with random at 0, at tables of {} under {rules}, with 95% intervals.",
        tournament.setup.rules.seats(found.players)
    );
    let caption = format!(
        "The win % of the row alone against {}, under {rules}, each within ±{:.2}. Blue is above the fair share of \
         {fair:.1}, and orange below.",
        match tournament.setup.rules.options().teams {
            true => "the column".to_owned(),
            false => opponents(&tournament.setup.rules, found.players, "of the column"),
        },
        100.0 * found.widest_margin()
    );
    vec![
        bars(Heading::new("ratings", "Ratings", scale), &ratings, 0.0, None, ""),
        matrix_chart(Heading::new("matrix", "Who beats whom", caption), &rows, fair),
    ]
}
