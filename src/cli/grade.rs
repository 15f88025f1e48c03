//! `ludo grade`

use ludolab::study::Grading;
use ludolab::{Player, parse_count};

use super::console::Failure;
use super::sitting::JobFlags;

/// Measure what a strategy gives away against perfect play, and show its worst mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ludo grade textbook --set pieces=2\n  \
    ludo grade mine.toml --judge two.table --set pieces=2\n  ludo grade mine.toml --judge champion --players 4")]
pub struct Args {
    /// The strategy to grade
    strategy: String,
    /// Its opponent and judge: a table, a network or champion [default: the game is solved first]
    #[arg(long, value_name = "STRATEGY", visible_alias = "table")]
    judge: Option<String>,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// How many games
    #[arg(long, value_name = "N", default_value = "24k", value_parser = parse_count)]
    games: u64,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let setup = self.job.setup()?;
        let strategy = Player::load(&self.strategy)?;
        let mut grading = match &self.judge {
            Some(judge) => Grading::new(setup, strategy, Player::load(judge)?, self.players, self.games)?,
            None => Grading::against_perfect_play(setup, strategy, self.players, self.games)?,
        };
        self.job.finish(&mut grading)
    }
}
