//! What a task has to say, held until the calling thread can take it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ludolab::engine::Outcome;
use ludolab::run::{GameColumns, Status};
use ludolab::work::Listener;
use pyo3::prelude::*;

use crate::waiting::Progress;

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct Inbox {
    notes: Mutex<Vec<String>>,
    pace: Mutex<Option<f64>>,
}

impl Inbox {
    pub fn pace(&self) -> Option<f64> {
        *locked(&self.pace)
    }

    /// Gives each new note to `tell`.
    pub fn deliver(&self, py: Python<'_>, tell: Option<&Py<PyAny>>) -> PyResult<()> {
        let notes = std::mem::take(&mut *locked(&self.notes));
        notes.iter().try_for_each(|note| tell.map_or(Ok(()), |tell| tell.call1(py, (note,)).map(drop)))
    }
}

/// Listens to a task on its own threads, which do not have the GIL.
pub struct Collector<'a> {
    inbox: &'a Inbox,
    progress: Progress<'a>,
    rows: Option<Mutex<GameColumns>>,
}

impl<'a> Collector<'a> {
    /// It adds a run's games to `rows`, if there are any.
    pub fn new(inbox: &'a Inbox, progress: Progress<'a>, rows: Option<GameColumns>) -> Self {
        Self { inbox, progress, rows: rows.map(Mutex::new) }
    }

    pub fn into_rows(self) -> Option<GameColumns> {
        self.rows.map(|rows| rows.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Listener for Collector<'_> {
    fn tell(&self, note: &str) {
        locked(&self.inbox.notes).push(note.to_owned());
    }

    fn progress(&self, status: &Status) {
        (self.progress)(status.done, status.total);
    }

    fn pace(&self, per_second: f64) {
        *locked(&self.inbox.pace) = Some(per_second);
    }

    fn wants_rows(&self) -> bool {
        self.rows.is_some()
    }

    fn rows(&self, outcomes: &[Outcome]) {
        if let Some(mut rows) = self.rows.as_ref().map(locked) {
            outcomes.iter().for_each(|outcome| rows.push(outcome));
        }
    }
}
