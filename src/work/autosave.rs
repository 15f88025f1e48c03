//! How often the work is saved along the way.

use std::time::{Duration, Instant};

use ludolab_core::Result;

use super::listener::Listener;

const INTERVAL: Duration = Duration::from_secs(1);
/// A checkpoint can be gigabytes, so by default the work goes on this many times as long as a save took.
const WORK_PER_SAVE: u32 = 20;

/// Saves at intervals. A save that fails stops nothing, since the next may succeed.
pub struct Autosave<'a> {
    interval: Option<Duration>,
    due: Option<Instant>,
    has_failed: bool,
    listener: &'a dyn Listener,
}

impl<'a> Autosave<'a> {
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
