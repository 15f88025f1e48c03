//! `ludo report`

use std::path::{Path, PathBuf};

use ludolab::record::{Record, Stored, to_json};
use ludolab::report::Page;
use ludolab::run::Divisible;
use ludolab::{AtomicFile, Error, Result, Runner, Work, parse_count};
use serde_json::json;

use super::console::{Failure, Format, print};
use super::destination::{Destination, page_path};
use super::flags::ThreadsFlag;

/// Draw records as one HTML page that needs no network
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ludo run --out first.csv\n  ludo report first.json --game 0 --svg charts"
)]
pub struct Args {
    /// Records of runs, comparisons, tournaments, tuning or luck, or the CSVs beside them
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
    format: Format,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let open = |path: &PathBuf| Record::read(&Destination::existing(path).record)?.contents();
        let mut records = self.records.iter().map(open).collect::<Result<Vec<_>>>()?;
        let out = page_path(&self.out.clone().unwrap_or_else(|| self.records[0].with_extension("html")))?;
        let (runner, mut page) = (self.threads.start()?, Page::default());
        for stored in &mut records {
            if self.allow_commands {
                stored.allow_commands()?;
            }
            page.add_record(stored, &runner)?;
        }
        if let Some(game) = self.game {
            add_game(&mut page, &records, game, &runner)?;
        }
        let charts = self.svg.as_deref().map_or(Ok(Vec::new()), |folder| save_charts(&page, folder, &out))?;
        AtomicFile::save(&out, page.html().as_bytes())?;
        let out = out.display().to_string();
        print(&match self.format.json {
            true => to_json(&json!({ "page": out, "charts": charts }))?,
            false => [out].iter().chain(&charts).map(|path| format!("Wrote {path}\n")).collect(),
        })
    }
}

fn add_game(page: &mut Page, records: &[Stored], game: u64, runner: &Runner) -> Result<()> {
    match records.iter().find_map(|stored| if let Stored::Run(run) = stored { Some(run) } else { None }) {
        Some(run) if game < run.coverage().games() => {
            page.add_game(&run.contests(runner)?[0], run.players(), game)
        }
        Some(run) => Err(Error::Input(format!(
            "there is no game {game}: games count from 0 to {}",
            run.coverage().games() - 1
        ))),
        None => Err(Error::Input("--game needs the record of a `ludo run`; give one, or drop --game".into())),
    }
}

/// Each is named after the page and the chart, with a number if that name has been used.
fn save_charts(page: &Page, folder: &Path, out: &Path) -> Result<Vec<String>> {
    std::fs::create_dir_all(folder).map_err(|cause| {
        Error::Input(format!("cannot make the folder {}: {cause}; name another", folder.display()))
    })?;
    let (stem, mut written) = (out.file_stem().unwrap_or_default().to_string_lossy(), Vec::new());
    for (index, chart) in page.charts().iter().enumerate() {
        let number = match page.charts()[..index].iter().filter(|earlier| earlier.name == chart.name).count()
        {
            0 => String::new(),
            earlier => format!("-{}", earlier + 1),
        };
        let path = folder.join(format!("{stem}-{}{number}.svg", chart.name));
        AtomicFile::save(&path, format!("{}\n", chart.svg).as_bytes())?;
        written.push(path.display().to_string());
    }
    Ok(written)
}
