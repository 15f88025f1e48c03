//! `ludo report`

use std::any::Any;
use std::path::PathBuf;

use ludolab_core::{Result, refuse};

use super::Caller;
use crate::files::parse_count;
use crate::report::Page;
use crate::run::Run;
use crate::wording::Setting;
use crate::work::{self, PageFile, TaskOptions};

/// Asks for a page that shows stored work.
#[derive(clap::Args)]
pub struct ReportRequest {
    /// Records of runs, sweeps, comparisons, tournaments, tuning or luck, or the CSVs beside them
    #[arg(value_name = "RECORD", required = true)]
    records: Vec<PathBuf>,
    /// The page to write [default: beside the first record, as .html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write each chart as an SVG file in this folder
    #[arg(long, value_name = "FOLDER")]
    svg: Option<PathBuf>,
    /// Add this game of a run, to step through on the board
    #[arg(long, value_name = "I", value_parser = parse_count)]
    game: Option<u64>,
    /// Let the records start the outside bots that they name, to play games again
    #[arg(long)]
    allow_commands: bool,
}

impl ReportRequest {
    /// Writes the page and any charts, and gives their paths, the page's first.
    pub fn write(&self, caller: &dyn Caller) -> Result<Vec<PathBuf>> {
        let mut stored = self.records.iter().map(|path| work::open(path)).collect::<Result<Vec<_>>>()?;
        let mut inputs: Vec<_> = self.records.iter().map(|path| work::record_of(path)).collect();
        inputs.extend(stored.iter_mut().flat_map(|work| TaskOptions::default().all_inputs(&mut **work)));
        let file = match &self.out {
            Some(out) => PageFile::named(out, inputs)?,
            None => PageFile::beside(&self.records[0], inputs)?,
        };
        let runner = caller.start_runner()?;
        let mut page = Page::default();
        for work in &mut stored {
            if self.allow_commands {
                work::allow_commands(&mut **work, None)?;
                work::check_bots(&mut **work, &runner)?;
            }
            page.add_work(&mut **work, &runner)?;
        }
        if let Some(game) = self.game {
            let Some(run) = stored.iter().find_map(|work| (&**work as &dyn Any).downcast_ref::<Run>()) else {
                refuse!("{0} needs the record of a `ludo run`; give one, or drop {0}", Setting::Game);
            };
            page.add_game_of(run, game, &runner)?;
        }
        file.save(&page, self.svg.as_deref())
    }
}
