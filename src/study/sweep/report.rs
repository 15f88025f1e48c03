//! The results of a sweep.

use ludolab_core::Result;

use super::grid::{Target, shown};
use super::{CellSummary, Measure, Sweep, SweepSummary};
use crate::engine::Seating;
use crate::formats::to_long_json;
use crate::report::caveat::{Caveat, framed};
use crate::report::sheet::{Row, caveats_cell, figure, or_empty, row, text_cell, to_csv};
use crate::report::text::{Align, counted, listed, percent, percent_interval, share_of_games, table};
use crate::report::{Chart, Printed, Report};
use crate::run::{player_rows, whereabouts};

/// With more cells than this, only the best few are printed.
const MOST_ROWS: usize = 200;
const BEST_ROWS: usize = 20;
/// Of the cells that tie for best, a caption names at most this many.
pub(super) const MOST_IN_A_CAPTION: usize = 6;

impl Measure {
    /// Says what ranks the cells.
    fn explained(self, strategy: &str) -> String {
        match self {
            Self::WinRate => format!("Cells are ranked by the win rate of {strategy}."),
            Self::Rating => format!(
                "The fair share differs between cells, so they are ranked by the rating of {strategy}: its Elo points \
                 above its opponents, where 0 is a fair share and +120 is twice the wins of each."
            ),
        }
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
            shown_cells.sort_by(|a, b| b.1.rating.value.total_cmp(&a.1.rating.value));
            shown_cells.truncate(BEST_ROWS);
            footnote = format!("These are the {BEST_ROWS} that did best. The CSV has them all.\n");
        }
        let is_rated = found.ranked_by == Measure::Rating;
        let rows = shown_cells.into_iter().map(|(index, cell)| {
            let first = &cell.run.players[0];
            let mark = match &found.best {
                Some(best) if found.cells.len() > 1 && best.includes(index) => {
                    if best.is_alone() {
                        "best"
                    } else {
                        "level"
                    }
                }
                _ => "",
            };
            let mut figures = vec![
                percent(first.win_rate),
                percent_interval(first.ci_low, first.ci_high),
                format!("{:+.2}", 100.0 * (first.win_rate - cell.run.fair_share)),
            ];
            if is_rated {
                let rating = cell.rating.map(|points| points.round() + 0.0);
                figures.extend([
                    format!("{:+}", rating.value),
                    format!("{:+} to {:+}", rating.ci_low, rating.ci_high),
                ]);
            }
            figures.extend([
                format!("{:.1}", cell.run.mean_throws),
                format!("{:.2}", cell.run.mean_captures),
                mark.to_owned(),
            ]);
            cell.values.values().map(shown).chain(figures).collect()
        });
        let mut header: Vec<_> = found.keys.iter().map(String::as_str).collect();
        header.extend(["win rate", "95% interval", "vs fair"]);
        header.extend(["rating", "95% interval"].into_iter().filter(|_| is_rated));
        header.extend(["throws a game", "captures a game", ""]);
        table(&header, &[Align::Right], rows) + &footnote
    }

    /// Which cell is best, or which tie for that, naming up to `most_named` of them. Each sentence is an item.
    pub(super) fn verdict(&self, found: &SweepSummary, most_named: usize) -> Vec<String> {
        let Some(best) = found.best.as_ref().filter(|_| found.cells.len() > 1) else { return Vec::new() };
        let strategy = &found.strategy;
        let tied: Vec<_> = (0..found.cells.len()).filter(|&cell| best.includes(cell)).collect();
        let cells = counted(tied.len() as u64, "cell");
        let which = match tied.len() {
            1 => format!(
                "{strategy} does best with {}, by more than chance explains.",
                self.cells.name(best.cell)
            ),
            count if count <= most_named => {
                let names: Vec<_> = tied.iter().map(|&cell| self.cells.name(cell)).collect();
                format!(
                    "{cells} tie for best, since these games cannot tell them apart: {}.",
                    names.join("; ")
                )
            }
            _ => format!("{cells} tie for best; `could_be_best` marks each of them in the CSV."),
        };
        let is_below = |CellSummary { run, .. }: &CellSummary| run.players[0].ci_high < run.fair_share;
        let below = found
            .cells
            .iter()
            .all(is_below)
            .then(|| format!("{strategy} is below its fair share in every cell."));
        [which].into_iter().chain(below).chain([found.ranked_by.explained(strategy)]).collect()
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
        let heading = format!(
            "{} of {}: {}, seed {}\n",
            counted(found.cells.len() as u64, "cell"),
            counted(found.games_per_cell, "game"),
            self.scope(&found),
            found.seed
        );
        let advice = "Luck flatters the best of many, so measure it again with another seed.\n";
        let verdict = Some(self.verdict(&found, MOST_ROWS)).filter(|sentences| !sentences.is_empty());
        let verdict = verdict.map(|sentences| format!("{}\n{advice}", sentences.join("\n")));
        let sections = [Some(heading), (found.games > 0).then(|| self.table(&found)), verdict];
        framed(&found.caveats, &sections.into_iter().flatten().collect::<Vec<_>>().join("\n"))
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
        let incomplete = found
            .caveats
            .iter()
            .filter(|caveat| matches!(caveat, Caveat::Incomplete { .. } | Caveat::Part { .. }));
        let cells = found.cells.iter().enumerate();
        let cells = cells.filter(|&(index, cell)| cell.run.games > 0 || found.games == 0 && index == 0);
        to_csv(cells.flat_map(|(index, cell)| {
            let own = cell.run.caveats.iter().filter(|caveat| !matches!(caveat, Caveat::Incomplete { .. }));
            let mut last = row! {
                "mean_throws" => figure(cell.run.mean_throws),
                "mean_captures" => figure(cell.run.mean_captures),
                "first_thrower_win_rate" => figure(cell.run.first_thrower_win_rate),
                "cell" => index,
                "could_be_best" => or_empty(found.best.as_ref().map(|best| u8::from(best.includes(index)))),
            };
            last.extend(caveats_cell(&incomplete.clone().chain(own).cloned().collect::<Vec<_>>()));
            last.extend(row! {
                "rating" => figure(cell.rating.value),
                "rating_ci_low" => figure(cell.rating.ci_low),
                "rating_ci_high" => figure(cell.rating.ci_high),
            });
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
        let fair = percent(found.cells[best.cell].run.fair_share);
        let mut sentences = self.verdict(&found, MOST_ROWS);
        sentences.push(format!(
            "With {}, {} won {won}, where {fair} is a fair share.",
            self.cells.name(best.cell),
            found.strategy
        ));
        sentences.join(" ")
    }

    fn charts(&self) -> Vec<Chart> {
        super::charts::charts(self)
    }

    fn is_of_one_game(&self) -> bool {
        false
    }
}
