//! One step of a game, as those who watch it are shown.

use crate::dice::faces_of;
use crate::game::{Chance, Decision, Effects, Move, Position, Rules};

/// One throw or card of a game with its move, or a later move of a hand.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The position before the throw.
    pub before: &'a Position,
    /// The throw or card, as [`Decision::die`] has it.
    pub die: u8,
    /// The legal moves.
    pub legal: &'a [Move],
    /// The move made, if any was legal.
    pub chosen: Option<Move>,
    /// What it did.
    pub effects: Effects,
    /// The position after it.
    pub after: &'a Position,
    pub(super) is_rising: bool,
}

impl<'a> Step<'a> {
    /// Whether something was thrown or drawn, which is so unless a hand was left to play.
    #[inline]
    pub fn is_cast(&self) -> bool {
        self.before.hand().is_empty()
    }

    /// What was cast, die by die as they fell.
    pub fn faces(&self, rules: &Rules) -> Vec<u8> {
        let [high, low] = faces_of(self.die);
        match rules.chance() {
            _ if !self.is_cast() => Vec::new(),
            Chance::TwoDice if self.is_rising => vec![low, high],
            Chance::TwoDice => vec![high, low],
            _ => vec![self.die],
        }
    }

    /// The index of the piece that moved, or moved first.
    pub fn piece(&self) -> Option<u8> {
        self.chosen.filter(|chosen| !chosen.is_pass()).map(|chosen| chosen.piece)
    }

    /// If there were two or more legal moves, the decision and the move that was made.
    pub fn choice(&self, rules: &'a Rules) -> Option<(Decision<'a>, Move)> {
        let chosen = self.chosen.filter(|_| self.legal.len() > 1)?;
        Some((Decision::among(rules, self.before, self.die, self.legal)?, chosen))
    }
}
