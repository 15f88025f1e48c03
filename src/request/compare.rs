//! `ludo compare`

use ludolab_core::{Result, refuse};

use super::shared::{GameFlags, LuckFlags};
use super::{Caller, Request};
use crate::files::parse_count;
use crate::study::{Comparison, Question, Verdict};
use crate::wording::{Mention, Setting};
use crate::work::Task;

/// Asks for a [`Comparison`].
#[derive(clap::Args)]
pub struct CompareRequest {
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
    game: GameFlags,
}

impl Request for CompareRequest {
    fn prepare(&self, caller: &dyn Caller) -> Result<Task> {
        let loaded = caller.load_all(&[&self.a, &self.b, &self.against].map(String::clone))?;
        let [a, b, against] = [0, 1, 2].map(|index| loaded[index].clone());
        let (setup, margin) = (self.game.load_setup(caller)?, self.margin / 100.0);
        let mut comparison = Comparison::new(setup, [a, b], against, self.players, margin, self.games)?;
        if let Some(judge) = self.luck.judge(caller)? {
            comparison = comparison.subtracting_luck(judge)?;
        }
        Ok(self.game.task(Box::new(comparison.asking(self.question()?))))
    }
}

impl CompareRequest {
    /// Whether the user is content with this verdict.
    pub fn accepts(&self, verdict: Verdict) -> bool {
        self.require.is_empty() || self.require.contains(&verdict)
    }

    fn question(&self) -> Result<Question> {
        let requires = |verdict| self.require.contains(&verdict);
        if !self.no_worse && !requires(Verdict::NoWorse) {
            return Ok(Question::WhichIsBetter);
        }
        if !requires(Verdict::NoWorse) && (requires(Verdict::Better) || requires(Verdict::Equal)) {
            let fix = Mention::Value(Setting::Require, "no-worse");
            refuse!("{} never says better or equal; use {fix}", Setting::NoWorse);
        }
        Ok(Question::IsNoWorse)
    }
}
