//! `ludo luck`

use ludolab::study::Luck;
use ludolab::work::check_writable;
use ludolab::{Player, parse_count};

use super::console::{Failure, note};
use super::sitting::JobFlags;

/// Measure how much of the game is luck, and how much is skill
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ludo luck\n  ludo luck --rules madn --players 2 --against tuned")]
pub struct Args {
    /// The field: the strategy in every other seat [default: textbook; in pachisi and sorry, capture-then-lead]
    #[arg(long, value_name = "STRATEGY", visible_alias = "field")]
    against: Option<String>,
    /// A network or a table, to play and to judge; in pachisi and sorry, any strategy [default: the best to be had]
    #[arg(long, value_name = "STRATEGY")]
    strongest: Option<String>,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Games behind each win rate [default: 24k, or fewer if games are slow]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let setup = self.job.setup()?;
        let field = self.against.as_deref().map_or_else(|| Luck::usual_field(&setup.rules), Player::load)?;
        let runner = self.job.runner.start(&mut [])?;
        // Finding the strongest player can take seconds, which a bad path should not waste.
        self.job.output.out.as_deref().map_or(Ok(()), check_writable)?;
        let strongest = self.strongest.as_deref().map(Player::load).transpose()?;
        let mut luck = Luck::prepare(&setup, strongest, &field, self.players, self.games, &runner, &note)?;
        self.job.finish(&mut luck)
    }
}
