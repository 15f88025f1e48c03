//! Any strategy, ready to play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::custom::{Batched, Strategy};
use super::evaluator::Evaluator;
use super::heuristic::Heuristic;
use super::rollouts::Accelerator;
use super::weights::Weights;
use crate::game::{Decision, MAX_MOVES, Move, Rules};
use crate::play::{Playthrough, Reply};
use crate::{Result, Stop, refuse};

/// How often a weakened strategy goes wrong on purpose, as shares of its choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mistakes {
    /// It plays any legal move.
    pub random: f64,
    /// It plays the move that it thinks worst.
    pub worst: f64,
}

enum Mistake {
    Worst,
    Random,
}

impl Mistakes {
    /// Whether they can be laid over a strategy, which may be weakened already.
    #[doc(hidden)]
    pub fn check(self, is_weakened: bool) -> Result<()> {
        if is_weakened {
            refuse!("the strategy makes mistakes already; weaken the one that it is built on");
        }
        let Self { random, worst } = self;
        if !(random >= 0.0 && worst >= 0.0 && random + worst <= 1.0 + 1e-9) {
            refuse!(
                "`random` and `worst` are shares from 0 to 1, and together at most 1, not {random} and {worst}"
            );
        }
        Ok(())
    }

    /// The one that is made, if any, in the decision with this seed.
    fn made(self, seed: u64) -> Option<Mistake> {
        match seed as f64 / (1u64 << 53) as f64 {
            draw if draw < self.worst => Some(Mistake::Worst),
            draw if draw < self.worst + self.random => Some(Mistake::Random),
            _ => None,
        }
    }
}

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
    Weakened(Arc<Policy>, Mistakes),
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
            Self::Weakened(policy, mistakes) => Self::Weakened(policy.unaccelerated().into(), *mistakes),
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
        let by_score = |policy: &Self, sign: f64| {
            let scores = policy.scores(decision, stop)?;
            Ok(decision.best_by(|candidate| sign * scores[usize::from(candidate.action)]))
        };
        match self {
            _ if decision.moves().len() == 1 => Ok(decision.moves()[0]),
            Self::Weighted(weights) => Ok(weights.choose(decision)),
            Self::Formulas(heuristic) => Ok(heuristic.choose(decision)),
            Self::Judging(judge) => {
                let best = decision.best_for(&**judge);
                stop.check().map(|()| best)
            }
            Self::Rollouts { .. } => by_score(self, 1.0),
            Self::Weakened(policy, mistakes) => match mistakes.made(decision.seed()) {
                Some(Mistake::Worst) => by_score(policy, -1.0),
                Some(Mistake::Random) => Ok(decision.best_by(|_| 0)),
                None => policy.choose(decision, stop),
            },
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
