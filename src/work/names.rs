//! How the files of one piece of work are named after each other.

use std::path::{Path, PathBuf};

use ludolab_core::{Result, refuse};

use crate::files::has_extension;

const CHECKPOINT: &str = "partial";

/// Whether a path names a result's CSV or its record.
pub fn is_result_name(path: &Path) -> bool {
    has_extension(path, "csv") || has_extension(path, "json")
}

/// The CSV and the record that go with a new result's name.
pub fn results_named(path: &Path) -> [PathBuf; 2] {
    if has_extension(path, "json") {
        [path.with_extension("csv"), path.into()]
    } else if has_extension(path, "csv") {
        [path.into(), path.with_extension("json")]
    } else {
        [path.into(), path.with_added_extension("json")]
    }
}

/// The CSV and the record that go with a strategy's name.
pub fn results_beside(strategy: &Path) -> [PathBuf; 2] {
    let stem = if has_extension(strategy, "toml") { strategy.with_extension("") } else { strategy.into() };
    ["csv", "json"].map(|extension| stem.with_added_extension(extension))
}

/// The record of a result that is named by that or by its CSV.
pub fn record_of(path: &Path) -> PathBuf {
    if has_extension(path, "csv") { path.with_extension("json") } else { path.into() }
}

/// The CSV of a result that is named by it or by its record.
pub fn csv_of(path: &Path) -> PathBuf {
    if is_result_name(path) { results_named(path)[0].clone() } else { path.with_added_extension("csv") }
}

/// Where the unfinished work would be kept that `output` is a file of.
pub fn states_of(output: &Path) -> [PathBuf; 4] {
    let [_, named] = results_named(output);
    let [_, beside] = results_beside(output);
    [output.into(), named, beside, checkpoint_of(output)]
}

pub fn checkpoint_of(output: &Path) -> PathBuf {
    output.with_added_extension(CHECKPOINT)
}

/// The file that a checkpoint is on the way to.
pub fn output_of(checkpoint: &Path) -> Result<PathBuf> {
    if !has_extension(checkpoint, CHECKPOINT) {
        refuse!(
            "{} is a checkpoint; name it as the file to write, with .{CHECKPOINT} added",
            checkpoint.display()
        );
    }
    Ok(checkpoint.with_extension(""))
}

/// The checkpoint of the table that is solved for the work in a record.
pub fn solving_of(record: &Path) -> PathBuf {
    record.with_added_extension("solving")
}
