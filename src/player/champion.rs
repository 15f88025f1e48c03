//! The strongest player: the embedded network for the rules, or the nearest thing to one.
//!
//! Records name an edition and not its contents. A stronger champion must therefore be a new
//! edition, with these networks and these tuned weights kept beside it.

use std::fmt;
use std::sync::Arc;

use ludolab_core::game::Rules;
use ludolab_core::{Result, Stop, refuse};

use super::{Player, built_in};
use crate::strategy::{Network, Policy};

pub const EDITION: u32 = 1;

macro_rules! embedded {
    ($($preset:literal),*) => {
        &[$(($preset, include_bytes!(concat!("../../strategies/networks/", $preset, ".net")))),*]
    };
}

const NETWORKS: &[(&str, &[u8])] =
    embedded!("classic", "home-straight", "madn", "trouble", "indian", "danish");

/// Of the presets with the same board and goal, that with the fewest other differences.
fn nearest(rules: &Rules) -> Option<(Rules, &'static [u8])> {
    let presets = NETWORKS.iter().filter_map(|&(preset, bytes)| Some((Rules::preset(preset).ok()?, bytes)));
    presets
        .filter(|(preset, _)| preset.board() == rules.board() && rules.options().is_plain_race())
        .min_by_key(|(preset, _)| rules.changes_from(preset.options()).len())
}

pub fn policy(edition: u32, rules: &Rules, players: usize) -> Result<Policy> {
    if edition != EDITION {
        refuse!("this program has no edition {edition} of `champion`; upgrade ludolab");
    }
    let network = nearest(rules).map(|(_, bytes)| Network::parse(bytes, "champion")).transpose()?;
    match network.as_ref().and_then(|network| network.model(players)) {
        Some(model) => Ok(Policy::Judging(Arc::new(model.clone()))),
        None => Player::tuned_for(rules)?.policy(rules, players, &Stop::default()),
    }
}

/// What `champion` plays with under rules that it has no network for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fallback {
    /// Those rules.
    pub rules: Rules,
    /// The preset whose network it uses; `None` if it plays as [`Player::tuned_for`] them.
    pub network_of: Option<Rules>,
}

impl fmt::Display for Fallback {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on =
            self.network_of.as_ref().map_or(format!("`{}`", built_in::tuned_for(&self.rules)), |preset| {
                format!("its network for {preset}")
            });
        write!(out, "champion has no network for {}, and falls back on {on}.", self.rules)
    }
}

pub fn fallback(rules: &Rules) -> Option<Fallback> {
    let network_of = nearest(rules).map(|(preset, _)| preset);
    (network_of.as_ref() != Some(rules)).then(|| Fallback { rules: rules.clone(), network_of })
}
