//! `ludo tune`

use ludolab::study::{ParamRange, Scope, Tuning};
use ludolab::{Player, parse_count};

use super::console::Failure;
use super::sitting::JobFlags;

/// Search for the weights and params that win most often, and write a strategy file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ludo tune --against random --out mine.toml\n  \
    ludo tune textbook --fix captures --against chaser --against fast --rules madn\n  \
    ludo tune --discover --out found.toml\n  \
    ludo tune \"cmd:python3 bot.py {greed}\" --param greed=0..10")]
#[command(mut_arg("out", |out| out.help(
    "The strategy to write; its history and record go beside it as .csv and .json. For a bot, the CSV [default: a new name in results/runs/]"
)))]
pub struct Args {
    /// The weights and formulas to start from, or a bot with {NAME} in its command [default: none]
    #[arg(value_name = "STRATEGY")]
    start: Option<String>,
    /// The opponent in every other seat; repeat it for a pool, met one table at a time [default: random]
    #[arg(long, value_name = "STRATEGY", default_value = "builtin:random", hide_default_value = true)]
    against: Vec<String>,
    /// Hold a weight as it is at the start, or at a value, as in captures or gain=0
    #[arg(long, value_name = "KEY[=WEIGHT],...")]
    fix: Vec<String>,
    /// Search just these weights [default: the start's, and those of the 24 standard features]
    #[arg(long, value_name = "KEY,...")]
    only: Vec<String>,
    /// Search these features or formulas too, as in gap_after
    #[arg(long, value_name = "FEATURE,...")]
    with: Vec<String>,
    /// Search a param of the file, or {NAME} in the command; whole numbers, unless an end has a point
    #[arg(long, value_name = "NAME=A..B", value_delimiter = ',')]
    param: Vec<ParamRange>,
    /// Try products and conditions of features, and keep the few that win on fresh dice
    #[arg(long)]
    discover: bool,
    /// The network or table whose moves those are to explain [default: champion]
    #[arg(long, value_name = "STRATEGY", requires = "discover")]
    judge: Option<String>,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Games for the search; measuring the result takes about two fifths more [default: 10M, or 30k for a bot]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let start = Player::load(self.start.as_deref().unwrap_or("builtin:random"))?;
        let mut scope = Scope::default();
        scope.fix = self.fix;
        scope.only = self.only;
        scope.with = self.with;
        scope.params = self.param;
        scope.discover = self.discover;
        scope.judge = self.judge.as_deref().map(Player::load).transpose()?;
        let pool = Player::load_all(&self.against)?;
        let mut tuning = Tuning::new(self.job.setup()?, self.players, pool, &start, &scope, self.games)?;
        self.job.finish_with(&mut tuning, &self.job.wishes().starting_from(&start))
    }
}
