//! From a strategy file to a player.

use ludolab_core::Result;
use ludolab_core::strategy::Heuristic;
use ludolab_core::strategy::file::{Layer, Loaded, StrategyFile};

use super::{Definition, Player};

impl Loaded for Player {
    fn of(layer: Layer<Self>, name: &str) -> Result<Self> {
        let definition = match layer {
            Layer::Heuristic(heuristic, base) => {
                return Ok(
                    Self::from_heuristic("", *heuristic)?.made_from(base.iter().flat_map(Self::sources))
                );
            }
            Layer::Weakened(mistakes, strategy) => return strategy.weakened(mistakes),
            Layer::Expectimax { depth, evaluator } => {
                Definition::Expectimax { depth, evaluator: evaluator.map(Box::new) }
            }
            Layer::Rollouts { games, strategy } => {
                Definition::Rollouts { games, strategy: Box::new(strategy) }
            }
        };
        definition.check().map(|()| Self::new(name, definition))
    }

    fn heuristic(&self) -> Option<Heuristic> {
        Self::heuristic(self)
    }
}

/// Reads the text of a strategy file. `source` names it in errors, and `find` gives a strategy that it names.
pub fn parse(
    text: &str,
    default_name: &str,
    source: &str,
    find: &dyn Fn(&str) -> Result<Player>,
) -> Result<Player> {
    let file = StrategyFile::parse(text, source)?;
    Ok(file.load(default_name, find)?.named(file.name.as_deref().unwrap_or(default_name), &file.description))
}
