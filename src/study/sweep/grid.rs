//! The cells of a sweep: from what is varied to the setup and the players of each.

use std::collections::HashSet;
use std::path::PathBuf;

use ludolab_core::game::{MAX_PLAYERS, Rules};
use ludolab_core::input::{Value, excerpt, nearest_hint, same_name};
use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::variation::{Variation, check_cells};
use crate::engine::{Contest, Setup};
use crate::player::{Player, changeable_names};
use crate::run::Runner;
use crate::wording::Setting;

const MAX_KEYS: usize = 16;

/// What a sweep varies, and what all its cells share besides their [`Setup`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Grid {
    /// The keys and their values. The last changes fastest.
    pub vary: Vec<Variation>,
    /// Changes to every cell's rules, as `KEY=VALUE`. They need not make sense without the keys that vary.
    pub settings: Vec<String>,
    /// The size of the table, which the last strategy fills.
    pub players: Option<usize>,
    /// Where every game begins, in notation.
    pub position: Option<String>,
}

impl Grid {
    fn rule_sets(&self) -> impl Iterator<Item = &String> {
        self.vary.iter().filter(|each| same_name(&each.key, "rules")).flat_map(|each| &each.values)
    }

    /// Whether it has rule sets of its own, in place of those of the setup.
    pub fn varies_rules(&self) -> bool {
        self.rule_sets().next().is_some()
    }

    /// The rules files that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        let paths = self.rule_sets().filter_map(|path| std::path::absolute(path).ok());
        paths.filter(|path| path.is_file()).collect()
    }
}

/// What a key changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Target {
    /// The whole rule set: one for each value.
    Rules(Vec<Rules>),
    Rule,
    Players,
    /// A weight or a param of the first strategy.
    Heuristic,
    /// `{KEY}` in the first strategy's command.
    Command,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dimension {
    pub key: String,
    pub target: Target,
    pub values: Vec<Json>,
}

/// A value as it would be typed.
pub(super) fn shown(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string().replace('"', ""), str::to_owned)
}

fn number(typed: &str) -> Result<Json> {
    let number = Value::from_bare(typed).number()?;
    Ok(if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() })
}

fn placeholder(key: &str) -> String {
    format!("{{{key}}}")
}

/// The key as results write it, and what it changes.
fn identify(typed: &str, first: &Player) -> Result<(String, Target)> {
    let of_the_game = || Rules::keys().chain(["rules", "players"]);
    let heuristic = first.heuristic();
    let own = match (&heuristic, first.command()) {
        (Some(heuristic), _) if heuristic.param(typed).is_some() => {
            Some((typed.to_lowercase(), Target::Heuristic))
        }
        (_, Some(command)) if command.contains(&placeholder(typed)) => {
            Some((typed.to_owned(), Target::Command))
        }
        _ => None,
    };
    match (of_the_game().find(|key| same_name(key, typed)), own) {
        (Some(key), Some(_)) => {
            refuse!("`{key}` is both a rule and a param of `{}`; rename the param", first.name())
        }
        (Some("rules"), None) => return Ok(("rules".into(), Target::Rules(Vec::new()))),
        (Some("players"), None) => return Ok(("players".into(), Target::Players)),
        (Some(key), None) => return Ok((key.into(), Target::Rule)),
        (None, Some(own)) => return Ok(own),
        (None, None) => {}
    }
    let any = heuristic.clone().unwrap_or_default();
    let names: Vec<_> =
        changeable_names(&any).into_iter().chain(of_the_game().map(|key| key as &str)).collect();
    let is_word = typed.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    match any.key(typed) {
        Ok(key) if heuristic.is_some() => Ok((key, Target::Heuristic)),
        Ok(_) => refuse!("`{}` is not made of weights; put a strategy that is first", first.name()),
        Err(error) if !is_word => Err(error),
        Err(_) => refuse!(
            "there is no such key; {}vary `rules`, `players`, a rule, or a weight or param of `{}`",
            nearest_hint(typed, &names),
            first.name()
        ),
    }
}

