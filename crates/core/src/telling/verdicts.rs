//! What a review may say.
//!
//! Each throw changes the players' chances in three parts, which add up exactly:
//!
//! 1. The judge's error: from what it said before the throw, to the mean of what it says after each throw that could
//!    come, by its odds.
//! 2. The dice: from that mean, to the chances after the best move for the throw that came.
//! 3. The decision: from those, to the chances after the move that was made.
//!
//! A hand is judged as if the rest of it were played at its best, so each of its later moves has only the third part.

use crate::game::{HELD, Move, Position, Rules};
use crate::strategy::{Chances, Evaluator, ThrowValue, chances_after};

/// A mistake that cost less would be shown as 0.0 points.
pub const LEAST_COST_SHOWN: f64 = 0.0005;

/// What some steps did to one seat's chance of winning.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Swings {
    /// What everyone's throws added.
    pub dice_luck: f64,
    /// What its own moves lost, beside the judge's.
    pub given_away: f64,
    /// What the other seats' mistakes added.
    pub from_others: f64,
    /// How far the judge changed its mind, a throw on.
    pub judge_error: f64,
}

/// A step that was played, as a judge sees it.
pub struct JudgedStep<'a> {
    judge: &'a dyn Evaluator,
    rules: &'a Rules,
    before: &'a Position,
    die: u8,
    chosen: Option<Move>,
    /// Its throw, beside those that could have come.
    pub throw: ThrowValue,
    /// The chances after the move that was made.
    pub after: Chances,
}

impl<'a> JudgedStep<'a> {
    /// `throw` is the judge's value of `die` in the position `before` the step.
    pub fn new(
        judge: &'a dyn Evaluator,
        rules: &'a Rules,
        (before, die, chosen): (&'a Position, u8, Option<Move>),
        throw: ThrowValue,
    ) -> Self {
        let after = if chosen == throw.best {
            throw.at_best
        } else {
            chances_after(judge, rules, before, die, chosen)
        };
        Self { judge, rules, before, die, chosen, throw, after }
    }

    /// Adds it to each seat's `swings`, given the chances that the judge `said` before it.
    pub fn add_to(&self, swings: &mut [Swings], said: Chances) {
        let ThrowValue { before: mean, at_best, .. } = self.throw;
        for (seat, swings) in swings.iter_mut().enumerate() {
            swings.judge_error += mean[seat] - said[seat];
            swings.dice_luck += at_best[seat] - mean[seat];
            match seat == self.before.mover() {
                true => swings.given_away += self.cost(),
                false => swings.from_others += self.after[seat] - at_best[seat],
            }
        }
    }

    /// The chance of winning that the mover gave away.
    pub fn cost(&self) -> f64 {
        let mover = self.before.mover();
        self.throw.at_best[mover] - self.after[mover]
    }

    /// Whether the best move beats the one made by more than the judge's error about the two.
    pub fn is_mistake(&self) -> bool {
        self.cost()
            > self.error_about(self.throw.best, self.throw.at_best)
                + self.error_about(self.chosen, self.after)
    }

    /// How far the judge changes its mind about the mover's chance, which it `said` of a move, once it looks at the next throw.
    fn error_about(&self, mut legal: Option<Move>, said: Chances) -> f64 {
        let (mut position, mut die, mover) = (*self.before, self.die, self.before.mover());
        while self.rules.play(&mut position, die, legal).finisher(mover).is_none() {
            if position.hand().is_empty() {
                return (self.judge.chances_a_throw_on(self.rules, &position)[mover] - said[mover]).abs();
            }
            (die, legal) = (HELD, ThrowValue::new(self.judge, self.rules, &position, HELD).best);
        }
        0.0
    }
}

/// Says which of `luck` and `play` did more towards an `outcome`, such as `decided it`, given the judge's `error`.
pub fn luck_or_play([luck, play, error]: [f64; 3], outcome: &str) -> String {
    match luck - play {
        lead if lead > error.abs() => format!("Luck {outcome}, more than play did"),
        lead if -lead > error.abs() => format!("Play {outcome}, more than luck did"),
        _ => format!("The judge cannot tell whether luck or play {outcome}"),
    }
}
