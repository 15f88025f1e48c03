//! The strongest player: the embedded network for the rules, or the nearest thing to one.
//!
//! Records name an edition and not its contents. A stronger champion must therefore be a new
//! edition, with these networks and these `tuned` weights kept beside it.

use std::sync::Arc;

use ludolab_core::game::Rules;
use ludolab_core::{Result, Stop, refuse};

use super::Player;
use crate::strategy::{Network, Policy};
use crate::wording::Mention;

pub const EDITION: u32 = 1;

macro_rules! embedded {
    ($($preset:literal),*) => {
        &[$(($preset, include_bytes!(concat!("../../strategies/networks/", $preset, ".net")))),*]
    };
}

const NETWORKS: &[(&str, &[u8])] =
    embedded!("classic", "home-straight", "madn", "trouble", "indian", "danish");

/// Of the presets on the same board, that with the fewest other differences.
fn nearest(rules: &Rules) -> Option<(Rules, &'static [u8])> {
    let presets = NETWORKS.iter().filter_map(|&(preset, bytes)| Some((Rules::preset(preset).ok()?, bytes)));
    presets
        .filter(|(preset, _)| preset.board() == rules.board())
        .min_by_key(|(preset, _)| rules.changes_from(preset.options()).len())
}

pub fn policy(edition: u32, rules: &Rules, players: usize) -> Result<Policy> {
    if edition != EDITION {
        refuse!("this program has no edition {edition} of `champion`; upgrade ludolab");
    }
    let network = nearest(rules).map(|(_, bytes)| Network::parse(bytes, "champion")).transpose()?;
    match network.as_ref().and_then(|network| network.model(players)) {
        Some(model) => Ok(Policy::Judging(Arc::new(model.clone()))),
        None => Player::load("tuned")?.policy(rules, players, &Stop::default()),
    }
}

pub fn notice(rules: &Rules) -> Option<String> {
    let fallback = match nearest(rules) {
        Some((preset, _)) if preset == *rules => return None,
        Some((preset, _)) => format!("its network for {preset}"),
        None => "`tuned`".to_owned(),
    };
    Some(format!(
        "champion has no network for {rules}, and falls back on {fallback}. To train one: {}",
        Mention::Training(rules)
    ))
}
