//! `ludo weaken`

use ludolab::study::{WeakenJob, Weakening};
use ludolab::{Player, parse_count};

use super::console::Failure;
use super::sitting::JobFlags;

/// Weaken a strategy to a target win rate, and write it as a strategy file
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ludo weaken champion --target 40% --against textbook --players 2 --out easy.toml"
)]
#[command(mut_arg("out", |out| out.help(
    "The strategy to write [default: a new name in results/runs/]"
)))]
pub struct Args {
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
    /// Games in each try of a share of mistakes, from 9,600; two or three tries are usual
    #[arg(long, value_name = "N", default_value = "48k", value_parser = parse_count)]
    games: u64,
    #[command(flatten)]
    job: JobFlags,
}

fn parse_rate(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let rate = number.trim().parse::<f64>().map(|number| number / whole);
    rate.ok()
        .filter(|rate| (0.0..=1.0).contains(rate))
        .ok_or("write a percentage such as 40%, or a fraction such as 0.4")
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let strategy = Player::load(&self.strategy)?;
        let wishes = self.job.wishes().starting_from(&strategy);
        let mut job = WeakenJob::new(Weakening {
            setup: self.job.setup()?,
            strategy,
            against: Player::load(&self.against)?,
            players: self.players,
            target: self.target,
            games: self.games,
        })?;
        self.job.finish_with(&mut job, &wishes)
    }
}
