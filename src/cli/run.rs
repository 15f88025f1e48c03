//! `ludo run`

use std::path::PathBuf;
use std::time::Instant;

use ludolab::report::{GameLog, thousands};
use ludolab::run::Detail;
use ludolab::{Error, Run, parse_count};

use super::console::{Failure, Format, note, progress_bar};
use super::destination::Destination;
use super::flags::{RunnerFlags, SetupFlags, TableFlags};

/// Play many games between 2 to 4 strategies, and rank them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ludo run\n  ludo run chaser mine.toml --rules madn --games 10M --seed 1 --out madn.csv"
)]
pub struct Args {
    #[command(flatten)]
    table: TableFlags,
    /// How many games, as in 50000, 1,000,000, 1e6 or 1M
    #[arg(long, value_name = "N", default_value = "1M", value_parser = parse_count, allow_negative_numbers = true)]
    games: u64,
    /// The CSV to write; the record goes beside it as .json [default: a new name in results/runs/]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a CSV with one row per game
    #[arg(long, value_name = "FILE")]
    per_game: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    runner: RunnerFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let mut run = Run::new(self.setup.load()?, self.table.load()?, self.games)?;
        let runner = self.runner.start()?;
        let engine = runner.seat(run.setup(), run.players())?.engine(runner.engine())?;
        let mut log = self.per_game.as_deref().map(|path| GameLog::create(path, &run)).transpose()?;
        let destination = Destination::choose(self.out.as_deref(), &format!("run-{}", run.setup().seed))?;
        if self.per_game.as_deref().is_some_and(|path| destination.includes(path)) {
            return Err(Error::Input(
                "--per-game names a file that --out writes; choose another name".into(),
            )
            .into());
        }

        let (bar, clock) = (progress_bar(run.games(), "games"), Instant::now());
        let detail = if log.is_some() { Detail::Outcomes } else { Detail::Tally };
        run.play_watched(&runner, detail, |run, outcomes| {
            bar.set_position(run.tally().games);
            log.as_mut().map_or(Ok(()), |log| log.write(outcomes))
        })?;
        drop(bar);
        let seconds = clock.elapsed().as_secs_f64();
        destination.save(&run)?;
        log.map(GameLog::finish).transpose()?;

        self.format.print(&run)?;
        note(&format!(
            "\n{seconds:.2} s, {} games a second: {engine} engine, threads: {}",
            thousands((run.games() as f64 / seconds) as u64),
            runner.threads()
        ));
        note(&format!("Wrote {} and {}", destination.csv.display(), destination.record.display()));
        Ok(())
    }
}
