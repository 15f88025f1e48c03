//! Seeing a job through: progress, checkpoints, interruption and the final files.

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use ludolab_core::{Error, Result};

use super::destination::{Destination, Wishes};
use super::forecast::{Forecaster, Pace, pacing};
use super::kinds::open;
use super::recognition::{Purpose, dismiss_bots, recognise};
use super::revival::{check_others, lost_problem, seat_table};
use super::saving::Saves;
use crate::engine::{Engine, Outcome};
use crate::job::{Job, Status, Watch};
use crate::player::Player;
use crate::run::{Detail, GameLog, Run, Runner};
use crate::solve::{Problem, Solver};

/// Who is told what happens in a sitting, on any of its threads.
pub trait Listener: Sync {
    /// A sentence for the user, such as how long the work will take.
    fn tell(&self, note: &str);

    /// How much is done each second, in the units of [`Status`].
    fn pace(&self, _per_second: f64) {}

    /// Whether a run's games are to be given to [`rows`](Self::rows).
    fn wants_rows(&self) -> bool {
        false
    }

    /// The next games of a run. Those of earlier sittings are played again for this.
    fn rows(&self, _outcomes: &[Outcome]) {}
}

impl<F: Fn(&str) + Sync> Listener for F {
    fn tell(&self, note: &str) {
        self(note);
    }
}

/// One stretch of work on a job, until it is finished or is stopped.
pub struct Sitting<'a> {
    runner: &'a Runner,
    destination: &'a Destination,
    interval: Option<Duration>,
    allows_edits: bool,
    listener: &'a dyn Listener,
}

/// How a sitting ended.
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
    /// The files that it was saved in instead, if it could not be.
    pub elsewhere: Option<Destination>,
    /// The solving of its table, if it stopped in that.
    solver: Option<Box<Solver>>,
}

impl Ending {
    /// The first thing that went wrong.
    pub fn result(self) -> Result<()> {
        self.stopped.and(self.saved)
    }
}

impl<'a> Sitting<'a> {
    /// It saves every second, or less often if saving is slow.
    pub fn new(runner: &'a Runner, destination: &'a Destination) -> Self {
        Self { runner, destination, interval: None, allows_edits: false, listener: &|_: &str| () }
    }

    /// The same sitting, saving this often if an `interval` is given.
    #[must_use]
    pub fn saving_every(self, interval: Option<Duration>) -> Self {
        Self { interval, ..self }
    }

    /// The same sitting, which may go on with a bot whose files were edited, if it still answers as it did.
    #[must_use]
    pub fn allowing_edits(self, allows_edits: bool) -> Self {
        Self { allows_edits, ..self }
    }

    /// The same sitting, with someone to tell.
    #[must_use]
    pub fn telling(self, listener: &'a dyn Listener) -> Self {
        Self { listener, ..self }
    }

    /// Does what is left of the job, and shows each step to `show`. However that ends, what was done is
    /// saved. It fails only if the job cannot be started.
    pub fn finish(&self, job: &mut dyn Job, show: &mut dyn FnMut(&Status)) -> Result<Ending> {
        let mut forecasters = [Forecaster::of(job), Forecaster::of(job)];
        let measure = (job.status(), forecasters[0].games_each());
        let listener = self.listener;
        let heed = |status: &Status, pace| {
            let (Pace::About(per_second) | Pace::AtMost(per_second)) = pace;
            listener.pace(per_second);
            // Solving a table and playing the games are forecast apart.
            let forecast = forecasters[usize::from(status.stage.is_some())].forecast(status, pace);
            forecast.iter().for_each(|forecast| listener.tell(forecast));
        };
        let ending = pacing(self.runner.meter(), measure, heed, |pace| {
            self.see_through(job, &mut |status| {
                pace(status);
                show(status);
            })
        });
        dismiss_bots(job);
        ending
    }

    /// Goes on from any earlier sitting, for a caller that has the games played elsewhere. It starts no bot unasked.
    pub fn take_up(&self, job: &mut dyn Job) -> Result<()> {
        self.start(job, |_| false)
    }

    fn start(&self, job: &mut dyn Job, is_asked: fn(&Player) -> bool) -> Result<()> {
        let earlier = self.destination.earlier();
        if let Some(mut stored) = earlier.map(open).transpose()? {
            let pairs = job.participants().iter_mut().zip(stored.participants());
            pairs.for_each(|(live, stored)| live.adopt_fingerprint(stored));
        } else if job.status().done == 0 {
            // With no games played, there are none to be mixed.
            job.participants().iter_mut().for_each(Player::forget_fingerprint);
        }
        if !job.status().is_finished {
            let state =
                earlier.or(self.destination.opened_from.as_deref()).or(self.destination.resumed_from());
            // A function is asked only what is needed for its games, unless they are to be stored.
            let is_asked = |player: &Player| is_asked(player) || player.is_function() && state.is_some();
            recognise(
                job,
                self.runner,
                is_asked,
                Purpose::GoingOn { state, allows_edits: self.allows_edits },
            )?;
        }
        job.start(self.runner, earlier)
    }

