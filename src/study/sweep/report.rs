//! The results of a sweep.

use ludolab_core::Result;

use super::grid::{Target, shown};
use super::{BestCell, CellSummary, Sweep, SweepSummary};
use crate::engine::Seating;
use crate::formats::to_long_json;
use crate::report::caveat::{Caveat, preface};
use crate::report::sheet::{Row, caveats_cell, or_empty, row, text_cell, to_csv};
use crate::report::text::{
    Align, counted, listed, percent, percent_interval, share_of_games, table, thousands,
};
use crate::report::{Chart, Printed, Report};
use crate::run::{player_rows, whereabouts};

/// With more cells than this, only the best few are printed.
const MOST_ROWS: usize = 200;
const BEST_ROWS: usize = 20;
/// The rivals of the best cell that a sentence names.
const MOST_NAMED: usize = 6;

impl CellSummary {
    /// The first strategy's win rate less its fair share.
    pub(super) fn edge(&self) -> f64 {
        self.run.players[0].win_rate - self.run.fair_share
    }
}

impl Sweep {
    pub(super) fn varies_players(&self) -> bool {
        self.cells.dimensions.iter().any(|dimension| dimension.target == Target::Players)
    }

    /// Who plays whom, as in `chaser against fast and random, at tables of 4, under classic`.
    pub(super) fn scope(&self, found: &SweepSummary) -> String {
        let strategies = &self.cells.strategies;
        let is_fixed = self.cells.setup.seating == Seating::Fixed;
        let most_seats = found.cells.iter().map(|cell| cell.run.players.len()).max().unwrap_or(0);
        let mut names: Vec<_> = (0..most_seats)
            .map(|seat| (seat, strategies[seat.min(strategies.len() - 1)].name()))
            .map(|(seat, name)| if is_fixed { format!("{name} (seat {seat})") } else { name.to_owned() })
            .collect();
        let first = names.remove(0);
        names.dedup();
        let size = if self.varies_players() { String::new() } else { format!(", at tables of {most_seats}") };
        let first_run = &found.cells[0].run;
        let names_rules = found.keys.iter().any(|key| key == "rules") && self.cells.settings.is_empty();
        let rules = match found.cells.iter().all(|cell| cell.run.rules == first_run.rules) {
            true => first_run.rules.clone(),
            false if names_rules => "each cell's rules".to_owned(),
            false => format!("rules that vary from {}", first_run.rules),
        };
        format!("{first} against {}{size}, under {rules}{}", names.join(" and "), whereabouts(first_run))
    }

    fn table(&self, found: &SweepSummary) -> String {
        let mut shown_cells: Vec<_> =
            found.cells.iter().enumerate().filter(|(_, cell)| cell.run.games > 0).collect();
        let mut footnote = String::new();
        if shown_cells.len() > MOST_ROWS {
            shown_cells.sort_by(|a, b| b.1.edge().total_cmp(&a.1.edge()));
            shown_cells.truncate(BEST_ROWS);
            footnote = format!("These are the {BEST_ROWS} that did best. The CSV has them all.\n");
        }
        let rows = shown_cells.into_iter().map(|(index, cell)| {
            let first = &cell.run.players[0];
            let mark = match &found.best {
                Some(best) if best.cell == index && found.cells.len() > 1 => "best",
                Some(best) if best.cell != index && best.includes(index) => "level",
                _ => "",
            };
            let figures = [
                percent(first.win_rate),
                percent_interval(first.ci_low, first.ci_high),
                format!("{:+.2}", 100.0 * cell.edge()),
                format!("{:.1}", cell.run.mean_throws),
                format!("{:.2}", cell.run.mean_captures),
                mark.to_owned(),
            ];
            cell.values.values().map(shown).chain(figures).collect()
        });
        let figures = ["win rate", "95% interval", "vs fair", "throws a game", "captures a game", ""];
        let header: Vec<_> = found.keys.iter().map(String::as_str).chain(figures).collect();
        table(&header, &[Align::Right], rows) + &footnote
    }

