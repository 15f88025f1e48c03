//! `ludo compare`

use ludolab::study::{Comparison, Question, Verdict};
use ludolab::{Error, Player, parse_count};

use super::console::Failure;
use super::flags::LuckFlags;
use super::sitting::JobFlags;

/// Find out whether A is better than B, stopping as soon as the answer is known
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ludo compare chaser avoid-danger-zone\n  ludo compare new.toml old.toml --against textbook --require no-worse"
)]
pub struct Args {
    /// The strategy that the verdict is about
    a: String,
    /// The strategy that it is measured against
    b: String,
    /// The opponent in every other seat [default: random]
    #[arg(long, value_name = "STRATEGY", default_value = "builtin:random", hide_default_value = true)]
    against: String,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Percentage points: `equal` needs the whole interval within this of 0. Without --no-worse, a smaller
    /// difference can still be shown first, as `better` or `worse`
    #[arg(long, value_name = "POINTS", default_value_t = 0.1, allow_negative_numbers = true)]
    margin: f64,
    /// Ask only whether A falls short of B by no more than the margin; the verdict is no-worse, worse or inconclusive
    #[arg(long)]
    no_worse: bool,
    /// The most games for each of the two
    #[arg(long, value_name = "N", default_value = "50M", value_parser = parse_count)]
    games: u64,
    /// Exit with status 3 unless the verdict is one of these: better, worse, equal, no-worse, inconclusive
    #[arg(long, value_name = "VERDICT,...", value_delimiter = ',')]
    require: Vec<Verdict>,
    #[command(flatten)]
    luck: LuckFlags,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let loaded = Player::load_all(&[&self.a, &self.b, &self.against])?;
        let [a, b, against] = [0, 1, 2].map(|index| loaded[index].clone());
        let mut comparison = Comparison::new(
            self.job.setup()?,
            [a, b],
            against,
            self.players,
            self.margin / 100.0,
            self.games,
        )?
        .asking(self.question()?);
        if let Some(judge) = self.luck.judge()? {
            comparison = comparison.subtracting_luck(judge)?;
        }
        let finished = self.job.finish(&mut comparison);
        let found = comparison.summary();
        if found.complete && !self.require.is_empty() && !self.require.contains(&found.verdict) {
            return Err(Failure::Verdict(found.verdict));
        }
        finished
    }

    fn question(&self) -> Result<Question, Error> {
        let requires = |verdict| self.require.contains(&verdict);
        if !self.no_worse && !requires(Verdict::NoWorse) {
            return Ok(Question::WhichIsBetter);
        }
        if !requires(Verdict::NoWorse) && (requires(Verdict::Better) || requires(Verdict::Equal)) {
            return Err(Error::Input("--no-worse never says better or equal; use --require no-worse".into()));
        }
        Ok(Question::IsNoWorse)
    }
}
