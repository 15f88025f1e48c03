//! Looking ahead: expectimax over an evaluator, and rollouts.

use std::sync::Arc;

use super::evaluator::{Chances, Evaluator, chances_by_throw, expected};
use crate::choice::Decision;
use crate::dice::derive_seed;
use crate::game::{Move, Position, Rules, Square, YARD};
use crate::play::{Playthrough, Reply};
use crate::{Result, Stop};

/// A rollout that lasts this long, with the move that it tries, is won by nobody.
pub(super) const ROLLOUT_THROWS: u32 = 100_000;

/// Judges by progress or points alone, so it needs no training and suits any rules.
pub struct Race(pub Rules);

impl Evaluator for Race {
    fn chances(&self, position: &Position) -> Chances {
        let board = self.0.board();
        // Entering takes time, and a piece at home cannot be lost.
        let worth = |square: Square| match square {
            YARD => 0,
            _ => i32::from(square) + if board.on_track(square) { 12 } else { 24 },
        };
        let mut strengths = Chances::default();
        for side in (0..self.0.sides(position.players())).filter(|&side| !self.0.has_finished(position, side))
        {
            let progress: i32 = match self.0.options().turns {
                0 => self.0.pieces_of_side(position, side).map(worth).sum(),
                _ => self.0.points(position, side).into(),
            };
            strengths[side] = libm::exp(1.5 * (f64::from(progress) / f64::from(board.track)));
        }
        let total: f64 = strengths.iter().sum();
        std::array::from_fn(|seat| strengths[self.0.side_of(seat)] / total)
    }
}

/// Looks one throw further than `inner`, with the thrower taking the move best for them.
pub struct OneThrowDeeper {
    /// The rules that `inner` judges.
    pub rules: Rules,
    /// Judges the positions after the throw.
    pub inner: Arc<dyn Evaluator>,
    /// Once a stop is requested it gives up, and its chances mean nothing.
    pub stop: Stop,
}

impl Evaluator for OneThrowDeeper {
    fn chances(&self, position: &Position) -> Chances {
        if self.stop.check().is_err() {
            return Chances::default();
        }
        expected(&chances_by_throw(&*self.inner, &self.rules, position))
    }
}

/// The share of `games` that the mover wins after a move, with `choose` in every seat. All moves get
/// the same dice.
pub fn rollout_chance(
    decision: &Decision<'_>,
    chosen: Move,
    games: u32,
    stop: &Stop,
    choose: impl Fn(&Playthrough) -> Result<Option<Move>>,
) -> Result<f64> {
    let rules = decision.rules;
    let mut after = decision.position;
    let mover = after.mover();
    if let Some(winner) = rules.play(&mut after, decision.die, Some(chosen)).finisher(mover) {
        return Ok((rules.side_of(winner) == rules.side_of(mover)).into());
    }
    let mut wins = 0;
    for number in 0..games {
        stop.check()?;
        let dice_seed = derive_seed(decision.seed(), number.into());
        let mut game =
            Playthrough::casual(rules, after, dice_seed, ROLLOUT_THROWS - 1).numbered(decision.game);
        game.play_on(rules, |game| choose(game).map(Reply::Play), |_| ())?;
        wins += u32::from(game.outcome().has_won(mover));
    }
    Ok(f64::from(wins) / f64::from(games))
}
