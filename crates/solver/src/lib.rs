//! The inner loops of ludolab's solver. They are a crate of their own so that they are optimised whole and in full,
//! while the library is compiled quickly. Use them through `ludolab`; what is here may change.

#![allow(missing_docs, reason = "only ludolab uses it")]

mod memory;
mod move_tables;
mod side;
mod space;
mod sweep;

pub use memory::{Words, describe};
pub use side::Side;
pub use space::Space;
pub use sweep::{LayerPair, Values};

/// A probability of 1, in fixed point. Six of them add up without overflow.
pub const CERTAINTY: u32 = 1 << 28;
