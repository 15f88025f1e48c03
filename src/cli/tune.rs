//! `ludo tune`

use ludolab::strategy::{Feature, Weights};
use ludolab::study::Tuning;
use ludolab::{Player, Result, parse_count};

use super::console::Failure;
use super::sitting::JobFlags;

/// Search for the weights that win most often, and write them as a strategy file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ludo tune --against random --out mine.toml\n  \
    ludo tune textbook --fix captures --against chaser --against fast --rules madn")]
#[command(mut_arg("out", |out| out.help(
    "The strategy to write; its history and record go beside it as .csv and .json [default: a new name in results/runs/]"
)))]
pub struct Args {
    /// The weights to start from [default: none]
    #[arg(value_name = "STRATEGY")]
    start: Option<String>,
    /// The opponent in every other seat; repeat it for a pool, met one table at a time
    #[arg(long, value_name = "STRATEGY", default_value = "random")]
    against: Vec<String>,
    /// Hold a weight as it is at the start, or at a value, as in captures or gain=0
    #[arg(long, value_name = "FEATURE[=WEIGHT],...", value_delimiter = ',')]
    fix: Vec<String>,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Games for the search; measuring the result takes about a third more
    #[arg(long, value_name = "N", default_value = "10M", value_parser = parse_count)]
    games: u64,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let start = Player::load(self.start.as_deref().unwrap_or("random"))?;
        let (weights, fixed) = self.starting_weights(&start)?;
        let pool = Player::load_all(&self.against)?;
        let mut tuning = Tuning::new(self.job.setup()?, self.players, pool, weights, fixed, self.games)?;
        self.job.finish_with(&mut tuning, &self.job.wishes().starting_from(&start))
    }

    fn starting_weights(&self, start: &Player) -> Result<(Weights, Vec<Feature>)> {
        let mut weights = Tuning::starting_weights(start)?;
        let mut fixed = Vec::new();
        for typed in &self.fix {
            let (name, value) =
                typed.split_once('=').map_or((&**typed, None), |(name, value)| (name, Some(value)));
            let feature = name.parse()?;
            if let Some(value) = value {
                let weight = value.trim().parse().unwrap_or(f64::NAN);
                weights = weights
                    .with(feature, weight)
                    .map_err(|error| error.at(format!("--fix {}", feature.name())))?;
            }
            fixed.push(feature);
        }
        Ok((weights, fixed))
    }
}
