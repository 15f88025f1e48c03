//! A row for each game of a run.

use std::path::{Path, PathBuf};

use ludolab_core::Result;

use super::Run;
use crate::engine::Outcome;
use crate::files::AtomicFile;
use crate::report::sheet::text_cell;

/// A CSV file with one row per game, written as the games arrive.
#[derive(Debug)]
pub struct GameLog {
    writer: csv::Writer<AtomicFile>,
    path: PathBuf,
    names: Vec<String>,
}

impl GameLog {
    /// Begins the file, which appears on [`finish`](Self::finish).
    pub fn create(path: &Path, run: &Run) -> Result<Self> {
        let names: Vec<String> = run.players().iter().map(|player| text_cell(player.name())).collect();
        let mut header =
            ["game", "winner", "winner_index", "first_seat", "throws"].map(String::from).to_vec();
        for player in 0..names.len() {
            header.extend(
                ["seat", "place", "captures_made", "captures_suffered"]
                    .map(|column| format!("p{player}_{column}")),
            );
        }
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(AtomicFile::create(path)?);
        writer.write_record(header).map_err(|cause| AtomicFile::failure(path, &cause))?;
        Ok(Self { writer, path: path.into(), names })
    }

    /// Appends a row for each outcome.
    pub fn write(&mut self, outcomes: &[Outcome]) -> Result<()> {
        for outcome in outcomes {
            let mut players = [(0, None, 0, 0); 4];
            for (seat, &player) in outcome.seating().iter().enumerate() {
                let place = Some(outcome.places[seat]).filter(|&place| place > 0);
                players[usize::from(player)] =
                    (seat, place, outcome.captures_made[seat], outcome.captures_suffered[seat]);
            }
            let winner = outcome.winner();
            let name = winner.map(|winner| &self.names[winner]);
            let row =
                (outcome.game, name, winner, outcome.first, outcome.throws, &players[..self.names.len()]);
            self.writer.serialize(row).map_err(|cause| AtomicFile::failure(&self.path, &cause))?;
        }
        Ok(())
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<()> {
        self.writer.into_inner().map_err(|cause| AtomicFile::failure(&self.path, &cause))?.commit()
    }
}
