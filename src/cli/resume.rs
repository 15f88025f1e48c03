//! `ludo resume`

use std::path::PathBuf;

use ludolab::Error;
use ludolab::record::{Record, Recorded, Stored};
use ludolab::report::Report;
use ludolab::run::Work;
use ludolab::solve::Solver;
use ludolab::study::Training;

use super::console::Failure;
use super::destination::Destination;
use super::job::JobFlags;
use super::partial::{PartialFlags, output_of};
use super::solve::Solving;
use super::train;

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
        if let Some(problem) = Solver::saved_problem(&self.record)? {
            let (out, partial) = self.checkpoint()?;
            let solving = Solving { problem, memory: None, partial, format: self.job.format };
            return solving.finish(Some(&out), &self.job.runner.start(&mut [])?);
        }
        if let Some(recipe) = Training::saved_recipe(&self.record)? {
            let ((out, partial), runner) = (self.checkpoint()?, self.job.runner.start(&mut [])?);
            return train::finish(Training::new(recipe)?, &out, &runner, partial, self.job.format);
        }
        let home = Destination::existing(&self.record);
        let mut stored = Record::read(&home.record)?.contents()?;
        if self.allow_commands {
            stored.allow_commands()?;
        }
        match stored {
            Stored::Run(work) => self.resume(work, home),
            Stored::Comparison(work) => self.resume(work, home),
            Stored::Tournament(work) => self.resume(work, home),
            Stored::Tuning(work) => self.resume(work, home),
            Stored::Grading(work) => self.resume(work, home),
            Stored::Luck(work) => self.resume(work, home),
            _ => Err(Error::Input(format!(
                "{} is a finished result; there is nothing to resume",
                home.record.display()
            ))
            .into()),
        }
    }

    /// Where a binary checkpoint's result goes, and how often it is saved on the way.
    fn checkpoint(&self) -> ludolab::Result<(PathBuf, PartialFlags)> {
        if self.job.out.is_some() {
            return Err(Error::Input(
                "a checkpoint's name says where its result goes; rename it, and drop --out".into(),
            ));
        }
        Ok((output_of(&self.record)?, PartialFlags { checkpoint: self.job.checkpoint }))
    }

    fn resume(&self, mut work: impl Work + Recorded + Report, home: Destination) -> Result<(), Failure> {
        let (csv, makes_strategy) = (work.csv()?, work.strategy().is_some());
        let job = self.job.prepare_at(&mut work, |stem| match (self.job.out.as_deref(), makes_strategy) {
            (out @ Some(_), false) => Destination::choose(out, stem),
            (out @ Some(_), true) => Destination::with_strategy(out, stem),
            (None, false) => home.reclaim(&csv),
            (None, true) => home.reclaim(&csv)?.with_own_strategy(),
        })?;
        job.finish(&mut work)
    }
}
