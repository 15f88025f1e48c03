//! `ludo resume`

use std::path::PathBuf;

use ludolab::Run;
use ludolab::record::{Record, Recorded};
use ludolab::report::Report;
use ludolab::run::Work;
use ludolab::strategy::BOT_TIMEOUT;
use ludolab::study::{Comparison, Tournament};

use super::console::Failure;
use super::destination::Destination;
use super::job::JobFlags;

/// Finish interrupted work, with exactly the result that it would have had
#[derive(clap::Args)]
#[command(after_help = "The record and its CSV are updated in place unless --out is given.\n\n\
    Example:\n  ludo resume results/runs/run-1.json")]
pub struct Args {
    /// The record, or the CSV beside it
    record: PathBuf,
    /// Let the record start the outside bots that it names
    #[arg(long)]
    allow_commands: bool,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let home = Destination::existing(&self.record);
        let record = Record::read(&home.record)?;
        match record.kind() {
            Comparison::KIND => self.resume(record.open::<Comparison>()?, home),
            Tournament::KIND => self.resume(record.open::<Tournament>()?, home),
            _ => self.resume(record.open::<Run>()?, home),
        }
    }

    fn resume(&self, mut work: impl Work + Recorded + Report, home: Destination) -> Result<(), Failure> {
        if self.allow_commands {
            work.players_mut().iter_mut().try_for_each(|player| player.allow_command(BOT_TIMEOUT))?;
        }
        let csv = work.csv()?;
        let job = match self.job.out {
            Some(_) => self.job.prepare(&mut work)?,
            None => self.job.prepare_at(&mut work, |_| home.reclaim(&csv))?,
        };
        job.finish(&mut work)
    }
}
