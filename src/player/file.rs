//! From a strategy file to a player.

use ludolab_core::Result;
use ludolab_core::strategy::file::{Basis, Reference, StrategyFile};

use super::{Definition, Player};

/// Finds a strategy that the file names.
pub type Finder<'a> = &'a dyn Fn(&str) -> Result<Player>;

fn player_of(basis: &Basis, place: &str, name: &str, find: Finder<'_>) -> Result<Player> {
    let inner =
        |named: &Option<Reference>| named.as_ref().map(|named| named.find(find).map(Box::new)).transpose();
    let player = match basis {
        Basis::Base(named) => named.find(find)?,
        Basis::Expectimax { depth, evaluator } => {
            Player::new(name, Definition::Expectimax { depth: *depth, evaluator: inner(evaluator)? })
        }
        Basis::Rollouts { games, strategy } => {
            let strategy = inner(strategy)?.map_or_else(|| find("random").map(Box::new), Ok)?;
            Player::new(name, Definition::Rollouts { games: *games, strategy })
        }
    };
    player.definition.check().map_err(|error| error.at(place)).map(|()| player)
}

/// Reads the text of a strategy file. `source` names it in errors.
pub fn parse(text: &str, default_name: &str, source: &str, find: Finder<'_>) -> Result<Player> {
    let file = StrategyFile::parse(text, source)?;
    let base = file.basis.as_ref().map(|(basis, place)| player_of(basis, place, default_name, find));
    let mut player = match base.transpose()? {
        Some(base) if !file.has_heuristic() => base,
        base => Player::from_heuristic("", file.heuristic_over(base.as_ref().and_then(Player::heuristic))?)?
            .made_from(base.iter().flat_map(Player::sources)),
    };
    if let Some((mistakes, place)) = &file.mistakes {
        player = player.weakened(*mistakes).map_err(|error| error.at(place))?;
    }
    Ok(player.named(file.name.as_deref().unwrap_or(default_name), &file.description))
}
