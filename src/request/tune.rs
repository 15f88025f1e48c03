//! `ludo tune`

use ludolab_core::{Result, refuse};

use super::shared::GameFlags;
use super::{Caller, Request};
use crate::files::parse_count;
use crate::study::{ParamRange, PlainTuning, Scope, Tuning};
use crate::wording::Setting;
use crate::work::Task;

/// Asks for a [`Tuning`], or a [`PlainTuning`].
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help(
    "The strategy to write; its history and record go beside it as .csv and .json. For a bot, the CSV [default: a new name in results/runs/]"
)))]
pub struct TuneRequest {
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
    /// The network, table or search whose moves those are to explain [default: champion]
    #[arg(long, value_name = "STRATEGY", requires = "discover")]
    judge: Option<String>,
    /// In place of weights, find up to N rules in order that a person can follow. Not with STRATEGY, --fix, --only, --with, --param or --discover
    #[arg(long, value_name = "N")]
    plain: Option<usize>,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Games for the search; measuring the result takes about two fifths more [default: 10M, 2M with a hand of moves, or 30k for a bot; for plain rules 5M, or 1M with a hand or cards]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    #[command(flatten)]
    game: GameFlags,
}

impl TuneRequest {
    fn prepare_plain(&self, most_rules: usize, caller: &dyn Caller) -> Result<Task> {
        let plain = Setting::Plain;
        if self.start.is_some() {
            refuse!("{plain} begins with no rules, and not from a strategy; drop the strategy, or {plain}");
        }
        for (setting, is_given) in [
            (Setting::Fix, !self.fix.is_empty()),
            (Setting::Only, !self.only.is_empty()),
            (Setting::With, !self.with.is_empty()),
            (Setting::Param, !self.param.is_empty()),
            (Setting::Discover, self.discover),
        ] {
            if is_given {
                refuse!(
                    "{plain} chooses among rules of its own, and tunes no weights; drop {setting}, or {plain}"
                );
            }
        }
        let (setup, pool) = (self.game.load_setup(caller)?, caller.load_all(&self.against)?);
        Ok(self.game.task(Box::new(PlainTuning::new(setup, self.players, pool, most_rules, self.games)?)))
    }
}

impl Request for TuneRequest {
    fn prepare(&self, caller: &dyn Caller) -> Result<Task> {
        if let Some(most_rules) = self.plain {
            return self.prepare_plain(most_rules, caller);
        }
        let start = caller.load(self.start.as_deref().unwrap_or("builtin:random"))?;
        let scope = Scope {
            fix: self.fix.clone(),
            only: self.only.clone(),
            with: self.with.clone(),
            params: self.param.clone(),
            discover: self.discover,
            judge: caller.load_optional(self.judge.as_deref())?,
        };
        let pool = caller.load_all(&self.against)?;
        let tuning =
            Tuning::new(self.game.load_setup(caller)?, self.players, pool, &start, &scope, self.games)?;
        let mut task = self.game.task(Box::new(tuning));
        task.options.started_from = Some(start);
        Ok(task)
    }
}
