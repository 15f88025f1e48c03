//! What users store. Each released version of a format has frozen types, in a folder such as `v1`.
//!
//! Everything is read and written through those types, so a change to the live ones cannot alter a
//! stored file unnoticed. The core keeps the formats of rules and networks in the same way.

mod histories;
mod json;
pub mod record;
pub mod v1;

pub use histories::{SOLVER_CHECKPOINT, STRATEGY_FILE, TABLE, TRAINING_CHECKPOINT, WEAKENING_CHECKPOINT};
pub use json::{to_json, to_long_json};

/// A field that a later version added is left out while it has its default, so that version 1 can hold the rest.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
