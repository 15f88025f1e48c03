//! A job's files, playing it, and what is kept of it if that is cut short.

use std::any::Any;
use std::path::{Path, PathBuf, absolute};

use ludolab::run::GameColumns;
use ludolab::work::{self, Circumstances, Destination, Ending, Forecaster, Wishes};
use ludolab::{Error, Run};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{OrRaise, refusal};
use crate::job::Job;
use crate::listening::Hearing;
use crate::player::{Strategy, blame};
use crate::waiting::Machine;

/// Where unfinished work is, as the user is told of it.
#[pyclass(frozen, get_all, module = "ludolab._native")]
pub struct Kept {
    /// What to resume.
    state: PathBuf,
    /// The `out` with which the same call goes on.
    out: PathBuf,
    has_bots: bool,
    /// The names of the Python functions that play.
    functions: Vec<String>,
    /// Whether the program too could finish it.
    suits_program: bool,
}

/// How far a sitting has got. Until it has started, the job may be behind what its files hold.
enum Stage {
    /// The job was made by the call.
    New,
    /// It was read from a file.
    Opened,
    /// Its games are played elsewhere, and merged.
    Gathering,
    Ended(Box<Ending>),
}

/// One call's work on a job. It holds the job's files until it is closed.
#[pyclass(module = "ludolab._native")]
pub struct Sitting {
    job: Py<Job>,
    wishes: Wishes,
    destination: Destination,
    allows_edits: bool,
    stage: Stage,
    forecaster: Forecaster,
}

impl Sitting {
    fn in_library<'a>(&'a self, runner: &'a ludolab::Runner) -> work::Sitting<'a> {
        work::Sitting::new(runner, &self.destination).allowing_edits(self.allows_edits)
    }
}

#[pymethods]
impl Sitting {
    /// Without `out` it writes nothing but the rows that are asked for.
    #[new]
    #[pyo3(signature = (job, out = None, per_game = None))]
    fn new(py: Python<'_>, job: Py<Job>, out: Option<PathBuf>, per_game: Option<PathBuf>) -> PyResult<Self> {
        let mut held = job.borrow_mut(py);
        let mut wishes = held.wishes();
        // The result is not to be saved over them.
        held.inputs.extend(per_game.iter().flat_map(absolute));
        (wishes.out, wishes.per_game) = (out, per_game);
        let claim = if wishes.out.is_some() { Destination::choose } else { Destination::for_rows };
        let destination = claim(&mut *held.job, &wishes).or_raise()?;
        let forecaster = Forecaster::of(&*held.job);
        drop(held);
        Ok(Self { job, wishes, destination, allows_edits: false, stage: Stage::New, forecaster })
    }

    /// Opens stored work. `functions` are those of its players that a record cannot hold.
    #[staticmethod]
    fn resuming(
        py: Python<'_>,
        stored: PathBuf,
        functions: Vec<Strategy>,
        allow_commands: bool,
        allows_edits: bool,
    ) -> PyResult<Self> {
        let mut job = work::open(&stored).or_raise()?;
        let before = Circumstances::of(&mut *job, &stored).or_raise()?;
        let here = Path::new(".").canonicalize().ok();
        if let Some(folder) = before.folder.and_then(|folder| folder.canonicalize().ok())
            && Some(&folder) != here.as_ref()
        {
            return Err(refusal(format!(
                "its paths start from {}; go there with os.chdir",
                folder.display()
            )));
        }
        let is_finished = job.status().is_finished;
        for player in job.participants() {
            if let Some(given) = functions.iter().find(|given| given.player.name() == player.name()) {
                player.take_code_of(&given.player);
            }
            if player.lacks_code() && !is_finished {
                let name = player.name();
                return Err(refusal(format!(
                    "a record cannot hold the function `{name}`; give it in `functions`"
                )));
            }
            if allow_commands {
                player
                    .allow_command(before.bot_timeout.unwrap_or(ludolab::strategy::BOT_TIMEOUT))
                    .or_raise()?;
            }
        }
        let forecaster = Forecaster::of(&*job);
        let mut job = Job::opened(job, functions);
        let mut wishes = job.wishes();
        (wishes.per_game, wishes.bot_timeout) = (before.per_game, before.bot_timeout);
        job.inputs.extend(wishes.per_game.clone());
        let destination = Destination::resuming(&mut *job.job, &stored, &wishes).or_raise()?;
        Ok(Self {
            job: Py::new(py, job)?,
            wishes,
            destination,
            allows_edits,
            stage: Stage::Opened,
            forecaster,
        })
    }

    #[getter]
    fn job(&self, py: Python<'_>) -> Py<Job> {
        self.job.clone_ref(py)
    }

    /// The file that holds an earlier start of the same work.
    #[getter]
    fn earlier(&self) -> Option<&Path> {
        self.destination.earlier()
    }

