//! Seeing a job through: progress, checkpoints, interruption and the final files.

use std::any::Any;
use std::time::{Duration, Instant};

use ludolab_core::{Error, Result};

use super::destination::Destination;
use crate::job::{Job, Status, Watch};
use crate::run::{Detail, GameLog, Run, Runner};

const RECORD_INTERVAL: Duration = Duration::from_secs(1);
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(600);
/// A checkpoint can be gigabytes, so by default saving takes at most one part in this many of the time.
const WORK_PER_SAVE: u32 = 20;

/// One stretch of work on a job, until it is finished or is stopped.
#[derive(Debug)]
pub struct Sitting<'a> {
    runner: &'a Runner,
    destination: &'a Destination,
    interval: Option<Duration>,
}

/// How a sitting ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ending {
    /// The work done in it, in the units of [`Status`].
    pub done: u64,
    /// How long that took.
    pub time: Duration,
    /// Why the work stopped, if it did not finish.
    pub stopped: Result<()>,
    /// Whether what it had done could then be saved.
    pub saved: Result<()>,
}

impl Ending {
    /// The first thing that went wrong.
    pub fn result(self) -> Result<()> {
        self.stopped.and(self.saved)
    }
}

impl<'a> Sitting<'a> {
    /// It saves a record every second, or a checkpoint every ten minutes; less often if saving is slow.
    pub fn new(runner: &'a Runner, destination: &'a Destination) -> Self {
        Self { runner, destination, interval: None }
    }

    /// The same sitting, saving this often if an `interval` is given.
    #[must_use]
    pub fn saving_every(self, interval: Option<Duration>) -> Self {
        Self { interval, ..self }
    }

    /// Does what is left of the job, and shows each step to `show`. However that ends, what was done is
    /// saved. It fails only if the job cannot be started.
    pub fn finish(&self, job: &mut dyn Job, show: &mut dyn FnMut(&Status)) -> Result<Ending> {
        let clock = Instant::now();
        job.start(self.runner, self.destination.earlier())?;
        let log = self.open_log(job)?;
        let has_checkpoint = job.products().has_checkpoint();
        if !has_checkpoint {
            self.destination.save(job)?;
        }
        let before = job.status();
        show(&before);
        let usual = if has_checkpoint { CHECKPOINT_INTERVAL } else { RECORD_INTERVAL };
        let mut due = Instant::now().checked_add(self.interval.unwrap_or(usual));
        let stopped = self.step(job, log, &mut |job| {
            let status = job.status();
            show(&status);
            let began = Instant::now();
            // The last save comes once the rows are safe.
            if due.is_some_and(|due| began >= due) && !status.is_finished {
                self.destination.save(job)?;
                let interval = self.interval.unwrap_or(usual.max(began.elapsed() * WORK_PER_SAVE));
                due = Instant::now().checked_add(interval);
            }
            Ok(())
        });
        let time = clock.elapsed();
        let stopped = match stopped {
            // A job that finds what was asked of it impossible has nothing more that is worth keeping.
            Err(refusal @ Error::Input(_)) => return Err(refusal),
            other => other,
        };
        let saved = self.destination.save(job);
        Ok(Ending { done: job.status().done.saturating_sub(before.done), time, stopped, saved })
    }

    fn open_log(&self, job: &dyn Job) -> Result<Option<GameLog>> {
        let run = (job as &dyn Any).downcast_ref::<Run>();
        run.zip(self.destination.rows.as_ref())
            .map(|(run, rows)| GameLog::open(rows, run, self.runner))
            .transpose()
    }

    fn step(&self, job: &mut dyn Job, log: Option<GameLog>, watch: Watch<'_>) -> Result<()> {
        let Some((run, mut log)) = (job as &mut dyn Any).downcast_mut::<Run>().zip(log) else {
            return job.step(self.runner, watch);
        };
        let mut written = Ok(());
        let played = run.play_watched(self.runner, Detail::Outcomes, |run, outcomes| {
            log.write(outcomes).inspect_err(|error| written = Err(Error::Failed(error.to_string())))?;
            watch(run)
        });
        // A run that stops early shows its rows, unless they could not all be written.
        played.and(written.and_then(|()| log.finish()))
    }
}
