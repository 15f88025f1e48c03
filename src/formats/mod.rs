//! What users store. Each released version of a format has frozen types, in a folder such as `v1`.
//!
//! An old file is read through those types, so a change to the live ones cannot alter its
//! meaning unnoticed. The core keeps the formats of rules and networks in the same way.

mod histories;
mod json;
pub mod protocol;
pub mod record;
pub mod v1;

pub use histories::{SOLVER_CHECKPOINT, TABLE, TRAINING_CHECKPOINT, WEAKENING_CHECKPOINT};
pub use json::{to_json, to_long_json};

/// For a field that is left out while it has its default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
