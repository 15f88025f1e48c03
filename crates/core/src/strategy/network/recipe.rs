//! How a network is made.

use serde::{Deserialize, Serialize};

use crate::game::Rules;
use crate::strategy::network::common::SEATS;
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
    pub fn check(&self) -> Result<()> {
        self.rules.require_ludo("networks are trained")?;
        let sizes = &self.players;
        if sizes.is_empty()
            || !sizes.is_sorted_by(|a, b| a < b)
            || sizes.iter().any(|size| !(2..=SEATS).contains(size))
        {
            refuse!("a network is for tables of 2, 3 or 4, each given once and in order, not {sizes:?}");
        }
        if self.rules.options().teams && *sizes != [SEATS] {
            refuse!("with teams a network is for tables of 4 alone, not {sizes:?}");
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
}

impl Design {
    /// The design for an edition of the champion, and for one rule set or for any.
    pub fn of(edition: u32, is_for_any_rules: bool) -> Result<Self> {
        match (edition, is_for_any_rules) {
            (1, false) => Ok(Self::FirstEdition),
            (1, true) => refuse!("a network of edition 1 plays one rule set; ask for edition 2"),
            (2, false) => Ok(Self::Specialist),
            (2, true) => Ok(Self::General),
            _ => refuse!("the edition must be 1 or 2, not {edition}"),
        }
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
