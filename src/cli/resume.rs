//! `ludo resume`

use std::path::{Path, PathBuf};

use ludolab::Error;
use ludolab::work::{self, Circumstances, Destination};

use super::console::Failure;
use super::flags::RunnerFlags;
use super::sitting::OutputFlags;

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
    /// Go on although a bot's files have been edited, if it still chooses the same moves
    #[arg(long)]
    allow_edits: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    runner: RunnerFlags,
}

impl Args {
    pub fn execute(mut self) -> Result<(), Failure> {
        let mut job = work::open(&self.record)?;
        let before = Circumstances::of(&mut *job, &self.record)?;
        before.folder.iter().try_for_each(|folder| self.move_to(folder))?;
        if self.allow_commands {
            work::allow_commands(&mut *job)?;
        }
        let mut wishes = self.output.wishes(Vec::new());
        wishes.per_game = before.per_game;
        wishes.bot_timeout = self.runner.bots.bot_timeout.or(before.bot_timeout);
        self.runner.bots.bot_timeout = wishes.bot_timeout;
        let runner = self.runner.start(job.participants())?;
        self.output.allows_edits = self.allow_edits;
        self.output.finish(&mut *job, &runner, |job| Destination::resuming(job, &self.record, &wishes))
    }

    /// Goes to the folder in which the work began. The paths that were typed here keep their meaning.
    fn move_to(&mut self, folder: &Path) -> Result<(), Error> {
        let failure = |cause| Error::Failed(format!("cannot work in {}: {cause}", folder.display()));
        if folder.canonicalize().ok() != Path::new(".").canonicalize().ok() {
            for path in self.output.out.iter_mut().chain([&mut self.record]) {
                *path = std::path::absolute(&path).map_err(failure)?;
            }
            std::env::set_current_dir(folder).map_err(failure)?;
        }
        Ok(())
    }
}
