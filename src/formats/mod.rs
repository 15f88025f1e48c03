//! What users store. A file is checked against the frozen types of its version, migrated, and read into live types.
//!
//! Version 1 has its frozen types in `v1`. Later versions are read as they are, so theirs are in `tests/suite/frozen`.
//! The core keeps the formats of rules and networks in the same way.

pub mod by_seat;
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
