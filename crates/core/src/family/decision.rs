//! What a strategy is asked in Pachisi and Sorry!.

use super::choices::Choice;
use super::state::State;
use crate::dice::DecisionSeed;
use crate::draws::Draw;
use crate::game::Rules;

/// A position and a throw or card, with the choices that it gives. An answer is the index of one.
#[derive(Clone, Copy, Debug)]
pub struct Decision<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) state: &'a State,
    pub(crate) draw: Draw,
    pub(crate) choices: &'a [Choice],
    pub(crate) game: u64,
    pub(crate) seed: DecisionSeed,
}

impl<'a> Decision<'a> {
    /// The position before the move.
    pub fn state(&self) -> &'a State {
        self.state
    }

    /// The throw's worth, or the card.
    pub fn throw(&self) -> u8 {
        self.draw.throw
    }

    /// One or more. A pass comes last.
    pub fn choices(&self) -> &'a [Choice] {
        self.choices
    }

    /// A seed for this decision alone, below 2⁵³. Using it does not disturb the cowries or the cards.
    pub fn seed(&self) -> u64 {
        self.seed.value()
    }

    /// The choice that is made when all are tied.
    #[inline]
    pub(crate) fn any(&self) -> usize {
        (self.draw.tie_break % self.choices.len() as u32) as usize
    }

    /// Of the choices with the highest of these `scores`, the one that the tie-break picks.
    pub(crate) fn best_of(&self, scores: &[f64]) -> usize {
        let scores = &scores[..self.choices.len()];
        let top = scores.iter().copied().fold(f64::MIN, f64::max);
        let mut tied = (0..scores.len()).filter(|&index| scores[index] == top);
        tied.nth(self.draw.tie_break as usize % tied.clone().count()).unwrap_or(0)
    }
}
