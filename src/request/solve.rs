//! `ludo solve`

use ludolab_core::Result;

use super::shared::{OutFlag, RulesFlags};
use super::{Caller, Request};
use crate::solve::{Conduct, Problem, SolveJob};
use crate::work::Task;

/// Asks for a game to be solved.
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help(
    "The table to write, which is a strategy; or for FILE.csv, only the result [default: a new CSV in results/runs/]"
)))]
pub struct SolveRequest {
    /// Who throws first: `best`, which is the best reply to the other, or a strategy [default: best]
    #[arg(default_value = "builtin:best", hide_default_value = true)]
    first: String,
    /// Who throws second [default: best]
    #[arg(default_value = "builtin:best", hide_default_value = true)]
    second: String,
    /// Stop when a sweep changes no value by more than this
    #[arg(long, value_name = "X", default_value = "1e-7", allow_negative_numbers = true)]
    residual: f64,
    /// Use at most this many gigabytes [default: what is free]
    #[arg(long, value_name = "GB", value_parser = parse_gigabytes)]
    memory: Option<u64>,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    output: OutFlag,
}

fn parse_gigabytes(text: &str) -> Result<u64, &'static str> {
    match text.to_lowercase().trim_end_matches(['g', 'b', ' ']).parse::<f64>() {
        Ok(gigabytes) if gigabytes > 0.0 => Ok((gigabytes * 1e9) as u64),
        _ => Err("write a number of gigabytes, such as 16 or 0.5"),
    }
}

impl Request for SolveRequest {
    fn prepare(&self, caller: &dyn Caller) -> Result<Task> {
        let play = |name: &str| match caller.held_strategy(name) {
            Some(held) => Ok(Conduct::As(held.clone().into())),
            None => Conduct::load(name),
        };
        let plays = [play(&self.first)?, play(&self.second)?];
        let problem = Problem::new(self.rules.load(caller)?, plays, self.residual)?;
        Ok(self.output.task(Box::new(SolveJob::new(problem, self.memory)), &self.rules))
    }
}
