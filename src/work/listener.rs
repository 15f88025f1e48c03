//! What a task tells its caller as it goes.

use crate::run::Status;

/// Who is told how a task goes, on any of its threads. `()` listens to nothing.
pub trait Listener: Sync {
    /// A sentence for the user, such as how long the work will take.
    fn tell(&self, _note: &str) {}

    /// How far the work has got, each time that it grows.
    fn progress(&self, _status: &Status) {}

    /// How much is done each second, in the units of [`Status`].
    fn pace(&self, _per_second: f64) {}
}

impl Listener for () {}
