//! What each move of a decision gives away, and how a decision is shown.

use ludolab_core::game::{Decision, HELD, MAX_MOVES, Move, Rules};

use crate::strategy::Evaluator;

/// A smaller loss is within a table's own error.
pub const LEAST_MISTAKE: f64 = 1e-5;

/// A judge's opinion of the moves of one decision.
pub struct Marks {
    /// By action.
    chances: [f64; MAX_MOVES],
    pub best: Move,
}

impl Marks {
    pub fn new(judge: &dyn Evaluator, decision: &Decision<'_>) -> Self {
        let mut chances = [0.0; _];
        let best = decision.best_by(|legal| {
            let chance = decision.chance(judge, legal);
            chances[usize::from(legal.action)] = chance;
            chance
        });
        Self { chances, best }
    }

    /// The chance of winning that a legal move gives away.
    pub fn loss(&self, legal: Move) -> f64 {
        self.chances[usize::from(self.best.action)] - self.chances[usize::from(legal.action)]
    }

    /// That of the worst move of its `decision`.
    pub fn worst_loss(&self, decision: &Decision<'_>) -> f64 {
        decision.moves().iter().map(|&legal| self.loss(legal)).fold(0.0, f64::max)
    }
}

/// A position in notation and its throw, as `advise` takes them.
pub fn moment(rules: &Rules, position: &str, die: u8) -> String {
    match die {
        HELD if rules.has_hand() => format!("`{position}`"),
        _ if rules.has_cards() => format!("`{position}`, card {}", rules.throw_name(die)),
        _ => format!("`{position}`, throw {}", rules.throw_name(die)),
    }
}