    /// Does what is left. It gives a run's rows as columns if they are wanted, and why the files could not be
    /// written, if they could not: the result is whole all the same.
    #[pyo3(signature = (machine, wants_rows = false))]
    fn play<'py>(
        &mut self,
        py: Python<'py>,
        machine: &Machine,
        wants_rows: bool,
    ) -> PyResult<(Option<Bound<'py, PyDict>>, Option<String>)> {
        let mut held = self.job.borrow_mut(py);
        let Job { job, strategies, .. } = &mut *held;
        let rows = match (wants_rows, (&**job as &dyn Any).downcast_ref::<Run>()) {
            (false, _) => None,
            (true, Some(run)) => Some(GameColumns::new(run.players().len())),
            (true, None) => return Err(refusal("only a run has a row for each game")),
        };
        let hearing = Hearing::new(&machine.inbox, rows);
        let mut ending = None;
        let mut is_blamed = false;
        let played = machine.wait_for(py, |runner, progress| {
            let sitting = self.in_library(runner).telling(&hearing);
            let finished = sitting.finish(&mut **job, &mut |status| progress(status.done, status.total));
            let stopped =
                finished.and_then(|ended| std::mem::replace(&mut ending.insert(ended).stopped, Ok(())));
            stopped.inspect_err(|error| is_blamed = matches!(error, Error::Strategy { .. }))
        });
        // What a function raised is taken in any case, so that it is not held against a later call.
        let played =
            if is_blamed { blame(strategies, played) } else { blame(strategies, Ok(())).and(played) };
        drop(held);
        let unsaved = ending.as_ref().and_then(|ending| ending.saved.as_ref().err()).map(Error::to_string);
        if let Some(ending) = ending {
            self.stage = Stage::Ended(Box::new(ending));
        }
        played?;
        Ok((hearing.into_rows().map(|rows| columns_of(py, rows)).transpose()?, unsaved))
    }

    /// Goes on from any earlier start, for games that are then played elsewhere and merged.
    fn take_up(&mut self, py: Python<'_>, machine: &Machine) -> PyResult<()> {
        let mut held = self.job.borrow_mut(py);
        let Job { job, strategies, .. } = &mut *held;
        blame(strategies, machine.wait_for(py, |runner, _| self.in_library(runner).take_up(&mut **job)))?;
        self.stage = Stage::Gathering;
        Ok(())
    }

    /// Saves games that were merged, and gives what went wrong, if anything did.
    fn save(&self, py: Python<'_>) -> Option<String> {
        let job = &mut *self.job.borrow_mut(py).job;
        let saved = py.detach(|| match job.status().is_finished {
            true => self.destination.save_at_last(job).0,
            false => self.destination.save(job),
        });
        saved.err().map(|error| error.to_string())
    }

    /// What to tell the user, if anything, now that so many games are played each second.
    fn forecast(&mut self, py: Python<'_>, per_second: f64) -> Option<String> {
        self.forecaster.at_pace(&self.job.borrow(py).job.status(), per_second)
    }

    /// Makes sure that the work so far is in a file. `None` if it was cut short before it had started.
    fn keep(&mut self, py: Python<'_>) -> PyResult<Option<Kept>> {
        let mut held = self.job.borrow_mut(py);
        let Job { job, strategies, .. } = &mut *held;
        let job = &mut **job;
        let has_files = self.destination.resumed_from().is_some();
        let (saved, elsewhere) = match &mut self.stage {
            Stage::New if self.destination.earlier().is_none() => return Ok(None),
            Stage::New | Stage::Opened => (Ok(()), None),
            Stage::Ended(ending) if has_files => {
                (std::mem::replace(&mut ending.saved, Ok(())), ending.elsewhere.take())
            }
            Stage::Gathering if has_files => py.detach(|| self.destination.save_at_last(job)),
            stage => {
                // The file of its rows is claimed again.
                self.destination = Destination::default();
                let ending = if let Stage::Ended(ending) = stage { Some(&**ending) } else { None };
                let kept = py.detach(|| work::keep(job, &self.wishes, ending));
                (Ok(()), Some(blame(strategies, Ok(())).and(kept.or_raise())?))
            }
        };
        match elsewhere {
            Some(elsewhere) => self.destination = elsewhere,
            None => saved.or_raise()?,
        }
        let out = self.destination.main_file().to_owned();
        let functions: Vec<_> = strategies.iter().filter(|each| each.is_function()).collect();
        Ok(Some(Kept {
            state: self.destination.resumed_from().map(PathBuf::from).unwrap_or_default(),
            has_bots: job.participants().iter().any(|player| player.command().is_some()),
            suits_program: functions.is_empty() && job.check_strategy(&out).is_ok(),
            functions: functions.iter().map(|each| each.player.name().to_owned()).collect(),
            out,
        }))
    }

    /// Lets go of its files, and of any memory that solving took.
    fn close(&mut self) {
        (self.destination, self.stage) = (Destination::default(), Stage::New);
    }
}

fn columns_of(py: Python<'_>, rows: GameColumns) -> PyResult<Bound<'_, PyDict>> {
    let columns = PyDict::new(py);
    columns.set_item("game", rows.games.into_pyarray(py))?;
    rows.others.into_iter().try_for_each(|(name, column)| columns.set_item(name, column.into_pyarray(py)))?;
    Ok(columns)
}

/// The seed of the unfinished work that `out` belongs to.
#[pyfunction]
pub fn unfinished_seed(out: PathBuf) -> Option<u64> {
    work::unfinished_seed(&out)
}
