//! Names that a release promised, and that have better successors. Each is a thin form of its successor.

#![expect(deprecated)]

use ludolab_core::input::excerpt;
use ludolab_core::{Result, refuse};

use crate::formats::record::{Record, Recorded};
use crate::job::Job;
use crate::report::Page;
use crate::run::{Run, Runner};
use crate::solve::Solution;
use crate::strategy::BOT_TIMEOUT;
use crate::study::{Comparison, Grading, Luck, Tournament, Tuning};

/// The contents of a record of one of the kinds of release 0.1.0.
#[deprecated(note = "use `work::from_record`, which opens every kind")]
#[derive(Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "only a few exist at once")]
#[expect(missing_docs, reason = "each is named after what it holds")]
pub enum Stored {
    Run(Run),
    Comparison(Comparison),
    Tournament(Tournament),
    Tuning(Tuning),
    Grading(Grading),
    Luck(Luck),
    Solution(Solution),
}

impl Stored {
    fn job(&mut self) -> Result<&mut dyn Job, &Solution> {
        match self {
            Self::Run(work) => Ok(work),
            Self::Comparison(work) => Ok(work),
            Self::Tournament(work) => Ok(work),
            Self::Tuning(work) => Ok(work),
            Self::Grading(work) => Ok(work),
            Self::Luck(work) => Ok(work),
            Self::Solution(solution) => Err(solution),
        }
    }

    /// Lets the outside bots that it names be started. Only the user should decide that.
    pub fn allow_commands(&mut self) -> Result<()> {
        let mut players = self.job().into_iter().flat_map(Job::participants);
        players.try_for_each(|player| player.allow_command(BOT_TIMEOUT))
    }
}

impl Record {
    /// The work, checked for consistency.
    #[deprecated(note = "use `work::from_record`, which opens every kind")]
    pub fn contents(&self) -> Result<Stored> {
        match self.kind() {
            Run::KIND => self.open().map(Stored::Run),
            Comparison::KIND => self.open().map(Stored::Comparison),
            Tournament::KIND => self.open().map(Stored::Tournament),
            Tuning::KIND => self.open().map(Stored::Tuning),
            Grading::KIND => self.open().map(Stored::Grading),
            Luck::KIND => self.open().map(Stored::Luck),
            Solution::KIND => self.open().map(Stored::Solution),
            kind => refuse!("{} is of an unknown kind, `{}`; upgrade ludolab", self.source(), excerpt(kind)),
        }
    }
}

impl Page {
    /// Adds a section for a record.
    #[deprecated(note = "use `add_job`")]
    pub fn add_record(&mut self, stored: &mut Stored, runner: &Runner) -> Result<()> {
        match stored.job() {
            Ok(job) => self.add_job(job, runner),
            Err(solution) => {
                self.add_section(solution, &[], &[], Vec::new());
                Ok(())
            }
        }
    }
}
