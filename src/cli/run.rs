//! `ludo run`

use std::path::PathBuf;

use ludolab::report::GameLog;
use ludolab::run::Detail;
use ludolab::{Error, Run, parse_count};

use super::console::Failure;
use super::flags::{SetupFlags, TableFlags};
use super::job::{JobFlags, ShardFlag};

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
    /// Also write a CSV with one row per game
    #[arg(long, value_name = "FILE")]
    per_game: Option<PathBuf>,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let mut run = Run::new(self.setup.load()?, self.table.load()?, self.games)?;
        self.shard.apply(&mut run, self.setup.seed)?;
        let Some(path) = &self.per_game else { return self.job.prepare(&mut run)?.finish(&mut run) };

        let mut log = GameLog::create(path, &run)?;
        let job = self.job.prepare(&mut run)?;
        if job.destination.includes(path) {
            return Err(Error::Input(
                "--per-game names a file that --out writes; choose another name".into(),
            )
            .into());
        }
        job.finish_by(&mut run, |run, watch| {
            let mut written = Ok(());
            let played = run.play_watched(&job.runner, Detail::Outcomes, |run, outcomes| {
                log.write(outcomes).inspect_err(|error| written = Err(Error::Failed(error.to_string())))?;
                watch(run)
            });
            // A run that stops early keeps its rows, unless they could not all be written.
            played.and(written.and_then(|()| log.finish()))
        })
    }
}
