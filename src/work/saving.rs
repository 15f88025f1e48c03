//! When a job is saved, and what is done if it cannot be.

use std::path::Path;
use std::time::{Duration, Instant};

use ludolab_core::{Error, Result};

use super::destination::Destination;
use super::names::states_of;
use super::policy::persistently;
use crate::files::numbered_names;
use crate::job::Job;
use crate::report::listed;

const INTERVAL: Duration = Duration::from_secs(1);
/// A checkpoint can be gigabytes, so by default saving takes at most one part in this many of the time.
const WORK_PER_SAVE: u32 = 20;

/// The saves along the way. One that fails stops nothing, since the next may succeed.
pub struct Saves<'a> {
    interval: Option<Duration>,
    due: Option<Instant>,
    has_failed: bool,
    tell: &'a dyn Fn(&str),
}

impl<'a> Saves<'a> {
    pub fn every(interval: Option<Duration>, tell: &'a dyn Fn(&str)) -> Self {
        let due = Instant::now().checked_add(interval.unwrap_or(INTERVAL));
        Self { interval, due, has_failed: false, tell }
    }

    pub fn if_due(&mut self, save: impl FnOnce() -> Result<()>) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            self.now(save);
        }
    }

    pub fn now(&mut self, save: impl FnOnce() -> Result<()>) {
        let began = Instant::now();
        if let Err(error) = save()
            && !std::mem::replace(&mut self.has_failed, true)
        {
            (self.tell)(&format!("Warning: {error}. The work goes on, and is saved at the next chance."));
        }
        let usual = INTERVAL.max(began.elapsed() * WORK_PER_SAVE);
        self.due = Instant::now().checked_add(self.interval.unwrap_or(usual));
    }
}

impl Destination {
    /// Saves the job for the last time. If its files cannot be written, it goes in others, which are given and
    /// which the error names.
    pub fn save_at_last(&self, job: &mut dyn Job) -> (Result<()>, Option<Self>) {
        let Err(error) = persistently(|| self.save(job)) else { return (Ok(()), None) };
        let name = self.main_file();
        let Some(other) = self.save_beside(name, job).or_else(|| {
            let folder = tempfile::Builder::new().prefix("ludolab-").tempdir().ok()?;
            let other = self.save_beside(&folder.path().join(name.file_name()?), job)?;
            let _ = folder.keep();
            Some(other)
        }) else {
            return (Err(error), None);
        };
        let state = other.resumed_from().into_iter();
        let files: Vec<_> =
            if job.status().is_finished { other.products(job).collect() } else { state.collect() };
        let files = listed(files.iter().map(|path| path.display().to_string()));
        (Err(Error::Failed(format!("{error}. Nothing is lost: the work is in {files} instead"))), Some(other))
    }

    /// Saves the job under the first numbered form of `name` that no file has.
    fn save_beside(&self, name: &Path, job: &mut dyn Job) -> Option<Self> {
        let out = numbered_names(name).find(|name| is_unused(name))?;
        let other = self.renamed(job, out).ok()?;
        if other.save(job).is_err() {
            // Half of a result is of no use, and these names were free.
            other.products(job).for_each(|path| drop(std::fs::remove_file(path)));
            other.remove_circumstances();
            return None;
        }
        Some(other)
    }
}

fn is_unused(name: &Path) -> bool {
    let beside = ["csv", "json"].map(|extension| name.with_extension(extension));
    !beside.into_iter().chain(states_of(name)).any(|path| path.exists())
}
