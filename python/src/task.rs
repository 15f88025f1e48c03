//! Long work as Python holds it: playing it, sharing it among workers, and keeping it if it is cut short.

use std::any::Any;
use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

use ludolab::record::Record;
use ludolab::run::{GameColumns, Products};
use ludolab::work::{self, Forecaster, TaskOptions};
use ludolab::{Error, Player, Run};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{OrRaise, refusal};
use crate::player::{Strategy, blame};
use crate::waiting::Machine;

/// A result as JSON, as text, as CSV and as a record, the strategy that it made, and the files that were read.
type Forms = (String, String, Option<String>, Option<String>, Option<Strategy>, Vec<PathBuf>);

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

/// One call's work. It holds its files from when it claims them until it is closed.
#[pyclass(module = "ludolab._native")]
pub struct Task {
    task: work::Task,
    /// The strategies that the call was given.
    #[pyo3(get)]
    strategies: Vec<Strategy>,
    forecaster: Forecaster,
}

impl Task {
    pub fn new(mut task: work::Task, strategies: Vec<Strategy>) -> Self {
        task.options.takes_strategy = true;
        Self { forecaster: Forecaster::of(&*task.work), task, strategies }
    }
}

#[pymethods]
impl Task {
    /// A worker's part of the work in a `record`: the games from `start` to `end`. The `strategies` take the place
    /// of its players, since a record holds no function and no unsaved table, and lets no bot start.
    #[staticmethod]
    fn of_games(record: String, strategies: Vec<Strategy>, start: u64, end: u64) -> PyResult<Self> {
        let mut work =
            work::from_record(&Record::parse(record, "the client's record").or_raise()?).or_raise()?;
        work::divisible(&mut *work).or_raise()?.coverage_mut().confine(start..end);
        for player in work.participants() {
            let is_partial = player.lacks_code() || player.is_lost_table();
            let mut live = strategies.iter().map(|strategy| &strategy.player);
            if let Some(live) =
                live.find(|live| live.name() == player.name() && (is_partial || *live == player))
            {
                player.clone_from(live);
            }
        }
        Ok(Self::new(work::Task::new(work, TaskOptions::default()), strategies))
    }

    /// Gives resumed work the code of its `functions`, which a record cannot hold.
    fn take_functions(&mut self, functions: Vec<Strategy>) -> PyResult<()> {
        let is_complete = self.task.work.is_complete();
        for player in self.task.work.participants() {
            if let Some(given) = functions.iter().find(|given| given.player.name() == player.name()) {
                player.take_code_of(&given.player);
            }
            if player.lacks_code() && !is_complete {
                let name = player.name();
                return Err(refusal(format!(
                    "a record cannot hold the function `{name}`; give it in `functions`"
                )));
            }
        }
        self.strategies = functions;
        Ok(())
    }

    #[getter]
    fn kind(&self) -> &str {
        self.task.work.record_kind()
    }

    /// Does what `--bot-timeout` does.
    fn limit_replies(&mut self, seconds: f64) -> PyResult<()> {
        let limit = Duration::try_from_secs_f64(seconds).map_err(|_| {
            refusal(format!("`bot_timeout` is a number of seconds, such as 0.5 or 60, not {seconds}"))
        })?;
        self.task.options.bot_timeout = Some(limit);
        let mut bots = self.task.work.participants().iter_mut().filter(|player| player.is_command_allowed());
        bots.try_for_each(|bot| bot.allow_command(limit)).or_raise()
    }

    /// Claims the files that the call named. It gives the one that holds an earlier start of the same work, if any does.
    fn claim_files(&mut self) -> PyResult<Option<&Path>> {
        self.task.claim_named_files().or_raise()?;
        Ok(self.task.destination().earlier_start())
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
        let Self { task, strategies, .. } = self;
        task.columns = match (wants_rows, (&*task.work as &dyn Any).downcast_ref::<Run>()) {
            (false, _) => None,
            (true, Some(run)) => Some(GameColumns::new(run.players().len())),
            (true, None) => return Err(refusal("only a run has a row for each game")),
        };
        let mut is_blamed = false;
        let played = machine.wait_for(py, |runner, inbox| {
            let saved = task.finish(runner, inbox).and_then(|ending| ending.stopped.map(|()| ending.saved));
            is_blamed = matches!(saved, Err(Error::Strategy { .. }));
            Ok(saved?.err())
        });
        is_blamed |= strategies.iter().any(|strategy| strategy.has_exited(py));
        let rows = task.columns.take();
        // An exception that a function raised is cleared even if it is not the cause, so that no later call reports it.
        let unsaved =
            if is_blamed { blame(strategies, played) } else { blame(strategies, Ok(())).and(played) }?;
        Ok((rows.map(|rows| columns_of(py, rows)).transpose()?, unsaved.map(|error| error.to_string())))
    }

