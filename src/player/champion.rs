//! The strongest player: the embedded network for the rules, or the nearest thing to one.
//!
//! Records name an edition and not its contents. A stronger champion must therefore be a new
//! edition, with these networks and these `tuned` weights kept beside it.

use std::sync::Arc;

use super::Player;
use crate::Stop;
use crate::error::{Result, refuse};
use crate::game::Rules;
use crate::strategy::{Brain, Network};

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
    let presets =
        NETWORKS.iter().filter_map(|&(preset, bytes)| Some((Rules::load(preset, &[""; 0]).ok()?, bytes)));
    presets
        .filter(|(preset, _)| preset.board() == rules.board())
        .min_by_key(|(preset, _)| rules.changes_from(preset.options()).len())
}

pub fn brain(edition: u32, rules: &Rules, players: usize) -> Result<Brain> {
    if edition != EDITION {
        refuse!("this program has no edition {edition} of `champion`; upgrade ludolab");
    }
    let network = nearest(rules).map(|(_, bytes)| Network::parse(bytes, "champion")).transpose()?;
    match network.as_ref().and_then(|network| network.model(players)) {
        Some(model) => Ok(Brain::Judging(Arc::new(model.clone()))),
        None => Player::load("tuned")?.brain(rules, players, &Stop::default()),
    }
}

pub fn notice(rules: &Rules) -> Option<String> {
    let fallback = match nearest(rules) {
        Some((preset, _)) if preset == *rules => return None,
        Some((preset, _)) => format!("its network for {preset}"),
        None => "`tuned`".to_owned(),
    };
    Some(format!(
        "champion has no network for {rules}, and falls back on {fallback}. To train one: ludo train {} --out mine.net",
        rules.as_flags()
    ))
}
