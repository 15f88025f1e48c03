//! How a network is made.

use serde::{Deserialize, Serialize};

use crate::game::Rules;
use crate::{Result, refuse};

/// What a network is for, and all that is needed to train it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The rules that it plays.
    pub rules: Rules,
    /// The sizes of table that it plays at, each with parameters of its own.
    pub players: Vec<usize>,
    /// Games of self-play at each size.
    pub games: u64,
    /// Fixes the starting parameters and the dice.
    pub seed: u64,
}

impl Recipe {
    /// For tables of each of `players`, in any order; if there are none, of every size that the rules allow.
    pub fn new(rules: Rules, players: &[usize], games: u64, seed: u64) -> Self {
        let mut players = if players.is_empty() { rules.table_sizes().collect() } else { players.to_vec() };
        players.sort_unstable();
        players.dedup();
        Self { rules, players, games, seed }
    }

    #[doc(hidden)]
    pub fn check(&self, design: Design) -> Result<()> {
        if !design.suits(&self.rules) {
            refuse!(
                "a network of edition {} cannot learn {}; ask for edition 3",
                design.edition(),
                self.rules
            );
        }
        let (sizes, allowed) = (&self.players, self.rules.table_sizes());
        let is_for_teams = self.rules.options().teams && !design.is_general();
        if is_for_teams && !allowed.clone().eq(sizes.iter().copied()) {
            refuse!("with teams a network is for tables of 4 alone, not {sizes:?}");
        }
        let most = *allowed.end();
        if sizes.is_empty()
            || !sizes.is_sorted_by(|a, b| a < b)
            || sizes.iter().any(|size| !(2..=most).contains(size))
        {
            refuse!("a network is for tables of 2 to {most}, each given once and in order, not {sizes:?}");
        }
        if !sizes.iter().any(|size| allowed.contains(size)) {
            refuse!("it is measured under {}, so its tables must include one of {most}", self.rules);
        }
        Ok(())
    }
}

/// The kinds of network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Design {
    /// As in `champion-1`: it learns its recipe's rules from nothing.
    FirstEdition,
    /// It begins as the champion's general network, and goes on to learn its recipe's rules alone.
    Specialist,
    /// It learns from nothing under random mixes of rules, and plays any. Its recipe's are only measured under.
    General,
    /// A specialist of the third edition, which begins as the champion's general network for its game.
    ThirdSpecialist,
    /// A general network of the third edition. It plays any rules of its recipe's game.
    ThirdGeneral,
}

impl Design {
    /// The design for an edition of the champion, and for one rule set or for any.
    pub fn of(edition: u32, is_for_any_rules: bool) -> Result<Self> {
        match (edition, is_for_any_rules) {
            (1, false) => Ok(Self::FirstEdition),
            (1, true) => refuse!("a network of edition 1 plays one rule set; ask for edition 2 or 3"),
            (2, false) => Ok(Self::Specialist),
            (2, true) => Ok(Self::General),
            (3, false) => Ok(Self::ThirdSpecialist),
            (3, true) => Ok(Self::ThirdGeneral),
            _ => refuse!("the edition must be 1, 2 or 3, not {edition}"),
        }
    }

    /// The edition of the champion whose kind of network it is.
    pub fn edition(self) -> u32 {
        match self {
            Self::FirstEdition => 1,
            Self::Specialist | Self::General => 2,
            Self::ThirdSpecialist | Self::ThirdGeneral => 3,
        }
    }

    /// Whether it learns under random mixes of rules.
    pub fn is_general(self) -> bool {
        matches!(self, Self::General | Self::ThirdGeneral)
    }

    /// Whether it has inputs for a game. Before the third edition those describe only Ludo with one die, on its usual board.
    pub fn suits(self, rules: &Rules) -> bool {
        self.edition() >= 3 || rules.require_ludo("").is_ok()
    }

    /// What a file that names none has.
    #[doc(hidden)]
    pub fn unnamed() -> Self {
        Self::FirstEdition
    }

    #[doc(hidden)]
    pub fn is_first_edition(&self) -> bool {
        *self == Self::FirstEdition
    }
}
