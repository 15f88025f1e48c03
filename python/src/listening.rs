//! What work has to say on its own threads, held until the thread that has the GIL can take it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ludolab::run::Status;
use ludolab::work::Listener;

#[derive(Default)]
pub struct Inbox(Mutex<News>);

#[derive(Default)]
pub struct News {
    /// The notes that the user has not been told yet.
    pub notes: Vec<String>,
    /// The work done, and the work in all.
    pub progress: (u64, u64),
    pub pace: Option<f64>,
}

impl Inbox {
    pub fn news(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Listener for Inbox {
    fn tell(&self, note: &str) {
        self.news().notes.push(note.to_owned());
    }

    fn progress(&self, status: &Status) {
        self.news().progress = (status.done, status.total);
    }

    fn pace(&self, per_second: f64) {
        self.news().pace = Some(per_second);
    }
}
