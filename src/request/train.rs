//! `ludo train`

use ludolab_core::Result;

use super::shared::{OutFlag, RulesFlags};
use super::{Caller, Request};
use crate::files::parse_count;
use crate::strategy::{Design, Recipe};
use crate::study::TrainJob;
use crate::work::Task;

/// Asks for a network to be trained.
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help(
    "The network to write [default: a new name in results/runs/]"
)))]
pub struct TrainRequest {
    /// The sizes of table to learn [default: every size that the rules allow]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    players: Vec<usize>,
    /// Games at each size of table
    #[arg(long, value_name = "N", default_value = "20k", value_parser = parse_count)]
    games: u64,
    /// Learn from nothing under random mixes of rules, so as to play any of the game that --rules names
    #[arg(long)]
    any_rules: bool,
    /// The edition of champion whose kind of network it is [default: 2 if that can learn the rules, or else 3]
    #[arg(long, value_name = "1|2|3")]
    edition: Option<u32>,
    /// Fixes the whole of training [default: drawn, printed and recorded]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    output: OutFlag,
}

impl Request for TrainRequest {
    fn prepare(&self, caller: &dyn Caller) -> Result<Task> {
        let rules = self.rules.load(caller)?;
        let edition = self.edition.unwrap_or(if Design::General.suits(&rules) { 2 } else { 3 });
        let recipe = Recipe::new(rules, &self.players, self.games, self.output.seed(self.seed));
        let training = TrainJob::new(recipe, Design::of(edition, self.any_rules)?)?;
        Ok(self.output.task(Box::new(training), &self.rules))
    }
}
