//! The names and meanings of the features of a move.

use crate::error::{Error, Result};
use crate::formats::v1;
use crate::input::{canonical, find_name};

macro_rules! features {
    ($($variant:ident, $name:literal, $meaning:literal;)*) => {
        /// Something that can be counted about a move. `docs/strategies.md` has the fine print.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = $meaning] #[serde(rename = $name)] $variant,)*
        }

        impl Feature {
            /// Every feature. Later releases add only to the end.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that strategy files use.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// What it counts.
            pub const fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning),* }
            }
        }
    };
}

features! {
    Enters, "enters", "1 if the piece leaves the yard";
    EntersWhenAlone, "enters_when_alone", "1 if it leaves the yard while the player has at most one piece on the track";
    Captures, "captures", "opposing pieces sent to their yards";
    CapturedProgress, "captured_progress", "the sum of the captured pieces' positions, each plus 1";
    Progress, "progress", "the piece's position now, plus 1";
    Gain, "gain", "the position after the move, minus the position now";
    ReachesHome, "reaches_home", "1 if it leaves the track for home";
    MovesInHome, "moves_in_home", "1 if it was already at home";
    Finishes, "finishes", "1 if it becomes finished";
    ThreatsBefore, "threats_before", "opposing pieces 1 to 6 squares behind it that could capture it now";
    ThreatsAfter, "threats_after", "opposing pieces 1 to 6 squares behind where it ends that could capture it";
    RiskBefore, "risk_before", "the threats to it now, times its position plus 1";
    RiskAfter, "risk_after", "the threats to it where it ends, times that position plus 1";
    TargetsBefore, "targets_before", "opposing pieces 1 to 6 squares ahead of it that can be captured";
    TargetsAfter, "targets_after", "opposing pieces 1 to 6 squares ahead of where it ends that can be captured";
    Passes, "passes", "opposing pieces that it passes, for a move that ends on the track";
    PassesOnSix, "passes_on_six", "opposing pieces that it passes, on a six only";
    EnemyStartBefore, "enemy_start_before", "1 if it is on the start square of an opponent with a piece in the yard";
    EnemyStartAfter, "enemy_start_after", "1 if it ends on the start square of an opponent with a piece in the yard";
    SafeBefore, "safe_before", "1 if it is on the track and cannot be captured there";
    SafeAfter, "safe_after", "1 if it ends on the track and cannot be captured there";
    ClearsStart, "clears_start", "1 if it leaves position 0 empty while the yard holds a piece";
    FormsPair, "forms_pair", "1 if the player's count on a track square goes from 1 to 2";
    BreaksPair, "breaks_pair", "1 if the player's count on a track square goes from 2 to 1";
    Die, "die", "the throw";
    InYard, "in_yard", "the player's pieces in the yard";
    OnTrack, "on_track", "the player's pieces on the track";
    Finished, "finished", "the player's pieces that are finished";
    Lead, "lead", "the player's total of positions plus 1, minus the highest total of an opponent";
    Rank, "rank", "1, plus the opponents with a higher total";
    VictimRank, "victim_rank", "the best rank of a player whose piece it captures; 0 without a capture";
    GapAfter, "gap_after", "squares from where it ends to the player's nearest other piece on the track";
    Star, "star", "1 if it jumps by a star";
    HitChanceBefore, "hit_chance_before", "the chance, in percent, that it could be captured now in the next round";
    HitChanceAfter, "hit_chance_after", "the chance, in percent, that it could be captured where it ends in the next round";
    Waits, "waits", "Pachisi and Sorry!: 1 for a pass";
    Slides, "slides", "Sorry!: the slides that it takes";
    OwnBumped, "own_bumped", "Sorry!: the player's own pawns that a slide bumps";
    Swaps, "swaps", "Sorry!: 1 if it changes places with an opponent";
    Splits, "splits", "Sorry!: 1 if two pawns share a 7";
}

impl Feature {
    /// The features of the first release. They are the ones used wherever none are named, so that a
    /// new feature changes no observation, no message to a bot, and no search for weights.
    pub const STANDARD: &[Self] = Self::ALL.split_at(v1::FEATURES.len()).0;

    /// Whether it is a fact of the position or the throw, and so the same for every move, unless there is a hand.
    pub fn is_of_position(self) -> bool {
        matches!(self, Self::Die | Self::InYard | Self::OnTrack | Self::Finished | Self::Lead | Self::Rank)
    }

    pub(crate) fn named(typed: &str) -> Option<Self> {
        let name = canonical(typed);
        Self::ALL.iter().copied().find(|feature| feature.name() == name)
    }
}

impl std::str::FromStr for Feature {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names: Vec<_> = Self::ALL.iter().map(|&feature| (feature.name(), feature)).collect();
        Ok(find_name("feature", name, &names)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_features_are_those_of_version_1_in_their_order() {
        assert_eq!(Feature::STANDARD.iter().map(|feature| feature.name()).collect::<Vec<_>>(), v1::FEATURES);
    }
}
