//! `ludo tournament`

use ludolab::study::Tournament;
use ludolab::{Player, parse_count};

use super::console::Failure;
use super::sitting::{JobFlags, ShardFlag};

/// Rate a pool of strategies against each other
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ludo tournament\n  ludo tournament mine.toml chaser textbook --players 2 --rules madn"
)]
pub struct Args {
    /// The pool, which `random` joins as the anchor [default: nine of the built-ins]
    #[arg(value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// Players at each table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Games at each table
    #[arg(long, value_name = "N", default_value = "96k", value_parser = parse_count)]
    games: u64,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let pool = Player::load_all(&self.strategies)?;
        let mut tournament = Tournament::new(self.job.setup()?, pool, self.players, self.games)?;
        self.shard.apply(&mut tournament, self.job.setup.seed)?;
        self.job.finish(&mut tournament)
    }
}