    /// Which cell is best, never without those that cannot be told from it.
    pub(super) fn verdict(&self, found: &SweepSummary) -> Option<String> {
        let BestCell { cell, not_told_apart_from: rivals } =
            found.best.as_ref().filter(|_| found.cells.len() > 1)?;
        let measure = if self.varies_players() { "is furthest above its fair share" } else { "wins most" };
        let best = format!("{} {measure} with {}", found.strategy, self.cells.name(*cell));
        let others = counted(rivals.len() as u64, "other cell");
        Some(match rivals.len() {
            0 => format!("{best}, by more than chance explains."),
            all if all == found.cells.len() - 1 => {
                "No cell can be told from the best; more games might.".to_owned()
            }
            1..=MOST_NAMED => {
                let names: Vec<_> = rivals.iter().map(|&rival| self.cells.name(rival)).collect();
                format!("{best}, but {others} cannot be told from it: {}.", names.join("; "))
            }
            _ => format!("{best}, but {others} cannot be told from it."),
        })
    }

    /// The columns of the keys, and then a run's. Where a name is in both, each keeps its meaning under one.
    fn row(&self, index: usize, mut of_run: Row) -> Row {
        let mut row = Row::new();
        for (dimension, value) in self.cells.values(index) {
            let mut column = dimension.key.clone();
            let namesake = of_run.iter().position(|(name, _)| *name == column);
            match (namesake, &dimension.target) {
                (Some(namesake), Target::Players) => drop(of_run.remove(namesake)),
                (Some(namesake), Target::Rules(_)) => of_run[namesake].0 = "rules_in_full".into(),
                (Some(_), _) => column = format!("param_{column}"),
                (None, _) => {}
            }
            row.push((
                text_cell(&column),
                if value.is_string() { text_cell(&shown(value)) } else { shown(value) },
            ));
        }
        [row, of_run].concat()
    }
}

impl Printed for Sweep {
    fn text(&self) -> String {
        let found = self.summary();
        let mut heading = preface(&found.caveats)
            + &format!(
                "{} of {}: {}, seed {}\n",
                counted(found.cells.len() as u64, "cell"),
                counted(found.games_per_cell, "game"),
                self.scope(&found),
                found.seed
            );
        if let Some(shard) = self.coverage.shard() {
            heading += &format!(
                "This is shard {}/{}, with {} games.\n",
                shard.index,
                shard.count,
                thousands(found.games)
            );
        }
        let advice = "Luck flatters the best of many, so measure it again with another seed.\n";
        let verdict = self.verdict(&found).map(|verdict| format!("{verdict}\n{advice}"));
        let sections = [Some(heading), (found.games > 0).then(|| self.table(&found)), verdict];
        sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn json(&self) -> Result<String> {
        to_long_json(&self.summary())
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.summary().caveats
    }
}

impl Report for Sweep {
    /// Cells with no games have no rows, but for the first if no cell has any.
    fn csv(&self) -> Result<String> {
        let found = &self.summary();
        let incomplete = found.caveats.iter().filter(|caveat| matches!(caveat, Caveat::Incomplete { .. }));
        let cells = found.cells.iter().enumerate();
        let cells = cells.filter(|&(index, cell)| cell.run.games > 0 || found.games == 0 && index == 0);
        to_csv(cells.flat_map(|(index, cell)| {
            let own = cell.run.caveats.iter().filter(|caveat| !matches!(caveat, Caveat::Incomplete { .. }));
            let mut last = row! {
                "mean_throws" => cell.run.mean_throws,
                "mean_captures" => cell.run.mean_captures,
                "first_thrower_win_rate" => cell.run.first_thrower_win_rate,
                "cell" => index,
                "could_be_best" => or_empty(found.best.as_ref().map(|best| u8::from(best.includes(index)))),
            };
            last.extend(caveats_cell(&incomplete.clone().chain(own).cloned().collect::<Vec<_>>()));
            player_rows(&cell.run).map(move |of_run| self.row(index, [of_run, last.clone()].concat()))
        }))
    }

    fn title(&self) -> &str {
        "A sweep"
    }

    fn subject(&self) -> String {
        let found = self.summary();
        format!("{} for {}, seed {}", listed(&found.keys), self.scope(&found), found.seed)
    }

    fn answer(&self) -> String {
        let found = self.summary();
        let Some(best) = &found.best else { return "It is too early to say which cell is best.".to_owned() };
        let won = share_of_games(found.cells[best.cell].run.players[0].estimate());
        let verdict = self.verdict(&found).map_or_else(String::new, |verdict| verdict + " ");
        format!("{verdict}With {}, {} won {won}.", self.cells.name(best.cell), found.strategy)
    }

    fn charts(&self) -> Vec<Chart> {
        super::charts::charts(self)
    }

    fn is_of_one_game(&self) -> bool {
        false
    }
}
