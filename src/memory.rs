//! How much memory there is for large arrays.

pub use ludolab_solver::{Words, describe};
use sysinfo::{Process, ProcessesToUpdate, System};

/// The bytes that this process can take without swapping, if the system tells.
pub fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // A job's limit is on its own control group, which need not be the root.
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_processes(ProcessesToUpdate::Some(&[own]), false);
    let limits = system.process(own).and_then(Process::cgroup_limits);
    let container = limits.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(container.unwrap_or(u64::MAX))).filter(|&bytes| bytes > 0)
}
