//! Trying again, since a file system may refuse for a moment, as Windows does while a reader has the file.

use std::time::{Duration, Instant};

/// For one call to the system. Work goes on meanwhile only in memory, so this is short.
pub const MOMENT: Duration = Duration::from_millis(50);

/// For a result that has no later chance of being saved.
pub const LAST_CHANCE: Duration = Duration::from_secs(2);

/// Repeats `attempt` until it succeeds or `patience` has passed since its first failure.
pub fn patiently<T, E>(patience: Duration, mut attempt: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    let mut result = attempt();
    let clock = Instant::now();
    while result.is_err() && clock.elapsed() < patience {
        std::thread::sleep(patience / 10);
        result = attempt();
    }
    result
}
