//! Strategies that are written in Rust.

use crate::choice::Decision;
use crate::family::AnyDecision;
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

/// A strategy for any game of the family. It is asked about many games at once, since each call may be costly, and it may fail.
pub trait FamilyStrategy: Send + Sync {
    /// Picks the [action](crate::family::Offer::action) of an offer for each decision, in order.
    ///
    /// Several threads may call it at once. A call that waits long should watch `stop`.
    fn act(&self, decisions: &[AnyDecision<'_>], stop: &Stop) -> Result<Vec<u8>>;
}

pub(super) const ONLY_LUDO: &str =
    "a strategy was written for Ludo alone; for its relatives, implement `FamilyStrategy`";
