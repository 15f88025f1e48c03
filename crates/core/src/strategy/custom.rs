//! Strategies that are written in Rust.

use crate::choice::Decision;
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

impl<T: BatchStrategy> BatchStrategy for std::sync::Arc<T> {
    fn choose_all(&self, decisions: &[Decision<'_>], stop: &Stop) -> Result<Vec<Move>> {
        T::choose_all(self, decisions, stop)
    }
}
