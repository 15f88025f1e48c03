//! A choice among legal moves, and what can be counted about each.

mod bounds;
mod decision;
mod feature;
mod measure;

pub use decision::Decision;
pub(crate) use decision::any_move;
pub use feature::Feature;
