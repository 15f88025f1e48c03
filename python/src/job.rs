//! Runs and studies: begun, played, joined and written out.

use std::path::PathBuf;

use ludolab::Run;
use ludolab::record::Record;
use ludolab::run::Shard;
use ludolab::solve::{Play, Problem, SolveJob};
use ludolab::study::{Comparison, Luck, Tournament, Tuning};
use ludolab::work::{self, Contents};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::player::{Strategy, blame, players_of};
use crate::setup::Setup;
use crate::waiting::Machine;

/// A result as JSON, as text, as CSV and as a record, and the strategy that it made.
type Forms = (String, String, Option<String>, Option<String>, Option<Strategy>);

#[pyclass(module = "ludolab._native")]
pub struct Job {
    job: Box<dyn work::Job>,
    strategies: Vec<Strategy>,
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn run(setup: &Setup, strategies: Vec<Strategy>, games: u64) -> PyResult<Self> {
        let run = Run::new(setup.0.clone(), players_of(&strategies), games).or_raise()?;
        Ok(Self { job: Box::new(run), strategies })
    }

    #[staticmethod]
    fn compare(
        setup: &Setup,
        strategies: [Strategy; 3],
        players: usize,
        margin: f64,
        games: u64,
    ) -> PyResult<Self> {
        let [a, b, against] = strategies.clone().map(|strategy| strategy.player);
        let comparison =
            Comparison::new(setup.0.clone(), [a, b], against, players, margin / 100.0, games).or_raise()?;
        Ok(Self { job: Box::new(comparison), strategies: strategies.into() })
    }

    #[staticmethod]
    fn tournament(setup: &Setup, strategies: Vec<Strategy>, players: usize, games: u64) -> PyResult<Self> {
        let tournament =
            Tournament::new(setup.0.clone(), players_of(&strategies), players, games).or_raise()?;
        Ok(Self { job: Box::new(tournament), strategies })
    }

    #[staticmethod]
    fn tune(
        setup: &Setup,
        strategies: Vec<Strategy>,
        start: &Strategy,
        fixed: Vec<String>,
        players: usize,
        games: u64,
    ) -> PyResult<Self> {
        let fixed = fixed.iter().map(|name| name.parse()).collect::<Result<_, _>>().or_raise()?;
        let start = Tuning::starting_weights(&start.player).or_raise()?;
        let tuning =
            Tuning::new(setup.0.clone(), players, players_of(&strategies), start, fixed, games).or_raise()?;
        Ok(Self { job: Box::new(tuning), strategies })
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
        Ok(Self { job: Box::new(luck), strategies: vec![field] })
    }

    #[staticmethod]
    fn solve(setup: &Setup, plays: [Option<Strategy>; 2], residual: f64) -> PyResult<Self> {
        let plays = plays.map(|play| play.map_or(Play::Best, |strategy| Play::As(strategy.player)));
        let problem = Problem::new(setup.0.rules.clone(), plays, residual).or_raise()?;
        Ok(Self { job: Box::new(SolveJob::new(problem, None)), strategies: Vec::new() })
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
        Ok((findings.json().or_raise()?, findings.text(), csv, record, strategy.map(Strategy::from)))
    }
}

#[pyfunction]
pub fn save_result(path: PathBuf, csv: &str, record: &str) -> PyResult<()> {
    work::save_results(&path, csv, record).or_raise()
}
