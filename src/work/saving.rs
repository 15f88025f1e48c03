//! When the work is saved, and what is done if it cannot be.

use std::path::Path;
use std::time::{Duration, Instant};

use ludolab_core::{Error, Result};

use super::destination::Destination;
use super::names::states_of;
use super::policy::persistently;
use super::task::Listener;
use crate::files::numbered_names;
use crate::report::listed;
use crate::run::Work;

const INTERVAL: Duration = Duration::from_secs(1);
/// A checkpoint can be gigabytes, so by default the work goes on this many times as long as a save took.
const WORK_PER_SAVE: u32 = 20;

/// The saves along the way. One that fails stops nothing, since the next may succeed.
pub struct Saves<'a> {
    interval: Option<Duration>,
    due: Option<Instant>,
    has_failed: bool,
    listener: &'a dyn Listener,
}

impl<'a> Saves<'a> {
    pub fn every(interval: Option<Duration>, listener: &'a dyn Listener) -> Self {
        let due = Instant::now().checked_add(interval.unwrap_or(INTERVAL));
        Self { interval, due, has_failed: false, listener }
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
            self.listener
                .tell(&format!("Warning: {error}. The work goes on, and is saved at the next chance."));
        }
        let usual = INTERVAL.max(began.elapsed() * WORK_PER_SAVE);
        self.due = Instant::now().checked_add(self.interval.unwrap_or(usual));
    }
}

impl Destination {
    /// Saves the work for the last time. If its files cannot be written, it is saved under another
    /// name. The error then says so, and comes with the new destination.
    pub(super) fn save_at_last(&self, work: &mut dyn Work) -> (Result<()>, Option<Self>) {
        let Err(error) = persistently(|| self.save(work)) else { return (Ok(()), None) };
        let name = self.main_file();
        let Some(other) = self.save_beside(name, work).or_else(|| {
            let folder = tempfile::Builder::new().prefix("ludolab-").tempdir().ok()?;
            let other = self.save_beside(&folder.path().join(name.file_name()?), work)?;
            let _ = folder.keep();
            Some(other)
        }) else {
            return (Err(error), None);
        };
        let state = other.resumed_from().into_iter();
        let files: Vec<_> =
            if work.status().is_finished { other.products(work).collect() } else { state.collect() };
        let files = listed(files.iter().map(|path| path.display().to_string()));
        (Err(Error::Failed(format!("{error}. Nothing is lost: the work is in {files} instead"))), Some(other))
    }

    /// Saves the work under the first numbered form of `name` that no file has.
    fn save_beside(&self, name: &Path, work: &mut dyn Work) -> Option<Self> {
        let out = numbered_names(name).find(|name| is_unused(name))?;
        let other = self.renamed(work, out).ok()?;
        if other.save(work).is_err() {
            // Half of a result is of no use, and these names were free.
            other.products(work).for_each(|path| drop(std::fs::remove_file(path)));
            other.remove_resume_settings();
            return None;
        }
        Some(other)
    }
}

fn is_unused(name: &Path) -> bool {
    let beside = ["csv", "json"].map(|extension| name.with_extension(extension));
    !beside.into_iter().chain(states_of(name)).any(|path| path.exists())
}