    /// Goes on from any earlier start, for games that are then played elsewhere and merged.
    fn take_up(&mut self, py: Python<'_>, machine: &Machine) -> PyResult<()> {
        blame(&self.strategies, machine.wait_for(py, |runner, _| self.task.take_up(runner)))
    }

    fn record(&self) -> PyResult<String> {
        self.task.work.to_record().or_raise()
    }

    /// The ranges of games that have not been played.
    fn missing(&mut self) -> PyResult<Vec<(u64, u64)>> {
        let missing = work::divisible(&mut *self.task.work).or_raise()?.coverage().missing();
        Ok(missing.into_iter().map(|games| (games.start, games.end)).collect())
    }

    fn merge(&mut self, record: String) -> PyResult<()> {
        let record = Record::parse(record, "a worker's record").or_raise()?;
        work::divisible(&mut *self.task.work).and_then(|whole| work::merge(whole, &record)).or_raise()
    }

    /// The work done, and the most that there will be.
    fn progress(&self) -> (u64, u64) {
        self.task.work.progress()
    }

    /// Saves games that were merged, and gives what went wrong, if anything did.
    fn save(&mut self, py: Python<'_>) -> Option<String> {
        let task = &mut self.task;
        let saved = py.detach(|| if task.work.is_complete() { task.save_or_relocate() } else { task.save() });
        saved.err().map(|error| error.to_string())
    }

    /// What to tell the user, if anything, now that so many games are played each second.
    fn forecast(&mut self, per_second: f64) -> Option<String> {
        self.forecaster.at_pace(&self.task.work.status(), per_second)
    }

    /// Makes sure that the work so far is in a file. `None` if it was cut short before it had started.
    fn keep(&mut self, py: Python<'_>) -> PyResult<Option<Kept>> {
        let Self { task, strategies, .. } = self;
        let is_kept = py.detach(|| task.keep());
        if !blame(strategies, Ok(())).and(is_kept.or_raise())? {
            return Ok(None);
        }
        let out = task.destination().main_file();
        let functions: Vec<_> = strategies.iter().filter(|each| each.is_function()).collect();
        Ok(Some(Kept {
            state: task.destination().state_file().map(PathBuf::from).unwrap_or_default(),
            has_bots: task.work.participants().iter().any(|player| player.command().is_some()),
            suits_program: functions.is_empty() && task.work.check_strategy(&out).is_ok(),
            functions: functions.iter().map(|each| each.player.name().to_owned()).collect(),
            out,
        }))
    }

    fn close(&mut self) {
        self.task.close();
    }

    /// All that a Python result is built from, so that it needs the task no longer.
    fn forms(&mut self) -> PyResult<Forms> {
        let work::Task { work, options, .. } = &mut self.task;
        // The result may be saved later from another folder, and must not replace its inputs or its rows.
        let inputs = options.all_inputs(&mut **work).into_iter().chain(options.per_game.clone());
        let inputs: Vec<_> = inputs.flat_map(absolute).collect();
        let findings = work.findings().ok_or_else(|| refusal("the work is not finished"))?;
        let (csv, record) = match work.products() {
            Products::Strategy(_) => (None, None),
            _ => (Some(findings.csv().or_raise()?), Some(work.to_record().or_raise()?)),
        };
        let replaceable = options.started_from.as_ref().and_then(Player::file);
        let others = inputs.iter().filter(|input| Some(input.as_path()) != replaceable);
        let made = work.made_strategy().map(|player| player.made_from(others.cloned()).into());
        Ok((findings.json().or_raise()?, findings.text(), csv, record, made, inputs))
    }
}

fn columns_of(py: Python<'_>, rows: GameColumns) -> PyResult<Bound<'_, PyDict>> {
    let columns = PyDict::new(py);
    columns.set_item("game", rows.games.into_pyarray(py))?;
    rows.others.into_iter().try_for_each(|(name, column)| columns.set_item(name, column.into_pyarray(py)))?;
    Ok(columns)
}
