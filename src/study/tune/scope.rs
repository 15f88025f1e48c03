//! What a tuning may change.

use std::str::FromStr;

use ludolab_core::game::Rules;
use ludolab_core::input::{excerpt, nearest_hint};
use ludolab_core::{Error, Result, refuse};
use serde::{Deserialize, Serialize};

use crate::player::Player;
use crate::strategy::{Feature, Heuristic};
use crate::wording::Setting;

/// The values that a param may take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ParamRange {
    /// A param of a file, or what stands in braces in a command.
    pub name: String,
    /// The least.
    pub low: f64,
    /// The most.
    pub high: f64,
    /// Whether it takes only whole numbers. Otherwise it has up to three decimals.
    pub is_whole: bool,
}

/// Reads `NAME=A..B`. The values are whole unless an end is written with a point.
impl FromStr for ParamRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (name, ends) = text.split_once('=')?;
            let (low, high) = ends.split_once("..").filter(|(_, high)| !high.starts_with('.'))?;
            let is_whole = !low.contains('.') && !high.contains('.');
            let (low, high) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
            Some(Self { name: name.trim().into(), low, high, is_whole })
        };
        match read().filter(Self::is_sound) {
            Some(range) => Ok(range),
            None => refuse!(
                "`{}` is no range; write NAME=A..B, as in greed=0..10, with A below B and both within ±1e9",
                excerpt(text)
            ),
        }
    }
}

impl ParamRange {
    pub(super) fn is_sound(&self) -> bool {
        !self.name.is_empty() && -1e9 <= self.low && self.low < self.high && self.high <= 1e9
    }

    pub(super) fn placeholder(&self) -> String {
        format!("{{{}}}", self.name)
    }
}

/// Which weights and params are searched. By default, every weight of the start and of the standard features.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scope {
    /// Weights to hold: each a feature or formula, perhaps followed by `=WEIGHT`.
    pub fix: Vec<String>,
    /// If there are any, just these weights are searched.
    pub only: Vec<String>,
    /// Further features or formulas to search.
    pub with: Vec<String>,
    /// The params to search.
    pub params: Vec<ParamRange>,
    /// Whether to look for new terms, and search only those and the start's.
    pub discover: bool,
    /// Whose ratings of moves they are to explain, if not those of the strongest player at hand.
    pub judge: Option<Player>,
}

/// The items of lists that have commas between them, where a formula's own commas do not count.
fn items(lists: &[String]) -> impl Iterator<Item = &str> {
    let split = |list| {
        let mut depth = 0;
        str::split(list, move |letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            letter == ',' && depth == 0
        })
    };
    lists.iter().map(String::as_str).flat_map(split).map(str::trim).filter(|item| !item.is_empty())
}

/// `KEY=WEIGHT` as its two parts. The sign may instead be the end of a comparison.
fn split_weight(typed: &str) -> (&str, Option<&str>) {
    match typed.rsplit_once('=') {
        Some((key, weight)) if !key.ends_with(['<', '>', '=', '!']) => (key, Some(weight)),
        _ => (typed, None),
    }
}

/// A scope's keys, as the heuristic writes them.
#[derive(Default)]
pub(super) struct Keys {
    pub fixed: Vec<String>,
    pub only: Vec<String>,
    pub with: Vec<String>,
}

impl Scope {
    /// The heuristic to start from, with the weights that are fixed and the formulas that are added; and the keys.
    pub(super) fn applied_to(&self, mut start: Heuristic, rules: &Rules) -> Result<(Heuristic, Keys)> {
        let mut keys = Keys::default();
        for (key, weight) in items(&self.fix).map(split_weight) {
            let at_fix = |error: Error| error.at(Setting::Fix);
            if let Some(weight) = weight {
                start = start.changed(key, weight.trim().parse().unwrap_or(f64::NAN)).map_err(at_fix)?;
            }
            keys.fixed.push(start.key(key).map_err(at_fix)?);
        }
        for (setting, typed, keys) in
            [(Setting::Only, &self.only, &mut keys.only), (Setting::With, &self.with, &mut keys.with)]
        {
            for key in items(typed) {
                let key = start.key(key).map_err(|error| error.at(setting))?;
                if key.parse().is_ok_and(|feature: Feature| feature.is_same_for_every_move(rules)) {
                    refuse!(
                        "`{key}` is the same for every move, so its weight changes nothing; use it in a formula"
                    );
                }
                if start.param(&key).is_none() {
                    let weight = start.weight(&key)?;
                    start = start.with(&key, weight)?;
                } else if !self.params.iter().any(|range| range.name.eq_ignore_ascii_case(&key)) {
                    refuse!("`{key}` is a param; give its range with {}, as in {key}=0..10", Setting::Param);
                }
                keys.push(key);
            }
        }
        if self.discover && !(keys.fixed.is_empty() && keys.only.is_empty()) {
            let (discover, fix, only) = (Setting::Discover, Setting::Fix, Setting::Only);
            refuse!("{discover} fits every weight afresh; drop {fix} and {only}");
        }
        Ok((start, keys))
    }

    pub(super) fn check_for_bot(&self, bot: &Player) -> Result<()> {
        if self.params.is_empty() || self.discover || !self.fix.is_empty() || !self.with.is_empty() {
            refuse!(
                "`{}` is not made of weights; to tune a number in its command, write {{NAME}} there and give only {}",
                bot.name(),
                Setting::Param
            );
        }
        match items(&self.only).find(|key| self.params.iter().all(|range| range.name != *key)) {
            Some(key) => refuse!("a bot has no weight `{}`; drop {}", excerpt(key), Setting::Only),
            None => Ok(()),
        }
    }
}

/// Each must be one that the `subject` has, and be given once.
pub(super) fn check_params(ranges: &[ParamRange], subject: &Player) -> Result<()> {
    let heuristic = subject.heuristic().unwrap_or_default();
    for (index, range) in ranges.iter().enumerate() {
        let name = excerpt(&range.name);
        if !range.is_sound()
            || ranges[..index].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&range.name))
        {
            refuse!("give one range for `{name}`, from a lower number to a higher");
        }
        match subject.command() {
            Some(command) if command.contains(&range.placeholder()) => {}
            Some(_) => refuse!("the command has no {{{name}}}; write that where the value should go"),
            None if heuristic.param(&range.name).is_none() => {
                let params: Vec<_> = heuristic.params().map(|(name, _)| name).collect();
                refuse!(
                    "the strategy has no param `{name}`; {}name one of its [params]",
                    nearest_hint(&name, &params)
                );
            }
            None if !range.is_whole => {
                refuse!("`{name}` is a param of a file, so its range must be of whole numbers")
            }
            None => {
                for end in [range.low, range.high] {
                    let changed = heuristic.clone().changed(&range.name, end)?;
                    changed.check().map_err(|error| error.at(format!("{name}={end}")))?;
                }
            }
        }
    }
    Ok(())
}
