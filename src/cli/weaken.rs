//! `ludo weaken`

use std::path::PathBuf;

use ludolab::strategy::Mistakes;
use ludolab::study::Weakening;
use ludolab::{Player, parse_count};

use super::console::{Failure, Format, note, note_fallbacks, share_bar};
use super::destination::file_path;
use super::flags::{RunnerFlags, SetupFlags};

/// Weaken a strategy to a target win rate, and write it as a strategy file
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ludo weaken champion --target 40% --against textbook --players 2 --out easy.toml"
)]
pub struct Args {
    /// The strategy at full strength
    strategy: String,
    /// The win rate wanted, as in 40% or 0.4
    #[arg(long, value_name = "RATE", value_parser = parse_rate)]
    target: f64,
    /// The opponent in every other seat
    #[arg(long, value_name = "STRATEGY", default_value = "random")]
    against: String,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Games in the final measurement; finding the setting takes three times as many
    #[arg(long, value_name = "N", default_value = "48k", value_parser = parse_count)]
    games: u64,
    /// The strategy to write [default: a new name in results/runs/]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    runner: RunnerFlags,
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
        let (setup, mut players) =
            (self.setup.load()?, [Player::load(&self.strategy)?, Player::load(&self.against)?]);
        let runner = self.runner.start(&mut players)?;
        note_fallbacks(&players, &setup.rules);
        let [strategy, against] = players;
        let out = file_path(self.out.as_deref(), &format!("weaken-{}", setup.seed), "toml")?;
        // Whether it can be written at all is better known now.
        strategy.clone().weakened(Mistakes::default())?.to_toml(&out)?;
        let weakening = Weakening {
            setup,
            strategy,
            against,
            players: self.players,
            target: self.target,
            games: self.games,
        };
        let bar = share_bar();
        let weakened = weakening.find(&runner, &mut |share| bar.show(share, "measuring".into()))?;
        drop(bar);
        weakened.player.save(&out)?;
        note(&format!("Wrote {}", out.display()));
        self.format.print(&weakened)
    }
}
