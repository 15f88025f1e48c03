//! Strategies that are code.

use std::sync::Arc;

use crate::game::{Decision, Move};
use crate::{Result, Stop};

/// A way of choosing moves in any game, written in Rust. See `examples/custom_strategy.rs`.
///
/// A run repeats exactly as long as the choice depends on the decision alone. Take any randomness
/// from [`Decision::best_by`] or [`Decision::seed`].
pub trait Strategy: Send + Sync {
    /// Picks one of the decision's moves. It is asked only when there are two or more.
    fn choose(&self, decision: &Decision<'_>) -> Move;
}

/// A function that is asked about many decisions at once, because each call is costly, and that may fail.
///
/// It gives the [action](Move::action) of a legal move for each, in order. Several threads may call it at once, and a
/// call that waits long should watch the [`Stop`].
pub type Batched = Arc<dyn Fn(&[Decision<'_>], &Stop) -> Result<Vec<u8>> + Send + Sync>;
