//! `ludo resume`

use std::path::PathBuf;

use ludolab::work::{self, Destination};

use super::console::Failure;
use super::sitting::JobFlags;

/// Finish interrupted work, with exactly the result that it would have had
#[derive(clap::Args)]
#[command(after_help = "The record and its CSV are updated in place unless --out is given.\n\n\
    Example:\n  ludo resume results/runs/run-1.json")]
pub struct Args {
    /// The record, the CSV beside it, or a .partial checkpoint
    record: PathBuf,
    /// Let the record start the outside bots that it names
    #[arg(long)]
    allow_commands: bool,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let mut job = work::open(&self.record)?;
        if self.allow_commands {
            work::allow_commands(&mut *job)?;
        }
        let runner = self.job.runner.start(job.participants())?;
        self.job
            .output
            .finish_at(&mut *job, &runner, |job, out| Destination::resuming(job, &self.record, out))
    }
}
