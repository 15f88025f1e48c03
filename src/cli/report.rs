//! `ludo report`

use std::any::Any;
use std::path::PathBuf;

use ludolab::record::to_json;
use ludolab::report::Page;
use ludolab::work::{self, Job, PageFile, Wishes};
use ludolab::{Error, Result, Run, parse_count};
use serde_json::json;

use super::console::{Failure, JsonFlag, print};
use super::flags::ProcessorFlags;

/// Draw records as one HTML page that needs no network
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ludo run --out first.csv\n  ludo report first.json --game 0 --svg charts"
)]
pub struct Args {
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
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    processor: ProcessorFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let mut jobs = self.records.iter().map(|path| work::open(path)).collect::<Result<Vec<_>>>()?;
        let mut inputs: Vec<_> = self.records.iter().map(|path| work::record_of(path)).collect();
        inputs.extend(jobs.iter_mut().flat_map(|job| work::inputs_of(&mut **job, &Wishes::default())));
        let file = match &self.out {
            Some(out) => PageFile::named(out, inputs)?,
            None => PageFile::beside(&self.records[0], inputs)?,
        };
        let runner = self.processor.start()?;
        let mut page = Page::default();
        for job in &mut jobs {
            if self.allow_commands {
                work::allow_commands(&mut **job)?;
                work::check_bots(&mut **job, &runner)?;
            }
            page.add_job(&mut **job, &runner)?;
        }
        if let Some(game) = self.game {
            page.add_game_of(first_run(&jobs)?, game, &runner)?;
        }
        let written = file.save(&page, self.svg.as_deref())?;
        let written: Vec<_> = written.iter().map(|path| path.display().to_string()).collect();
        print(&match self.format.json {
            true => to_json(&json!({ "page": written[0], "charts": written[1..] }))?,
            false => written.iter().map(|path| format!("Wrote {path}\n")).collect(),
        })
    }
}

fn first_run(jobs: &[Box<dyn Job>]) -> Result<&Run> {
    let run = jobs.iter().find_map(|job| (&**job as &dyn Any).downcast_ref());
    run.ok_or_else(|| {
        Error::Input("--game needs the record of a `ludo run`; give one, or drop --game".into())
    })
}
