//! The networks that the third edition of the champion adds. They are files beside the module, since they do not fit in it.

use std::cell::RefCell;

use ludolab_core::game::Rules;
use ludolab_core::strategy::{Design, Model, Network};
use ludolab_core::{Result, refuse};

thread_local! {
    /// At most one for each game.
    static LOADED: RefCell<Vec<Network>> = const { RefCell::new(Vec::new()) };
}

/// It grows whenever a strategy that was made ready may have come to play otherwise.
pub fn count() -> usize {
    LOADED.with_borrow(Vec::len)
}

/// The name of the file that the champion needs under `rules`, unless it has that or needs none.
pub fn missing(rules: &Rules) -> Option<String> {
    let is_loaded = LOADED.with_borrow(|loaded| loaded.iter().any(|network| network.knows(rules)));
    (!is_loaded && !Design::General.suits(rules))
        .then(|| format!("{}.net", rules.kind().name.to_ascii_lowercase()))
}

/// Takes the bytes of the file that is [`missing`].
pub fn add(rules: &Rules, bytes: &[u8]) -> Result<()> {
    let Some(name) = missing(rules) else { return Ok(()) };
    let network = Network::parse(bytes, "the file")?;
    if network.design != Design::ThirdGeneral || !network.knows(rules) {
        refuse!("the file is not the champion's network for {rules}; give this package's networks/{name}");
    }
    LOADED.with_borrow_mut(|loaded| loaded.push(network));
    Ok(())
}

pub fn model(rules: &Rules, players: usize) -> Option<Model> {
    LOADED.with_borrow(|loaded| loaded.iter().find_map(|network| network.model(rules, players)))
}
