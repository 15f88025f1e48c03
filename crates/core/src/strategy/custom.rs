//! Strategies that are written in Rust.

use crate::choice::Decision;
use crate::family::AnyDecision;
use crate::game::Move;
use crate::{Result, Stop, refuse};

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

/// A strategy for any game of the family. Like a [`BatchStrategy`], it is asked about many games at once.
pub trait FamilyStrategy: Send + Sync {
    /// Picks the [action](crate::family::Offer::action) of an offer for each decision, in order.
    fn act(&self, decisions: &[AnyDecision<'_>], stop: &Stop) -> Result<Vec<u8>>;
}

/// A [`BatchStrategy`], which can be asked only about Ludo.
#[doc(hidden)]
pub struct LudoOnly<T>(pub T);

impl<T: BatchStrategy> FamilyStrategy for LudoOnly<T> {
    fn act(&self, decisions: &[AnyDecision<'_>], stop: &Stop) -> Result<Vec<u8>> {
        let of_ludo = decisions.iter().map(|decision| match decision {
            AnyDecision::Ludo(decision) => Ok(*decision),
            AnyDecision::Relative(_) => refuse!("{ONLY_LUDO}"),
        });
        let decisions = of_ludo.collect::<Result<Vec<_>>>()?;
        let mut moves = self.0.choose_all(&decisions, stop)?.into_iter();
        decisions.iter().map(|decision| decision.check(moves.next()).map(|chosen| chosen.piece)).collect()
    }
}

pub(super) const ONLY_LUDO: &str =
    "a strategy was written for Ludo alone; for its relatives, implement `FamilyStrategy`";
