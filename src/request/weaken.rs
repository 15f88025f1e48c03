//! `ludo weaken`

use ludolab_core::Result;

use super::shared::GameFlags;
use super::{Caller, Request};
use crate::files::parse_count;
use crate::study::WeakenJob;
use crate::work::Task;

/// Asks for a strategy to be weakened.
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help(
    "The strategy to write [default: a new name in results/runs/]"
)))]
pub struct WeakenRequest {
    /// The strategy at full strength
    strategy: String,
    /// The win rate wanted, as in 40% or 0.4
    #[arg(long, value_name = "RATE", value_parser = parse_rate)]
    target: f64,
    /// The opponent in every other seat [default: random]
    #[arg(long, value_name = "STRATEGY", default_value = "builtin:random", hide_default_value = true)]
    against: String,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Games in each try of a size of mistakes, from 9,600; two or three tries are usual
    #[arg(long, value_name = "N", default_value = "48k", value_parser = parse_count)]
    games: u64,
    #[command(flatten)]
    game: GameFlags,
}

fn parse_rate(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let rate = number.trim().parse::<f64>().map(|number| number / whole);
    rate.ok()
        .filter(|rate| (0.0..=1.0).contains(rate))
        .ok_or("write a percentage such as 40%, or a fraction such as 0.4")
}

impl Request for WeakenRequest {
    fn prepare(&self, caller: &dyn Caller) -> Result<Task> {
        let strategy = caller.load(&self.strategy)?;
        let players = [strategy.clone(), caller.load(&self.against)?];
        let weakening =
            WeakenJob::new(self.game.load_setup(caller)?, players, self.players, self.target, self.games)?;
        let mut task = self.game.task(Box::new(weakening));
        task.options.started_from = Some(strategy);
        Ok(task)
    }
}
