//! How moves are chosen: the [`Strategy`] trait, and strategies made of feature weights.

mod decision;
mod feature;
mod measure;
mod outside;
mod weights;

use std::sync::Arc;

pub use decision::Decision;
pub use feature::Feature;
pub use outside::{BOT_TIMEOUT, PROTOCOL_VERSION};
pub(crate) use outside::{Bot, SeatedBot};
pub use weights::Weights;

use crate::game::Move;
use crate::{Result, Stop};

/// A way of choosing moves, written in Rust. See `examples/custom_strategy.rs`.
///
/// A run repeats exactly as long as the choice depends on the decision alone. Take any randomness
/// from [`Decision::best_by`] or [`Decision::seed`].
pub trait Strategy: Send + Sync {
    /// Picks one of the decision's moves. It is asked only when there are two or more.
    fn choose(&self, decision: &Decision<'_>) -> Move;
}

/// A strategy that is asked about many games at once, because each call is costly, and that may fail.
pub trait BatchStrategy: Send + Sync {
    /// Picks a move for each decision, in order. Several threads may call it at once.
    ///
    /// A call that waits long should watch `stop`.
    fn choose_all(&self, decisions: &[Decision<'_>], stop: &Stop) -> Result<Vec<Move>>;
}

/// Any strategy, ready to play.
#[derive(Clone)]
pub(crate) enum Brain {
    Weighted(Weights),
    Single(Arc<dyn Strategy>),
    Batch(Arc<dyn BatchStrategy>),
}

impl Brain {
    pub fn weights(&self) -> Option<&Weights> {
        match self {
            Self::Weighted(weights) => Some(weights),
            _ => None,
        }
    }

    /// Picks a move, and makes sure that it is legal.
    #[inline]
    pub fn choose(&self, decision: &Decision<'_>, stop: &Stop) -> Result<Move> {
        match self {
            Self::Weighted(weights) => Ok(weights.choose(decision)),
            Self::Single(strategy) => decision.check(Some(strategy.choose(decision))),
            Self::Batch(strategy) => {
                decision.check(strategy.choose_all(&[*decision], stop)?.first().copied())
            }
        }
    }
}