impl Dimension {
    fn new(variation: &Variation, first: &Player) -> Result<Self> {
        let (key, mut target) = identify(&variation.key, first)?;
        let mut values = Vec::new();
        let mut seen = HashSet::new();
        for typed in &variation.values {
            let value = match &mut target {
                Target::Rules(sets) => {
                    sets.push(Rules::load(typed, &[""; 0])?);
                    typed.replace(char::is_control, " ").into()
                }
                Target::Rule => Rules::read_value(&key, typed)?,
                Target::Players | Target::Heuristic | Target::Command => number(typed)?,
            };
            if !seen.insert(value.to_string()) {
                refuse!("`{}` is given twice; keep one", excerpt(typed));
            }
            values.push(value);
        }
        Ok(Self { key, target, values })
    }

    fn is_sound(&self) -> bool {
        !self.values.is_empty()
            && !matches!(&self.target, Target::Rules(sets) if sets.len() != self.values.len())
    }
}

/// What one cell plays.
pub(super) struct Cell {
    pub setup: Setup,
    pub players: Vec<Player>,
}

/// All the cells. Each is made when it is wanted, so that only their tallies take memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cells {
    /// That of the first cell.
    pub setup: Setup,
    pub strategies: Vec<Player>,
    pub table_size: usize,
    pub settings: Vec<String>,
    pub dimensions: Vec<Dimension>,
}

impl Cells {
    pub fn new(setup: Setup, strategies: Vec<Player>, grid: &Grid) -> Result<Self> {
        let Some(first) = strategies.first() else { refuse!("a sweep needs a strategy; name one or more") };
        check_size(grid.vary.iter().map(|variation| variation.values.len()))?;
        let mut dimensions: Vec<Dimension> = Vec::new();
        for variation in &grid.vary {
            let place = format!("{} `{}`", Setting::Vary, excerpt(&variation.key));
            let new = Dimension::new(variation, first).map_err(|error| error.at(&place))?;
            let is_set =
                |setting: &String| setting.split_once('=').is_some_and(|(key, _)| same_name(key, &new.key));
            if dimensions.iter().any(|earlier| earlier.key == new.key)
                || new.target == Target::Rule && grid.settings.iter().any(is_set)
                || new.target == Target::Players && grid.players.is_some()
            {
                refuse!("{place}: the key is given twice; keep one");
            }
            dimensions.push(new);
        }
        let mut cells =
            Self { setup, table_size: 0, strategies, settings: grid.settings.clone(), dimensions };
        cells.setup.rules = cells.rules(0).map_err(|error| error.at(cells.place(0)))?;
        if let Some(position) = &grid.position {
            cells.setup = cells.setup.starting_at(position)?;
        }
        let of_position = cells.setup.position.map(|position| position.players());
        cells.table_size = grid.players.or(of_position).unwrap_or(cells.strategies.len());
        cells.check().map(|()| cells)
    }

    /// Makes sure that every cell can be made.
    pub fn check(&self) -> Result<()> {
        check_size(self.dimensions.iter().map(|dimension| dimension.values.len()))?;
        if self.strategies.is_empty() || !self.dimensions.iter().all(Dimension::is_sound) {
            refuse!("its grid is not whole");
        }
        (0..self.count()).try_for_each(|index| self.get(index).map(drop))
    }

    pub fn count(&self) -> usize {
        self.dimensions.iter().map(|dimension| dimension.values.len()).product()
    }

    /// Each dimension, with the index of its value in a cell.
    fn coordinates(&self, cell: usize) -> impl Iterator<Item = (&Dimension, usize)> {
        let mut stride = self.count();
        self.dimensions.iter().map(move |dimension| {
            stride /= dimension.values.len();
            (dimension, cell / stride % dimension.values.len())
        })
    }

