//! Any strategy, ready to play.

use std::sync::Arc;

use super::custom::{Batched, Strategy};
use super::evaluator::Evaluator;
use super::heuristic::Heuristic;
use super::mistakes::Weakened;
use super::rollouts::Accelerator;
use super::weights::Weights;
use crate::game::{Decision, MAX_MOVES, Move, Rules};
use crate::play::{Playthrough, Reply};
use crate::{Result, Stop};

/// Any strategy, ready to play under one rule set at one size of table.
#[derive(Clone)]
#[non_exhaustive]
pub enum Policy {
    /// The move with the highest weighted sum.
    Weighted(Weights),
    /// The move after which its chance of winning is judged highest.
    Judging(Arc<dyn Evaluator>),
    /// The move that wins most often when it is played out.
    Rollouts {
        /// Games for each move.
        games: u32,
        /// Who plays every seat of them.
        policy: Arc<Policy>,
        /// Plays them as `policy` would, but faster.
        #[doc(hidden)]
        accelerator: Option<Arc<dyn Accelerator>>,
    },
    /// Another policy, going wrong on purpose.
    Weakened(Weakened),
    /// Code that is asked about one decision.
    Single(Arc<dyn Strategy>),
    /// Code that is best asked about many.
    Batch(Batched),
    /// The move that its preferences, and then its weighted formulas, put first.
    Formulas(Arc<Heuristic>),
}

/// A score for each legal move, by its [action](Move::action).
pub type Scores = [f64; MAX_MOVES];

impl Policy {
    /// Its weights, if that is all it is.
    pub fn weights(&self) -> Option<&Weights> {
        match self {
            Self::Weighted(weights) => Some(weights),
            _ => None,
        }
    }

    /// Its weights and formulas, if that is all it is.
    pub fn heuristic(&self) -> Option<Heuristic> {
        match self {
            Self::Formulas(heuristic) => Some(Heuristic::clone(heuristic)),
            _ => self.weights().cloned().map(Heuristic::from),
        }
    }

    /// The same policy, with any rollouts played one game at a time.
    #[doc(hidden)]
    #[must_use]
    pub fn unaccelerated(&self) -> Self {
        match self {
            Self::Rollouts { games, policy, .. } => {
                Self::Rollouts { games: *games, policy: policy.clone(), accelerator: None }
            }
            Self::Weakened(weakened) => {
                let mut slower = weakened.clone();
                slower.policy = weakened.policy.unaccelerated().into();
                Self::Weakened(slower)
            }
            _ => self.clone(),
        }
    }

    /// What it thinks of each legal move. A policy that only picks one scores it 1, and the rest 0.
    pub fn scores(&self, decision: &Decision<'_>, stop: &Stop) -> Result<Scores> {
        let mut scores = [0.0; _];
        for &candidate in decision.moves() {
            scores[usize::from(candidate.action)] = match self {
                Self::Weighted(weights) => weights.score(decision, candidate) as f64,
                Self::Formulas(heuristic) => return Ok(heuristic.standings(decision).map(f64::from)),
                Self::Judging(judge) => decision.chance(&**judge, candidate),
                Self::Rollouts { games, policy, accelerator } => {
                    return policy.rollout_chances(decision, *games, accelerator.as_deref(), stop);
                }
                Self::Weakened(..) | Self::Single(_) | Self::Batch(_) => {
                    scores[usize::from(self.choose(decision, stop)?.action)] = 1.0;
                    break;
                }
            };
        }
        // A search that was stopped has not finished its sums.
        stop.check().map(|()| scores)
    }

    /// Its move in a game, if any is legal. It is asked only when there is a choice.
    #[inline(always)]
    pub fn move_in(&self, game: &Playthrough, rules: &Rules, stop: &Stop) -> Result<Option<Move>> {
        match (self, game.moves()) {
            (Self::Weighted(weights), _) if weights.is_empty() => Ok(game.any_move()),
            (_, forced @ ([] | [_])) => Ok(forced.first().copied()),
            _ => game.decision(rules).map(|decision| self.choose(&decision, stop)).transpose(),
        }
    }

    /// Picks one of the decision's moves. A forced move is made without asking it.
    pub fn choose(&self, decision: &Decision<'_>, stop: &Stop) -> Result<Move> {
        match self {
            _ if decision.moves().len() == 1 => Ok(decision.moves()[0]),
            Self::Weighted(weights) => Ok(weights.choose(decision)),
            Self::Formulas(heuristic) => Ok(heuristic.choose(decision)),
            Self::Judging(judge) => {
                let best = decision.best_for(&**judge);
                stop.check().map(|()| best)
            }
            Self::Rollouts { .. } => {
                let scores = self.scores(decision, stop)?;
                Ok(decision.best_by(|candidate| scores[usize::from(candidate.action)]))
            }
            Self::Weakened(weakened) => weakened.choose(decision, stop),
            Self::Single(strategy) => decision.check(Some(strategy.choose(decision))),
            Self::Batch(strategy) => {
                let actions = strategy(&[*decision], stop)?;
                decision.check(actions.first().and_then(|&action| decision.move_of(action.into())))
            }
        }
    }
}

impl Playthrough {
    /// Lets each player's policy play until one who `is_asked` has a choice. False if the game ends first.
    pub fn play_until_choice(
        &mut self,
        rules: &Rules,
        policies: &[Policy],
        stop: &Stop,
        is_asked: impl Fn(usize) -> bool,
    ) -> Result<bool> {
        let reply = |game: &Self| match is_asked(game.player()) & (game.moves().len() > 1) {
            true => Ok(Reply::Pause),
            false => policies[game.player()].move_in(game, rules, stop).map(Reply::Play),
        };
        self.play_on(rules, reply, |_| ())?;
        Ok(!self.is_over())
    }
}
