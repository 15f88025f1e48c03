//! The versions of each format. This is the one place where migrations go.
//!
//! To change a format, freeze the types of its `LIVE` version as `v1` does. Then add a `Version` to the end of its list,
//! whose `upgrade` fills in what the version before left unsaid, and add a sample to `tests/samples`.

use ludolab_core::formats::{BinaryFormat, History, Version, through};

use super::v1;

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
        // One whose first version is still live, or another program's own.
        _ => return None,
    };
    Some([Version::first(first), Version::LIVE])
}

pub const STRATEGY_FILE: History = History(&[Version::first(through::<v1::StrategyFile>), Version::LIVE]);

pub const TABLE: BinaryFormat = BinaryFormat {
    kind: "table",
    header: History(&[Version::first(through::<v1::TableHeader>), Version::LIVE]),
};

pub const SOLVER_CHECKPOINT: BinaryFormat = BinaryFormat {
    kind: "solver",
    header: History(&[Version::first(through::<v1::SolverHeader>), Version::LIVE]),
};

pub const TRAINING_CHECKPOINT: BinaryFormat = BinaryFormat {
    kind: "training",
    header: History(&[Version::first(through::<v1::TrainingHeader>), Version::LIVE]),
};

pub const WEAKENING_CHECKPOINT: BinaryFormat =
    BinaryFormat { kind: "weakening", header: History(&[Version::LIVE]) };