    pub fn values(&self, cell: usize) -> impl Iterator<Item = (&Dimension, &Json)> {
        self.coordinates(cell).map(|(dimension, index)| (dimension, &dimension.values[index]))
    }

    /// A cell's values as `KEY=VALUE`, for the keys whose target `is_wanted`.
    pub fn changes(&self, cell: usize, is_wanted: impl Fn(&Target) -> bool) -> Vec<String> {
        let values = self.values(cell).filter(|(dimension, _)| is_wanted(&dimension.target));
        values.map(|(dimension, value)| format!("{}={}", dimension.key, shown(value))).collect()
    }

    /// As in `pieces=2, captures=5`.
    pub fn name(&self, cell: usize) -> String {
        self.changes(cell, |_| true).join(", ")
    }

    /// The cell, as a message names it.
    fn place(&self, cell: usize) -> String {
        format!("the cell with {}", self.name(cell))
    }

    fn rules(&self, cell: usize) -> Result<Rules> {
        let set = self.coordinates(cell).find_map(|(dimension, index)| match &dimension.target {
            Target::Rules(sets) => Some(&sets[index]),
            _ => None,
        });
        let settings = [self.settings.clone(), self.changes(cell, |target| *target == Target::Rule)].concat();
        set.unwrap_or(&self.setup.rules).with_settings(&settings)
    }

    fn first_strategy(&self, cell: usize) -> Result<Player> {
        let first = &self.strategies[0];
        let own = |target| self.values(cell).filter(move |(dimension, _)| dimension.target == target);
        let changes = self.changes(cell, |target| matches!(target, Target::Heuristic | Target::Command));
        match (first.heuristic(), first.command()) {
            _ if changes.is_empty() => Ok(first.clone()),
            (Some(heuristic), _) => {
                let changed =
                    own(Target::Heuristic).try_fold(heuristic, |heuristic, (dimension, value)| {
                        heuristic.changed(&dimension.key, value.as_f64().unwrap_or(f64::NAN))
                    })?;
                first.changed_to(changed, &changes.join(","))
            }
            (None, Some(command)) => {
                // A number has no space or quote, so it stays within its word.
                let command = own(Target::Command).fold(command.to_owned(), |command, (dimension, value)| {
                    command.replace(&placeholder(&dimension.key), &shown(value))
                });
                first.with_command(&format!("cmd:{command}"), command)
            }
            (None, None) => refuse!("`{}` has nothing to vary", first.name()),
        }
    }

    pub fn get(&self, cell: usize) -> Result<Cell> {
        let make = || {
            let mut setup = self.setup.clone();
            setup.rules = self.rules(cell)?;
            let seats = match self.values(cell).find(|(dimension, _)| dimension.target == Target::Players) {
                Some((_, value)) => Value::from_bare(&shown(value)).whole(2, MAX_PLAYERS as u32)? as usize,
                None => self.table_size,
            };
            let strategies = [&[self.first_strategy(cell)?], &self.strategies[1..]].concat();
            let players = Player::fill_table(&setup.rules, &strategies, seats)?;
            setup.check(seats).map(|()| Cell { setup, players })
        };
        make().map_err(|error| error.at(self.place(cell)))
    }

    pub fn seat(&self, cell: usize, runner: &Runner) -> Result<Contest> {
        let Cell { setup, players } = self.get(cell)?;
        runner.seat(&setup, &players).map_err(|error| error.at(self.place(cell)))
    }
}

/// Takes the number of values of each key.
fn check_size(counts: impl ExactSizeIterator<Item = usize>) -> Result<()> {
    let keys = counts.len();
    if !(1..=MAX_KEYS).contains(&keys) {
        refuse!("a sweep varies 1 to {MAX_KEYS} keys, not {keys}; give each with {}", Setting::Vary);
    }
    check_cells(counts.map(|count| count as f64).product())
}
