//! `ludo run`

use std::path::PathBuf;

use ludolab::{Run, parse_count};

use super::console::Failure;
use super::flags::{LuckFlags, TableFlags};
use super::sitting::{JobFlags, ShardFlag};

/// Play many games between 2 to 4 strategies, and rank them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ludo run\n  ludo run chaser mine.toml --rules madn --games 10M --seed 1 --out madn.csv\n  \
    ludo run tuned --position \"y,y,8,30/y,y,y,10 turn=1\"   # who is winning?"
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
    luck: LuckFlags,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (setup, players) = self.table.load(self.job.setup()?, &self.job.setup)?;
        let mut run = Run::new(setup, players, self.games)?;
        if let Some(judge) = self.luck.judge()? {
            run = run.subtracting_luck(judge)?;
        }
        self.shard.apply(&mut run, self.job.setup.seed)?;
        let mut wishes = self.job.wishes();
        wishes.per_game = self.per_game;
        self.job.finish_with(&mut run, &wishes)
    }
}
