//! Runs and studies: begun, played, joined and written out.

use std::path::PathBuf;

use ludolab::Run;
use ludolab::record::Record;
use ludolab::run::Shard;
use ludolab::solve::{Play, Problem, SolveJob};
use ludolab::study::{Comparison, Luck, Question, Scope, Tournament, Tuning};
use ludolab::work::{self, Contents, Wishes};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::player::{Strategy, blame, players_of};
use crate::setup::Setup;
use crate::waiting::Machine;

/// A result as JSON, as text, as CSV and as a record, the strategy that it made, and the files that were read.
type Forms = (String, String, Option<String>, Option<String>, Option<Strategy>, Vec<PathBuf>);

#[pyclass(module = "ludolab._native")]
pub struct Job {
    job: Box<dyn work::Job>,
    strategies: Vec<Strategy>,
    /// The files that were read for it, which nothing that it makes may replace.
    inputs: Vec<PathBuf>,
    /// The one of them that its strategy may replace.
    started_from: Option<PathBuf>,
}

impl Job {
    fn new(mut job: impl work::Job + 'static, setup: &Setup, strategies: Vec<Strategy>) -> Self {
        let mut inputs = work::inputs_of(&mut job, &Wishes::default());
        inputs.extend(setup.rules_file());
        Self { job: Box::new(job), strategies, inputs, started_from: None }
    }
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn run(setup: &Setup, strategies: Vec<Strategy>, games: u64) -> PyResult<Self> {
        let run = Run::new(setup.0.clone(), players_of(&strategies), games).or_raise()?;
        Ok(Self::new(run, setup, strategies))
    }

    #[staticmethod]
    fn compare(
        setup: &Setup,
        strategies: [Strategy; 3],
        players: usize,
        margin: f64,
        games: u64,
        no_worse: bool,
    ) -> PyResult<Self> {
        let question = if no_worse { Question::IsNoWorse } else { Question::WhichIsBetter };
        let [a, b, against] = strategies.clone().map(|strategy| strategy.player);
        let comparison =
            Comparison::new(setup.0.clone(), [a, b], against, players, margin / 100.0, games).or_raise()?;
        Ok(Self::new(comparison.asking(question), setup, strategies.into()))
    }

    #[staticmethod]
    fn tournament(setup: &Setup, strategies: Vec<Strategy>, players: usize, games: u64) -> PyResult<Self> {
        let tournament =
            Tournament::new(setup.0.clone(), players_of(&strategies), players, games).or_raise()?;
        Ok(Self::new(tournament, setup, strategies))
    }

    #[staticmethod]
    fn tune(
        setup: &Setup,
        strategies: Vec<Strategy>,
        start: &Strategy,
        keys: [Vec<String>; 4],
        discover: bool,
        players: usize,
        games: Option<u64>,
    ) -> PyResult<Self> {
        let mut scope = Scope::default();
        let params;
        [scope.fix, scope.only, scope.with, params] = keys;
        scope.params = params.iter().map(|range| range.parse()).collect::<Result<_, _>>().or_raise()?;
        scope.discover = discover;
        let tuning =
            Tuning::of(setup.0.clone(), players, players_of(&strategies), &start.player, &scope, games)
                .or_raise()?;
        let mut job = Self::new(tuning, setup, strategies);
        job.inputs.extend(start.player.sources());
        job.started_from = start.player.file().map(PathBuf::from);
        Ok(job)
    }

    #[staticmethod]
    fn luck(
        py: Python<'_>,
        machine: &Machine,
        setup: &Setup,
        field: Strategy,
        strongest: Option<Strategy>,
        players: usize,
        games: Option<u64>,
    ) -> PyResult<Self> {
        let strongest = strongest.map(|strategy| strategy.player);
        let luck = machine.wait_for(py, |runner, _| {
            Luck::prepare(&setup.0, strongest, &field.player, players, games, runner, &|_| ())
        })?;
        Ok(Self::new(luck, setup, vec![field]))
    }

    #[staticmethod]
    fn solve(setup: &Setup, plays: [Option<Strategy>; 2], residual: f64) -> PyResult<Self> {
        let plays = plays.map(|play| play.map_or(Play::Best, |strategy| Play::As(strategy.player)));
        let problem = Problem::new(setup.0.rules.clone(), plays, residual).or_raise()?;
        Ok(Self::new(SolveJob::new(problem, None), setup, Vec::new()))
    }

    fn restrict(&mut self, index: u32, count: u32) -> PyResult<()> {
        work::shards(&mut *self.job).and_then(|shards| shards.want(Some(Shard { index, count }))).or_raise()
    }

    fn merge(&mut self, record: String) -> PyResult<()> {
        let record = Record::parse(record, "a worker's record").or_raise()?;
        work::shards(&mut *self.job).and_then(|shards| shards.merge_record(&record)).or_raise()
    }

    /// The work done, and the most that there will be.
    fn progress(&self) -> (u64, u64) {
        let status = self.job.status();
        (status.done, status.total)
    }

    fn play(&mut self, py: Python<'_>, machine: &Machine) -> PyResult<()> {
        let job = &mut self.job;
        let played = machine.wait_for(py, |runner, progress| {
            job.start(runner, None)?;
            job.step(runner, &mut |job| {
                let status = job.status();
                progress(status.done, status.total);
                Ok(())
            })
        });
        blame(&self.strategies, played)
    }

    fn forms(&self) -> PyResult<Forms> {
        let findings = self.job.findings().ok_or_else(|| refusal("the work is not finished"))?;
        let Contents { csv, record, strategy, .. } = self.job.contents().or_raise()?;
        let others = self.inputs.iter().filter(|&input| Some(input) != self.started_from.as_ref());
        let made = strategy.map(|player| player.made_from(others.cloned()).into());
        Ok((findings.json().or_raise()?, findings.text(), csv, record, made, self.inputs.clone()))
    }
}

#[pyfunction]
pub fn save_result(path: PathBuf, csv: &str, record: &str, inputs: Vec<PathBuf>) -> PyResult<()> {
    work::save_results(&path, csv, record, inputs).or_raise()
}
