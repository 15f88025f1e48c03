//! The throws or cards of any game of the family, as people write them.

use super::{Relative, Rules, SORRY_CARD};
use crate::input::excerpt;
use crate::{Result, refuse};

impl Rules {
    /// What a throw can be worth, or which cards there are.
    pub fn throws(&self) -> &'static [u8] {
        self.relative.map_or(&[1, 2, 3, 4, 5, 6], Relative::throws)
    }

    /// Whether cards are drawn in place of throws.
    pub fn has_cards(&self) -> bool {
        self.relative == Some(Relative::Sorry)
    }

    /// A throw or a card as it is written: a number, or `sorry`.
    pub fn throw_name(&self, throw: u8) -> String {
        if self.has_cards() && throw == SORRY_CARD { "sorry".into() } else { throw.to_string() }
    }

    /// Reads a [`throw_name`](Self::throw_name).
    pub fn parse_throw(&self, typed: &str) -> Result<u8> {
        let name = typed.trim().trim_end_matches('!').to_lowercase();
        let is_meant = |&throw: &u8| name.parse() == Ok(throw) || name == self.throw_name(throw);
        self.throws().iter().copied().find(is_meant).map_or_else(|| self.no_such_throw(&excerpt(typed)), Ok)
    }

    pub(crate) fn no_such_throw<T>(&self, typed: &str) -> Result<T> {
        let names: Vec<_> = self.throws().iter().map(|&throw| self.throw_name(throw)).collect();
        match self.relative {
            None => refuse!("a throw is from 1 to 6, not {typed}"),
            Some(Relative::Pachisi(_)) => {
                refuse!("a throw is worth one of {}, not {typed}", names.join(", "))
            }
            Some(Relative::Sorry) => refuse!("a card is one of {}, not {typed}", names.join(", ")),
        }
    }
}
