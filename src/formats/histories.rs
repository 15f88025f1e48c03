//! The versions of each format. This is the one place where migrations go.
//!
//! To change a format, freeze the types of its `LIVE` version as `v1` does. Then add a `Version` to the end of its list,
//! whose `upgrade` fills in what the version before left unsaid, and add a sample to `tests/samples`.

use ludolab_core::formats::{BinaryFormat, History, Version, through};
use serde_json::Value as Json;

use super::v1;

pub const RECORD_VERSIONS: usize = 3;

/// The versions of `{"work": …}` in a record of one kind. A kind that has none is read as it is.
pub fn record(kind: &str) -> Option<[Version; RECORD_VERSIONS]> {
    let first = match kind {
        "run" => through::<v1::Record<v1::Run>>,
        "compare" => through::<v1::Record<v1::Comparison>>,
        "tournament" => through::<v1::Record<v1::Tournament>>,
        "tune" => through::<v1::Record<v1::Tuning>>,
        "grade" => through::<v1::Record<v1::Grading>>,
        "luck" => through::<v1::Record<v1::Luck>>,
        "solve" => through::<v1::Record<v1::Solution>>,
        // A sweep, whose later versions only add to its first, or another program's own.
        _ => return None,
    };
    Some([Version::first(first), Version::LIVE, Version::LIVE])
}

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

pub const WEAKENING_CHECKPOINT: BinaryFormat = BinaryFormat {
    kind: "weakening",
    header: History(&[Version::LIVE, Version { upgrade: keep_only_the_survey, ..Version::LIVE }]),
};

/// Version 1 did not say which share of mistakes was tried after the nine measurements of its survey.
fn keep_only_the_survey(checkpoint: &mut Json) {
    let Some(fields) = checkpoint.as_object_mut() else { return };
    let mut survey = fields.remove("measured").unwrap_or_default();
    survey.as_array_mut().into_iter().for_each(|measurements| measurements.truncate(9));
    fields.extend([("survey".to_owned(), survey), ("tries".to_owned(), Json::Array(Vec::new()))]);
}
