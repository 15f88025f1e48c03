//! A choice among legal moves, and what can be counted about each.

mod bounds;
mod danger;
mod decision;
mod feature;
mod games;
mod measure;
mod standing;

#[doc(hidden)]
pub use bounds::Range;
#[doc(hidden)]
pub use danger::chance_of_escape;
pub use decision::Decision;
pub(crate) use decision::any_move;
pub use feature::Feature;
