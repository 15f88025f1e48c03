//! Intervals and other statistics. This module knows nothing of Ludo.

mod histogram;
mod interval;

pub use histogram::Histogram;
pub use interval::Estimate;