    fn see_through(&self, job: &mut dyn Job, show: &mut dyn FnMut(&Status)) -> Result<Ending> {
        self.start(job, Player::is_command_allowed)?;
        let before = job.status();
        let tell = |note: &str| self.listener.tell(note);
        let mut saves = Saves::every(self.interval, &tell);
        let mut solver = None;
        let solved = lost_problem(job).map_or(Ok(()), |problem| {
            check_others(job, self.runner)?;
            saves.now(|| self.destination.save(job));
            self.solve(problem, &mut solver, &mut saves, show)?;
            solver.take().map_or(Ok(()), |solved| seat_table(job, *solved))
        });
        let clock = Instant::now();
        let stopped = match solved {
            Ok(()) => {
                let log = self.open_log(job)?;
                self.play(job, log, &mut saves, show)
            }
            unsolved => unsolved,
        };
        let time = clock.elapsed();
        if let Err(refusal @ Error::Input(_)) = stopped {
            // A job that finds what was asked of it impossible has nothing that is worth going on from.
            self.destination.discard_new_checkpoint();
            return Err(refusal);
        }
        let (saved, elsewhere) = self.destination.save_at_last(job);
        let saved = saved.and(save_solver(solver.as_deref(), elsewhere.as_ref().unwrap_or(self.destination)));
        let done = job.status().done.saturating_sub(before.done);
        Ok(Ending { done, time, stopped, saved, elsewhere, solver })
    }

    fn solve(
        &self,
        problem: Problem,
        solver: &mut Option<Box<Solver>>,
        saves: &mut Saves<'_>,
        show: &mut dyn FnMut(&Status),
    ) -> Result<()> {
        self.listener.tell(&format!("Solving {}.", problem.fit(None)?));
        let earlier = self.destination.solving().filter(|path| path.exists());
        let begun = earlier.into_iter().try_fold(Solver::new(problem, self.runner)?, Solver::resume)?;
        solver.insert(Box::new(begun)).advance(self.runner, &mut |solver| {
            show(&solver.status());
            saves.if_due(|| save_solver(Some(solver), self.destination));
            Ok(())
        })?;
        if self.destination.solving().is_some_and(Path::exists) {
            saves.now(|| save_solver(solver.as_deref(), self.destination));
        }
        Ok(())
    }

    fn play(
        &self,
        job: &mut dyn Job,
        log: Option<GameLog>,
        saves: &mut Saves<'_>,
        show: &mut dyn FnMut(&Status),
    ) -> Result<()> {
        if !job.products().has_checkpoint() {
            saves.now(|| self.destination.save(job));
        }
        show(&job.status());
        self.step(job, log, &mut |job| {
            let status = job.status();
            show(&status);
            // The last save comes once the rows are safe.
            if !status.is_finished {
                saves.if_due(|| self.destination.save(job));
            }
            Ok(())
        })
    }

    fn open_log(&self, job: &dyn Job) -> Result<Option<GameLog>> {
        let run = (job as &dyn Any).downcast_ref::<Run>();
        run.zip(self.destination.rows.as_ref())
            .map(|(run, rows)| GameLog::open(rows, run, self.runner))
            .transpose()
    }

    fn step(&self, job: &mut dyn Job, mut log: Option<GameLog>, watch: Watch<'_>) -> Result<()> {
        let has_rows = log.is_some() || self.listener.wants_rows();
        let Some(run) = (job as &mut dyn Any).downcast_mut::<Run>().filter(|_| has_rows) else {
            return job.step(self.runner, watch);
        };
        if self.listener.wants_rows() {
            run.play_again(0, self.runner, |outcomes| {
                self.listener.rows(outcomes);
                Ok(())
            })?;
        }
        let mut is_whole = true;
        let played = run.play_watched(self.runner, Detail::Outcomes, |run, outcomes| {
            self.listener.rows(outcomes);
            log.iter_mut().try_for_each(|log| log.write(outcomes)).inspect_err(|_| is_whole = false)?;
            watch(run)
        });
        // A run that stops early shows its rows, unless they could not all be written.
        played.and(log.filter(|_| is_whole).map_or(Ok(()), GameLog::finish))
    }
}

fn save_solver(solver: Option<&Solver>, destination: &Destination) -> Result<()> {
    solver.zip(destination.solving()).map_or(Ok(()), |(solver, path)| solver.save(path))
}

/// Saves a job that had no files, and was cut short, under a new name. `ending` is that of its last sitting.
pub fn keep(job: &mut dyn Job, wishes: &Wishes, ending: Option<&Ending>) -> Result<Destination> {
    // A function that cannot be asked now goes without a fingerprint, rather than the games without a record.
    let runner = Runner::new(Some(1), Engine::Auto)?;
    let _ = recognise(job, &runner, Player::is_function, Purpose::Keeping);
    let destination = Destination::unused(job, wishes)?;
    let destination = match destination.save_at_last(job) {
        (_, Some(elsewhere)) => elsewhere,
        (saved, None) => saved.map(|()| destination)?,
    };
    save_solver(ending.and_then(|ending| ending.solver.as_deref()), &destination).map(|()| destination)
}

impl fmt::Debug for Sitting<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Sitting").field("destination", self.destination).finish_non_exhaustive()
    }
}

impl fmt::Debug for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Ending")
            .field("stopped", &self.stopped)
            .field("saved", &self.saved)
            .finish_non_exhaustive()
    }
}
