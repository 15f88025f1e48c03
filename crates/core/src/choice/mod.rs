//! What can be counted about a move. Each game defines the features that it has.

mod feature;
mod range;

pub use feature::Feature;
#[doc(hidden)]
pub use range::Range;
