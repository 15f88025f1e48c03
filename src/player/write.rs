//! Writing strategy files.

use std::path::{Path, absolute};

use ludolab_core::input::{BUILT_IN, after_built_in};
use ludolab_core::strategy::file::LATEST_VERSION;
use ludolab_core::{Result, refuse};

use super::{Definition, Player, built_in};
use crate::files::{AtomicFile, is_same_file, portable};
use crate::strategy::{Heuristic, Mistakes};

/// In quotes, unless it is one word.
fn toml_key(key: &str) -> String {
    let is_bare = key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_bare { key.to_owned() } else { toml::Value::from(key).to_string() }
}

fn sections(heuristic: &Heuristic) -> String {
    let prefer: Vec<_> = heuristic.preferences().collect();
    let params: String =
        heuristic.params().map(|(name, value)| format!("{} = {value}\n", toml_key(name))).collect();
    let weights: String =
        heuristic.weights().map(|(key, weight)| format!("{} = {weight}\n", toml_key(key))).collect();
    let prefer =
        if prefer.is_empty() { String::new() } else { format!("prefer = {}\n", toml::Value::from(prefer)) };
    let params = if params.is_empty() { params } else { format!("\n[params]\n{params}") };
    format!("{prefer}{params}\n[weights]\n{weights}")
}

/// Beside a size, a share of 0 is left out.
fn keys_of(Mistakes { size, random, worst }: Mistakes) -> String {
    let share = |share: f64| (size.is_none() || share > 0.0).then_some(share);
    let keys = [("size", size), ("random", share(random)), ("worst", share(worst))];
    keys.iter().filter_map(|&(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

impl Player {
    /// Writes its file, at a path that has been claimed.
    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        match &self.definition {
            Definition::Table(file) => file.table()?.save(path),
            Definition::Network { network } => AtomicFile::save_with(path, |file| network.0.write(file)),
            _ => AtomicFile::save(path, self.to_toml(path)?.as_bytes()),
        }
    }

    /// The text of a strategy file that plays as this player does, when it is saved as `path`.
    pub fn to_toml(&self, path: &Path) -> Result<String> {
        let description = toml::Value::from(self.description.as_str());
        Ok(format!("version = {LATEST_VERSION}\ndescription = {description}\n{}", self.body(path)?))
    }

    fn body(&self, path: &Path) -> Result<String> {
        Ok(match &self.definition {
            Definition::Weighted { weights } => sections(&weights.clone().into()),
            Definition::Formulas(heuristic) => sections(heuristic),
            Definition::Expectimax { depth, evaluator } => {
                let evaluator =
                    evaluator.as_ref().map_or(Ok("race".into()), |evaluator| evaluator.reference(path))?;
                format!("\n[expectimax]\ndepth = {depth}\nevaluator = {evaluator}\n")
            }
            Definition::Rollouts { games, strategy } => {
                format!("\n[rollouts]\ngames = {games}\nstrategy = {}\n", strategy.reference(path)?)
            }
            Definition::Weakened { mistakes, strategy } => {
                format!("{}\n[mistakes]\n{}", strategy.body(path)?, keys_of(*mistakes))
            }
            _ => format!("base = {}\n", self.reference(path)?),
        })
    }

    /// How the file at `from` names this player: as a built-in, or by a path from its own folder.
    fn reference(&self, from: &Path) -> Result<toml::Value> {
        let (Some(typed), None) = (self.lasting_name(), self.command()) else {
            refuse!("`{}` cannot be written in a strategy file, which holds no commands or code", self.name);
        };
        if let Some(name) = after_built_in(typed).or(Some(typed).filter(|typed| built_in::is_named(typed))) {
            let is_hidden = from.with_file_name(name).exists() || from.ends_with(name);
            return Ok(if is_hidden { format!("{BUILT_IN}{name}").into() } else { name.into() });
        }
        let (Ok(target), Ok(from)) = (absolute(typed), absolute(from)) else { return Ok(typed.into()) };
        if is_same_file(&target, &from) {
            refuse!("the new file is built on {typed}, and must not replace it; choose another name");
        }
        let within = from.parent().and_then(|folder| target.strip_prefix(folder).ok());
        let path = within.map_or(target.clone(), |within| Path::new(".").join(within));
        Ok(portable(&path).into())
    }
}
