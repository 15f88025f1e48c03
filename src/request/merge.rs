//! `ludo merge`

use std::path::PathBuf;

use ludolab_core::Result;

use super::{Caller, Request};
use crate::formats::record::Record;
use crate::work::{self, Task, TaskOptions, record_of};

/// Asks for shards to be joined.
#[derive(clap::Args)]
pub struct MergeRequest {
    /// The shards' records, in any order
    #[arg(value_name = "RECORD", required = true)]
    records: Vec<PathBuf>,
    /// The CSV to write; the record goes beside it as .json [default: a new name in results/runs/]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Request for MergeRequest {
    fn prepare(&self, _: &dyn Caller) -> Result<Task> {
        let mut work = work::open(&self.records[0])?;
        let whole = work::divisible(&mut *work)?;
        whole.coverage_mut().restrict(None)?;
        let inputs: Vec<_> = self.records.iter().map(|path| record_of(path)).collect();
        inputs[1..].iter().try_for_each(|part| work::merge(whole, &Record::read(part)?))?;
        Ok(Task::new(work, TaskOptions { out: self.out.clone(), inputs, ..TaskOptions::default() }))
    }
}
