//! `ludo solve`

use ludolab::solve::{Play, Problem, SolveJob};
use ludolab::work::Destination;

use super::console::Failure;
use super::flags::{ProcessorFlags, RulesFlags};
use super::sitting::OutputFlags;

/// Solve a two-player game exactly
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ludo solve --set pieces=2 --out two.table\n  \
    ludo solve best chaser --rules madn --set pieces=2\n  ludo solve chaser random --set pieces=2")]
#[command(mut_arg("out", |out| out.help(
    "The table to write, which is a strategy; or for FILE.csv, only the result [default: a new CSV in results/runs/]"
)))]
pub struct Args {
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
    processor: ProcessorFlags,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    output: OutputFlags,
}

fn parse_gigabytes(text: &str) -> Result<u64, &'static str> {
    match text.to_lowercase().trim_end_matches(['g', 'b', ' ']).parse::<f64>() {
        Ok(gigabytes) if gigabytes > 0.0 => Ok((gigabytes * 1e9) as u64),
        _ => Err("write a number of gigabytes, such as 16 or 0.5"),
    }
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let plays = [Play::load(&self.first)?, Play::load(&self.second)?];
        let problem = Problem::new(self.rules.load()?, plays, self.residual)?;
        let wishes = self.output.wishes(self.rules.files());
        let mut job = SolveJob::new(problem, self.memory);
        self.output.finish(&mut job, &self.processor.start()?, |job| Destination::choose(job, &wishes))
    }
}
