//! The networks that the third edition of the champion adds: a general one for each game.

use std::sync::OnceLock;

use ludolab_core::Result;
use ludolab_core::game::Rules;
use ludolab_core::input::same_name;
use ludolab_core::strategy::Network;

use super::embedded::Embedded;

macro_rules! networks {
    ($($game:literal),*) => {
        [$(($game, Embedded(include_bytes!(concat!("../../strategies/networks/edition-3/", $game, ".net")), OnceLock::new()))),*]
    };
}

static NETWORKS: [(&str, Embedded); 5] = networks!("ludo", "parchis", "parcheesi", "pachisi", "sorry");

/// `None` for a game that is not one of the program's own.
pub fn general_network(rules: &Rules) -> Result<Option<&'static Network>> {
    let found = NETWORKS.iter().find(|(game, _)| same_name(game, rules.kind().name));
    found.map(|(_, embedded)| embedded.network()).transpose()
}
