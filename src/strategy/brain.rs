//! Any strategy, ready to play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BatchStrategy, Decision, Evaluator, Rollouts, Strategy, Weights, any_move};
use crate::game::{MAX_PIECES, Move};
use crate::{Result, Stop};

/// How often a weakened strategy goes wrong on purpose, as shares of its choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mistakes {
    /// It plays any legal move.
    pub random: f64,
    /// It plays the move that it thinks worst.
    pub worst: f64,
}

#[derive(Clone)]
pub enum Brain {
    Weighted(Weights),
    Judging(Arc<dyn Evaluator>),
    Rollouts(Arc<Rollouts>),
    Weakened(Arc<Brain>, Mistakes),
    Single(Arc<dyn Strategy>),
    Batch(Arc<dyn BatchStrategy>),
}

/// A score for each piece that can move.
pub type Scores = [f64; MAX_PIECES];

impl Brain {
    pub fn weights(&self) -> Option<&Weights> {
        match self {
            Self::Weighted(weights) => Some(weights),
            _ => None,
        }
    }

    /// What it thinks of each legal move. A brain that only picks one scores it 1, and the rest 0.
    pub fn scores(&self, decision: &Decision<'_>, stop: &Stop) -> Result<Scores> {
        let mut scores = Scores::default();
        for &candidate in decision.moves() {
            scores[usize::from(candidate.piece)] = match self {
                Self::Weighted(weights) => weights.score(decision, candidate) as f64,
                Self::Judging(judge) => decision.chance(&**judge, candidate),
                Self::Rollouts(rollouts) => rollouts.chance(decision, candidate, stop)?,
                Self::Weakened(..) | Self::Single(_) | Self::Batch(_) => {
                    scores[usize::from(self.choose(decision, stop)?.piece)] = 1.0;
                    break;
                }
            };
        }
        Ok(scores)
    }

    /// The move to make, if any is legal. The strategy is asked only when there is a choice.
    #[inline]
    pub fn answer(&self, decision: &Decision<'_>, stop: &Stop) -> Result<Option<Move>> {
        match (decision.moves(), self) {
            ([], _) => Ok(None),
            ([only], _) => Ok(Some(*only)),
            (_, Self::Weighted(weights)) => Ok(Some(weights.choose(decision))),
            _ => self.choose(decision, stop).map(Some),
        }
    }

    fn by_score(&self, decision: &Decision<'_>, stop: &Stop, sign: f64) -> Result<Move> {
        let scores = self.scores(decision, stop)?;
        Ok(decision.best_by(|candidate| sign * scores[usize::from(candidate.piece)]))
    }

    fn choose(&self, decision: &Decision<'_>, stop: &Stop) -> Result<Move> {
        match self {
            Self::Weighted(_) | Self::Judging(_) | Self::Rollouts(_) => self.by_score(decision, stop, 1.0),
            Self::Weakened(brain, mistakes) => match decision.seed() as f64 / (1u64 << 53) as f64 {
                draw if draw < mistakes.worst => brain.by_score(decision, stop, -1.0),
                draw if draw < mistakes.worst + mistakes.random => {
                    Ok(any_move(decision.moves(), decision.tie_break))
                }
                _ => brain.choose(decision, stop),
            },
            Self::Single(strategy) => decision.check(Some(strategy.choose(decision))),
            Self::Batch(strategy) => {
                decision.check(strategy.choose_all(&[*decision], stop)?.first().copied())
            }
        }
    }
}
