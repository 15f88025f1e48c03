//! A sweep's tallies as rates, and which cells could be the best.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::Sweep;
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::report::chart::Rank;
use crate::run::{Summary, Work};
use crate::stats::{Contender, Estimate, contenders, rating_above};

/// What a sweep found: the JSON that `ludo sweep` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SweepSummary {
    /// The first strategy, whose wins the cells are judged by.
    pub strategy: String,
    /// The keys that vary.
    pub keys: Vec<String>,
    /// The seed of every cell.
    pub seed: u64,
    seed_text: String,
    /// Games played in all.
    pub games: u64,
    /// Games that are wanted in each cell.
    pub games_per_cell: u64,
    /// False if it was interrupted, or some shards are missing.
    pub complete: bool,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
    /// What the cells are ranked by.
    pub ranked_by: Measure,
    /// Where the first strategy does best by that; `None` until every cell has all its games.
    pub best: Option<BestCell>,
    /// In order, with the last key changing fastest.
    pub cells: Vec<CellSummary>,
}

/// How well the first strategy does in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// Its win rate, where the fair share is the same in every cell.
    WinRate,
    /// Its [rating](CellSummary::rating), where win rates cannot be compared.
    Rating,
}

/// One cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CellSummary {
    /// The value of each key.
    pub values: Map<String, Json>,
    /// What the run with those values finds.
    #[serde(flatten)]
    pub run: Summary,
    /// The first strategy's strength above its opponents, in Elo points. It means the same at any size of table.
    pub rating: Estimate,
    seed_text: String,
}

/// The cell that did best, and its rivals. The truly best is among them at least 95 times in 100.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BestCell {
    /// Its index.
    pub cell: usize,
    /// The indexes of the other cells that chance, or unfinished games, could have put behind it.
    pub not_told_apart_from: Vec<usize>,
}

impl BestCell {
    /// Whether a cell is the best, or cannot be told from it.
    pub fn includes(&self, cell: usize) -> bool {
        cell == self.cell || self.not_told_apart_from.binary_search(&cell).is_ok()
    }

    /// This treats the cells as independent. They share their dice and so are more alike, which makes it err towards a tie.
    fn among(cells: &[CellSummary]) -> Option<Self> {
        let contender = |CellSummary { run, .. }: &CellSummary| Contender {
            successes: run.players[0].wins,
            undecided: run.unfinished,
            trials: run.games,
            rivals: rivals(run),
        };
        let (cell, not_told_apart_from) = contenders(&cells.iter().map(contender).collect::<Vec<_>>())?;
        Some(Self { cell, not_told_apart_from })
    }
}

impl SweepSummary {
    pub(super) fn rank(&self, cell: usize) -> Rank {
        match self.best.as_ref().filter(|best| best.includes(cell)) {
            Some(best) if best.not_told_apart_from.is_empty() => Rank::Best,
            Some(_) => Rank::Level,
            None => Rank::Other,
        }
    }
}

/// The players, or with teams the sides, that the first strategy plays against.
fn rivals(run: &Summary) -> usize {
    (1.0 / run.fair_share).round() as usize - 1
}

impl Sweep {
    /// Rates and intervals from the games played so far.
    pub fn summary(&self) -> SweepSummary {
        let setup = &self.cells.setup;
        let games_per_cell = self.games_per_cell();
        let cells: Vec<_> = self
            .each_cell()
            .map(|(index, cell)| {
                let values =
                    self.cells.values(index).map(|(dimension, value)| (dimension.key.clone(), value.clone()));
                let tally = self.tallies[index].closed(cell.players.len());
                let run = Summary::new(&cell.setup, &cell.players, &tally, games_per_cell, None);
                let rating = rating_above(rivals(&run), run.players[0].estimate(), run.games);
                CellSummary { values: values.collect(), run, rating, seed_text: setup.seed.to_string() }
            })
            .collect();
        let games = self.coverage.played();
        let is_whole = games == self.coverage.games();
        let unfinished = cells.iter().map(|cell| cell.run.unfinished).sum();
        let has_one_share = cells.iter().all(|cell| cell.run.fair_share == cells[0].run.fair_share);
        let mut notes = Vec::new();
        for (_, cell) in self.each_cell() {
            notes.extend(self.cells.strategies.iter().flat_map(|strategy| strategy.notes(&cell.setup.rules)));
        }
        SweepSummary {
            strategy: self.cells.strategies[0].name().to_owned(),
            keys: self.cells.dimensions.iter().map(|dimension| dimension.key.clone()).collect(),
            seed: setup.seed,
            seed_text: setup.seed.to_string(),
            games,
            games_per_cell,
            complete: self.is_complete(),
            caveats: Caveats::default()
                .and(self.coverage.part())
                .and(fallbacks(&cells))
                .and(notes.into_iter().map(Caveat::Note))
                .incomplete(self.is_complete(), self.progress())
                .unfinished(unfinished, games, setup.throw_limit)
                .list(),
            ranked_by: if has_one_share { Measure::WinRate } else { Measure::Rating },
            best: is_whole.then(|| BestCell::among(&cells)).flatten(),
            cells,
        }
    }
}

/// The first cell's warning that a champion fell back on another strategy, and how many more cells have such a warning.
fn fallbacks(cells: &[CellSummary]) -> impl Iterator<Item = Caveat> {
    let mut all =
        cells.iter().flat_map(|cell| &cell.run.caveats).filter(|it| matches!(it, Caveat::Fallback(_)));
    let first = all.next().cloned();
    let cells = all.count() as u64;
    first.into_iter().chain((cells > 0).then_some(Caveat::InMoreCells { cells }))
}
