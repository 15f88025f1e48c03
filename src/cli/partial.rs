//! The binary checkpoint of a solve or of training, which lies beside its output as `FILE.partial`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ludolab::{AtomicFile, Error, Result, Runner, quoted};

use super::console::note;
use super::flags::parse_seconds;

const EXTENSION: &str = "partial";

/// A checkpoint can be gigabytes, so by default saving takes at most one part in this many of the time.
const WORK_PER_SAVE: u32 = 20;

#[derive(clap::Args, Clone, Copy)]
pub struct PartialFlags {
    /// Save a checkpoint this often, as well as on Ctrl-C [default: 600, or less often if that is slow]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub checkpoint: Option<Duration>,
}

pub struct Partial {
    path: PathBuf,
    asked: Option<Duration>,
    interval: Duration,
    began: Instant,
    saved: Instant,
}

impl PartialFlags {
    pub fn beside(self, out: &Path) -> Result<Partial> {
        let path = checkpoint_of(out);
        AtomicFile::create(&path)?;
        let interval = self.checkpoint.unwrap_or(Duration::from_secs(600));
        Ok(Partial { path, asked: self.checkpoint, interval, began: Instant::now(), saved: Instant::now() })
    }
}

pub fn checkpoint_of(out: &Path) -> PathBuf {
    out.with_added_extension(EXTENSION)
}

/// The file that a checkpoint is on the way to.
pub fn output_of(partial: &Path) -> Result<PathBuf> {
    match partial.extension().is_some_and(|extension| extension == EXTENSION) {
        true => Ok(partial.with_extension("")),
        false => Err(Error::Input(format!(
            "{} is a checkpoint; name it as the file to write, with .{EXTENSION} added",
            partial.display()
        ))),
    }
}

impl Partial {
    /// The checkpoint that earlier work left, if any.
    pub fn earlier(&self) -> Option<&Path> {
        Some(&*self.path)
            .filter(|path| path.exists())
            .inspect(|path| note(&format!("Going on from {}.", path.display())))
    }

    pub fn save_if_due(&mut self, save: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        if self.saved.elapsed() >= self.interval {
            let clock = Instant::now();
            save(&self.path)?;
            self.interval = self.asked.unwrap_or(self.interval.max(clock.elapsed() * WORK_PER_SAVE));
            self.saved = Instant::now();
        }
        Ok(())
    }

    /// Says how long the work took, or if it was interrupted saves it and says how to go on.
    pub fn conclude(
        &self,
        ended: Result<()>,
        runner: &Runner,
        save: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        match ended {
            Ok(()) => {
                note(&format!("{:.1} s. Threads: {}.", self.began.elapsed().as_secs_f64(), runner.threads()))
            }
            Err(Error::Interrupted) => {
                note(&format!("Saving {}", self.path.display()));
                save(&self.path)?;
                note(&format!(
                    "Stopped early. To finish: ludo resume {}",
                    quoted(&self.path.to_string_lossy())
                ));
            }
            Err(_) => {}
        }
        ended
    }

    /// Removes the checkpoint, once the output is safe.
    pub fn discard(self) {
        // There may never have been one.
        let _ = std::fs::remove_file(self.path);
    }
}
