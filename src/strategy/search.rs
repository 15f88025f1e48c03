//! Looking ahead: expectimax over an evaluator, and rollouts.

use std::sync::Arc;

use super::evaluator::{Chances, Evaluator, chances_by_throw, expected};
use super::{Brain, Decision};
use crate::dice::{Dice, derive_seed};
use crate::game::{Move, Position, Rules, YARD};
use crate::{Result, Stop};

/// A rollout that lasts this long is won by nobody.
const ROLLOUT_THROWS: u32 = 100_000;

/// Judges by progress alone, so it needs no training and suits any rules.
pub struct Race(pub Rules);

impl Evaluator for Race {
    fn chances(&self, position: &Position) -> Chances {
        let board = self.0.board();
        let worth = |&square: &i8| match square {
            YARD => 0.0,
            // Entering takes time, and a piece at home cannot be lost.
            _ => f64::from(square) + 12.0 + if board.on_track(square) { 0.0 } else { 12.0 },
        };
        let strengths: Chances = std::array::from_fn(|seat| {
            let is_racing = seat < position.players() && !self.0.has_finished(position, seat);
            let lead = || position.pieces(seat).iter().map(worth).sum::<f64>() / f64::from(board.track);
            if is_racing { libm::exp(1.5 * lead()) } else { 0.0 }
        });
        strengths.map(|strength| strength / strengths.iter().sum::<f64>())
    }
}

/// Looks one throw further than `inner`, with the thrower taking the move best for them.
pub struct OneThrowDeeper {
    pub rules: Rules,
    pub inner: Arc<dyn Evaluator>,
}

impl Evaluator for OneThrowDeeper {
    fn chances(&self, position: &Position) -> Chances {
        expected(&chances_by_throw(&*self.inner, &self.rules, position))
    }
}

/// Plays each move out many times, with one strategy in every seat.
pub struct Rollouts {
    pub games: u32,
    pub brain: Brain,
}

impl Rollouts {
    /// The share of games that the mover wins after a move. All moves get the same dice.
    pub fn chance(&self, decision: &Decision<'_>, chosen: Move, stop: &Stop) -> Result<f64> {
        let mut wins = 0;
        for game in 0..self.games {
            stop.check()?;
            let winner = self.play_out(decision, chosen, derive_seed(decision.seed(), game.into()), stop)?;
            wins += u32::from(winner == Some(decision.position.mover()));
        }
        Ok(f64::from(wins) / f64::from(self.games))
    }

    fn play_out(
        &self,
        from: &Decision<'_>,
        first: Move,
        game_seed: u64,
        stop: &Stop,
    ) -> Result<Option<usize>> {
        let (mut decision, mut chosen) = (Decision { game_seed, ..*from }, Some(first));
        let mut dice = Dice::new(game_seed, decision.position.players());
        for throw in 0..ROLLOUT_THROWS {
            let mover = decision.position.mover();
            if from.rules.play(&mut decision.position, decision.die, chosen).mover_finished {
                return Ok(Some(mover));
            }
            let cast = dice.throw(decision.position.mover());
            let moves = from.rules.legal_moves(&decision.position, cast.die);
            decision = Decision { die: cast.die, tie_break: cast.tie_break, moves, throw, ..decision };
            chosen = self.brain.answer(&decision, stop)?;
        }
        Ok(None)
    }
}
