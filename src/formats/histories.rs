//! The versions of each format. This is the one place where migrations go.
//!
//! To change a format, add a `Version` to the end of its list, whose `upgrade` fills in what the
//! version before left unsaid, and add a sample to `tests/samples`.

use ludolab_core::formats::{BinaryFormat, History, Version, through};
use serde_json::Value as Json;

use super::v1;

/// Whatever today's types write. A release replaces each use of it with frozen types.
const NOT_YET_RELEASED: fn(&str) -> serde_json::Result<Json> = through::<Json>;

pub const RECORD_VERSIONS: usize = 2;

/// The versions of `{"work": …}` in a record of one kind.
pub fn record(kind: &str) -> [Version; RECORD_VERSIONS] {
    let first = match kind {
        "run" => through::<v1::Record<v1::Run>>,
        "compare" => through::<v1::Record<v1::Comparison>>,
        "tournament" => through::<v1::Record<v1::Tournament>>,
        "tune" => through::<v1::Record<v1::Tuning>>,
        "grade" => through::<v1::Record<v1::Grading>>,
        "luck" => through::<v1::Record<v1::Luck>>,
        "solve" => through::<v1::Record<v1::Solution>>,
        // A later kind, or one of another program's own.
        _ => NOT_YET_RELEASED,
    };
    // Version 2 only adds fields, each of which is left out where version 1 had nothing to say.
    [Version::first(first), Version { read: NOT_YET_RELEASED, upgrade: |_| () }]
}

pub const STRATEGY_FILE: History = History(&[Version::first(through::<v1::StrategyFile>)]);

pub const TABLE: BinaryFormat =
    BinaryFormat { kind: "table", header: History(&[Version::first(through::<v1::TableHeader>)]) };

pub const SOLVER_CHECKPOINT: BinaryFormat =
    BinaryFormat { kind: "solver", header: History(&[Version::first(through::<v1::SolverHeader>)]) };

pub const TRAINING_CHECKPOINT: BinaryFormat =
    BinaryFormat { kind: "training", header: History(&[Version::first(through::<v1::TrainingHeader>)]) };

pub const WEAKENING_CHECKPOINT: BinaryFormat =
    BinaryFormat { kind: "weakening", header: History(&[Version::first(NOT_YET_RELEASED)]) };
