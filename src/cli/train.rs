//! `ludo train`

use ludolab::parse_count;
use ludolab::strategy::{Design, Recipe};
use ludolab::study::TrainJob;
use ludolab::work::Destination;

use super::console::Failure;
use super::flags::{ProcessorFlags, RulesFlags};
use super::sitting::OutputFlags;

/// Teach a network by self-play, and write it as a strategy
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ludo train --rules madn --set tries=3 --out mine.net\n  \
    ludo run mine.net tuned --rules madn --set tries=3")]
#[command(mut_arg("out", |out| out.help(
    "The network to write [default: a new name in results/runs/]"
)))]
pub struct Args {
    /// The sizes of table to learn [default: 2,3,4, or with teams 4]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    players: Vec<usize>,
    /// Games at each size of table
    #[arg(long, value_name = "N", default_value = "20k", value_parser = parse_count)]
    games: u64,
    /// Learn from nothing under random mixes of rules, so as to play any
    #[arg(long, conflicts_with_all = ["rules", "set"])]
    any_rules: bool,
    /// The edition of champion whose kind of network it is
    #[arg(long, value_name = "1|2", default_value_t = 2)]
    edition: u32,
    /// Fixes the whole of training [default: drawn, printed and recorded]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    seed: Option<u64>,
    #[command(flatten)]
    processor: ProcessorFlags,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let seed = self.output.seed(self.seed);
        let recipe = Recipe::new(self.rules.load()?, &self.players, self.games, seed);
        let design = Design::of(self.edition, self.any_rules)?;
        let wishes = self.output.wishes(self.rules.files());
        self.output.finish(&mut TrainJob::new(recipe, design)?, &self.processor.start()?, |job| {
            Destination::choose(job, &wishes)
        })
    }
}
