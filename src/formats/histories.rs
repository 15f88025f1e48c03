//! The versions of each format. This is the one place where migrations go.
//!
//! To change a format, add a `Version` to the end of its list, whose `upgrade` fills in what the
//! version before left unsaid, and add a sample to `tests/samples`.

use ludolab_core::formats::{BinaryFormat, History, Version, through};
use serde_json::Value as Json;

use super::v1;

/// Whatever today's types write. A release replaces each use of it with frozen types.
const NOT_YET_RELEASED: fn(&str) -> serde_json::Result<Json> = through::<Json>;

/// A version that only adds to the one before, and leaves out whatever that had no way to say.
const ADDITIONS: Version = Version { read: NOT_YET_RELEASED, upgrade: |_| () };

pub const RECORD_VERSIONS: usize = 2;

/// The versions of `{"work": …}` in a record of one kind. A kind that has none is stored as it is, as version 1.
pub fn record(kind: &str) -> Option<[Version; RECORD_VERSIONS]> {
    let first = match kind {
        "run" => through::<v1::Record<v1::Run>>,
        "compare" => through::<v1::Record<v1::Comparison>>,
        "tournament" => through::<v1::Record<v1::Tournament>>,
        "tune" => through::<v1::Record<v1::Tuning>>,
        "grade" => through::<v1::Record<v1::Grading>>,
        "luck" => through::<v1::Record<v1::Luck>>,
        "solve" => through::<v1::Record<v1::Solution>>,
        // One that is not yet released, or another program's own.
        _ => return None,
    };
    Some([Version::first(first), ADDITIONS])
}

pub const STRATEGY_FILE: History = History(&[Version::first(through::<v1::StrategyFile>), ADDITIONS]);

pub const TABLE: BinaryFormat =
    BinaryFormat { kind: "table", header: History(&[Version::first(through::<v1::TableHeader>)]) };

pub const SOLVER_CHECKPOINT: BinaryFormat = BinaryFormat {
    kind: "solver",
    header: History(&[Version::first(through::<v1::SolverHeader>), ADDITIONS]),
};

pub const TRAINING_CHECKPOINT: BinaryFormat =
    BinaryFormat { kind: "training", header: History(&[Version::first(through::<v1::TrainingHeader>)]) };

pub const WEAKENING_CHECKPOINT: BinaryFormat =
    BinaryFormat { kind: "weakening", header: History(&[Version::first(NOT_YET_RELEASED)]) };
