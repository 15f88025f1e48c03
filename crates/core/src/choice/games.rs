//! Which features each game has.

use super::Feature;
use super::Feature::*;
use crate::game::{Relative, Rules};
use crate::{Result, refuse};

const OF_LUDO: &[Feature] = Feature::ALL.split_at(Waits as usize).0;

/// The features that both relatives share with Ludo, and then these.
macro_rules! shared_and {
    ($($own:ident),*) => {
        &[
            Enters, EntersWhenAlone, Captures, CapturedProgress, Progress, Gain, ReachesHome, MovesInHome, Finishes,
            ThreatsBefore, ThreatsAfter, RiskBefore, RiskAfter, TargetsBefore, TargetsAfter,
            Die, InYard, OnTrack, Finished, Lead, Rank, $($own),*
        ]
    };
}

// Bots and trained agents depend on these lists, so a feature that is added later must be kept out of the defaults.
const OF_PACHISI: &[Feature] = shared_and!(SafeBefore, SafeAfter, Waits);
const OF_SORRY: &[Feature] = shared_and!(
    EnemyStartBefore,
    EnemyStartAfter,
    ClearsStart,
    VictimRank,
    Waits,
    Slides,
    OwnBumped,
    Swaps,
    Splits
);

impl Rules {
    /// The features that have a meaning in its game.
    pub fn features(&self) -> &'static [Feature] {
        match self.relative() {
            None => OF_LUDO,
            Some(Relative::Pachisi(_)) => OF_PACHISI,
            Some(Relative::Sorry) => OF_SORRY,
        }
    }

    /// Those that are used wherever none are named.
    pub fn standard_features(&self) -> &'static [Feature] {
        if self.relative().is_some() { self.features() } else { Feature::STANDARD }
    }

    /// Refuses the first of the `wanted` features that its game does not have.
    pub fn check_features(&self, wanted: impl IntoIterator<Item = Feature>) -> Result<()> {
        let Some(stranger) = wanted.into_iter().find(|feature| !self.features().contains(feature)) else {
            return Ok(());
        };
        let names: Vec<_> = self.features().iter().map(|feature| feature.name()).collect();
        let game = self.relative().map_or("Ludo", Relative::name);
        refuse!("{game} has no feature `{}`; use only these: {}", stranger.name(), names.join(", "))
    }
}
