//! How far a game has got.

use super::outcome::Outcome;
use super::setup::Finish;
use super::step::Step;
use crate::game::{Position, Rules};

/// The outcome so far, and what would end the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    pub so_far: Outcome,
    finish: Finish,
    throw_limit: u32,
    finishers: u8,
    finishers_needed: u8,
}

impl Progress {
    #[inline]
    pub fn new(opening: Outcome, finish: Finish, finishers_needed: usize, throw_limit: u32) -> Self {
        Self { so_far: opening, finish, throw_limit, finishers: 0, finishers_needed: finishers_needed as u8 }
    }

    /// Of a game outside any run, which goes on until the next player finishes.
    #[inline]
    pub fn casual(seats: usize, first: usize, throw_limit: u32) -> Self {
        Self::new(Outcome::casual(seats, first), Finish::Winner, 1, throw_limit)
    }

    /// Counts a step.
    #[inline(always)]
    pub fn count(&mut self, rules: &Rules, step: &Step<'_>) {
        let (seat, effects) = (step.before.mover(), &step.effects);
        self.so_far.throws += u32::from(step.is_cast());
        if effects.captures() > 0 {
            self.so_far.captures_made[seat] += u32::from(effects.captures());
            for (suffered, captured) in self.so_far.captures_suffered.iter_mut().zip(effects.captured) {
                *suffered += u32::from(captured);
            }
        }
        if let Some(finisher) = effects.finisher(seat) {
            self.finishers += 1;
            self.so_far.places[finisher] = self.finishers;
            if self.finish == Finish::Places && rules.options().turns > 0 {
                self.so_far.places = rules.places_by_points(step.after, finisher);
            }
        }
    }

    #[inline]
    fn is_decided(&self) -> bool {
        self.finishers == self.finishers_needed
    }

    /// The hand of the last throw that is allowed is still played.
    #[inline]
    pub fn is_over(&self, position: &Position) -> bool {
        self.is_decided() || (self.so_far.throws >= self.throw_limit && position.hand().is_empty())
    }

    /// Nobody has a place until the game is decided.
    #[inline]
    pub fn outcome(&self, has_teams: bool) -> Outcome {
        let mut outcome = self.so_far;
        if !self.is_decided() {
            outcome.places.fill(0);
        } else if self.finish == Finish::Places {
            outcome.place_the_last();
        } else if has_teams {
            outcome.credit_partners();
        }
        outcome
    }
}
