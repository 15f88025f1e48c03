//! Going wrong on purpose.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::evaluator::{Chances, Evaluator};
use super::policy::{Policy, Scores};
use super::search::Race;
use crate::dice::derive_seed;
use crate::game::{Decision, Move, Position, Rules};
use crate::{Result, Stop, refuse};

/// The points of winning chance that one unit of log-odds is worth in an even game.
const POINTS: f64 = 25.0;
/// No chance is taken to be nearer than this to 0 or 1, where log-odds have no end.
const LEAST_CHANCE: f64 = 1e-9;

/// How a weakened strategy goes wrong on purpose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mistakes {
    /// On this share of its choices it plays any legal move.
    pub random: f64,
    /// On this share it plays the move that it thinks worst, or with a `size`, the one that costs most.
    pub worst: f64,
    /// On the rest, a move that costs `c` points is `exp(-c / size)` times as likely as its own choice. With any size
    /// it never declines a win.
    ///
    /// A cost is the fall in the log-odds of winning, times 25: in an even game, that is points of winning chance.
    /// Plain points would make every move look alike once a game is lopsided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
}

enum Lapse {
    Worst,
    Random,
}

/// A decision's seed, as a share from 0 up to 1.
fn share(seed: u64) -> f64 {
    seed as f64 / (1u64 << 53) as f64
}

impl Mistakes {
    /// With this [`size`](Self::size), even the costliest moves are almost as likely as the best.
    pub const LARGEST_SIZE: f64 = 1000.0;

    /// Whether they can be laid over a strategy, which may be weakened already.
    #[doc(hidden)]
    pub fn check(self, is_weakened: bool) -> Result<()> {
        if is_weakened {
            refuse!("the strategy makes mistakes already; weaken the one that it is built on");
        }
        let Self { random, worst, size } = self;
        if !(random >= 0.0 && worst >= 0.0 && random + worst <= 1.0 + 1e-9) {
            refuse!(
                "`random` and `worst` are shares from 0 to 1, and together at most 1, not {random} and {worst}"
            );
        }
        match size {
            Some(size) if !(0.0..=Self::LARGEST_SIZE).contains(&size) => {
                refuse!("`size` is in points of winning chance, from 0 to {}, not {size}", Self::LARGEST_SIZE)
            }
            _ => Ok(()),
        }
    }

    /// The one that it has, if any, in the decision with this seed.
    fn lapse(self, seed: u64) -> Option<Lapse> {
        match share(seed) {
            draw if draw < self.worst => Some(Lapse::Worst),
            draw if draw < self.worst + self.random => Some(Lapse::Random),
            _ => None,
        }
    }
}

/// A policy that goes wrong on purpose.
#[derive(Clone)]
pub struct Weakened {
    pub(super) policy: Arc<Policy>,
    mistakes: Mistakes,
    /// Says what moves cost, if the mistakes have a size.
    judge: Option<Arc<dyn Evaluator>>,
}

/// Gives nobody a chance, so that only a game that is won counts.
struct Blind;

impl Evaluator for Blind {
    fn chances(&self, _: &Position) -> Chances {
        Chances::default()
    }
}

fn of(scores: &Scores, candidate: Move) -> f64 {
    scores[usize::from(candidate.action)]
}

fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
    libm::log(chance / (1.0 - chance))
}

/// A move that wins, by itself or with the rest of its hand. `chances` are any judge's.
fn winning_move(decision: &Decision<'_>, chances: &Scores) -> Option<Move> {
    // Every judge is sure of a win, though it may be as sure of other moves.
    if decision.moves().iter().all(|&candidate| of(chances, candidate) < 1.0) {
        return None;
    }
    let wins = decision.chances(&Blind);
    Some(decision.best_by(|candidate| of(&wins, candidate))).filter(|&best| of(&wins, best) > 0.0)
}

/// Draws a move by what it costs beside the `intended` one. A mistake is never a better move than that.
fn slip(decision: &Decision<'_>, chances: &Scores, intended: Move, size: f64) -> Move {
    let intended_odds = log_odds(of(chances, intended));
    let mut weights: Scores = [0.0; _];
    let mut total = 0.0;
    for (weight, &candidate) in weights.iter_mut().zip(decision.moves()) {
        let cost = POINTS * (intended_odds - log_odds(of(chances, candidate)));
        if cost >= 0.0 && size > 0.0 {
            *weight = libm::exp(-cost / size);
            total += *weight;
        }
    }
    // The seed itself has decided on a lapse, and the policy may have used it too.
    let mut left = total * share(derive_seed(decision.seed(), u64::MAX) >> 11);
    let drawn = decision.moves().iter().zip(&weights).find(|&(_, weight)| {
        left -= weight;
        left < 0.0
    });
    drawn.map_or(intended, |(&drawn, _)| drawn)
}

impl Weakened {
    pub(super) fn choose(&self, decision: &Decision<'_>, stop: &Stop) -> Result<Move> {
        let lapse = self.mistakes.lapse(decision.seed());
        let worst_by = |scores: &Scores| decision.best_by(|candidate| -of(scores, candidate));
        let (Some(size), Some(judge)) = (self.mistakes.size, &self.judge) else {
            return match lapse {
                Some(Lapse::Worst) => Ok(worst_by(&self.policy.scores(decision, stop)?)),
                Some(Lapse::Random) => Ok(decision.best_by(|_| 0)),
                None => self.policy.choose(decision, stop),
            };
        };
        let chances = decision.chances(&**judge);
        // A search that was stopped has not finished its sums.
        stop.check()?;
        if let Some(winning) = winning_move(decision, &chances) {
            return Ok(winning);
        }
        let intended = match (lapse, &*self.policy) {
            (Some(Lapse::Worst), _) => return Ok(worst_by(&chances)),
            (Some(Lapse::Random), _) => return Ok(decision.best_by(|_| 0)),
            (None, Policy::Judging(_)) => decision.best_by(|candidate| of(&chances, candidate)),
            (None, policy) => policy.choose(decision, stop)?,
        };
        Ok(slip(decision, &chances, intended, size))
    }
}

impl Policy {
    /// The same policy, making `mistakes`. If those have a size and it has no chances of its own, the `champion` says what
    /// moves cost; or where that cannot judge, the [`Race`].
    pub fn weakened(
        self,
        mistakes: Mistakes,
        rules: &Rules,
        champion: &dyn Fn() -> Result<Self>,
    ) -> Result<Self> {
        let judge = match (mistakes.size, &self) {
            (None, _) => None,
            (_, Self::Judging(judge)) => Some(judge.clone()),
            _ => match champion()? {
                Self::Judging(judge) => Some(judge),
                _ => Some(Arc::new(Race::new(rules)) as _),
            },
        };
        Ok(Self::Weakened(Weakened { policy: self.into(), mistakes, judge }))
    }
}
