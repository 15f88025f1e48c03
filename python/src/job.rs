//! Runs and studies: begun, played, joined and written out.

use std::path::PathBuf;

use ludolab::record::{Record, Recorded, Stored};
use ludolab::report::Report;
use ludolab::run::{Divisible, Shard};
use ludolab::solve::{Play, Problem, Solver};
use ludolab::study::{Comparison, Luck, Tournament, Tuning};
use ludolab::{AtomicFile, Player, Run, Runner, Work};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::player::{Strategy, blame, players_of};
use crate::setup::Setup;
use crate::waiting::{Machine, Progress};

/// A result as JSON, as text, as CSV and as a record, and the strategy that it made.
type Forms = (String, String, String, String, Option<Strategy>);

fn forms(result: &(impl Report + Recorded), made: Option<Player>) -> ludolab::Result<Forms> {
    Ok((result.json()?, result.text(), result.csv()?, result.to_record()?, made.map(Strategy::from)))
}

fn play(work: &mut impl Work, runner: &Runner, progress: Progress<'_>) -> ludolab::Result<()> {
    work.advance(runner, &mut |work| {
        let (done, total) = work.progress();
        progress(done, total);
        Ok(())
    })
}

/// Evaluates `$body` with `$work` as whichever kind the job is.
macro_rules! with_work {
    ($stored:expr, $work:ident => $body:expr) => {
        match $stored {
            Stored::Run($work) => $body,
            Stored::Comparison($work) => $body,
            Stored::Tournament($work) => $body,
            Stored::Tuning($work) => $body,
            Stored::Luck($work) => $body,
            _ => unreachable!("no job is made of anything else"),
        }
    };
}

#[pyclass(module = "ludolab._native")]
pub struct Job {
    work: Stored,
    strategies: Vec<Strategy>,
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn run(setup: &Setup, strategies: Vec<Strategy>, games: u64) -> PyResult<Self> {
        let run = Run::new(setup.0.clone(), players_of(&strategies), games).or_raise()?;
        Ok(Self { work: Stored::Run(run), strategies })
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
        Ok(Self { work: Stored::Comparison(comparison), strategies: strategies.into() })
    }

    #[staticmethod]
    fn tournament(setup: &Setup, strategies: Vec<Strategy>, players: usize, games: u64) -> PyResult<Self> {
        let tournament =
            Tournament::new(setup.0.clone(), players_of(&strategies), players, games).or_raise()?;
        Ok(Self { work: Stored::Tournament(tournament), strategies })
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
        Ok(Self { work: Stored::Tuning(tuning), strategies })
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
        Ok(Self { work: Stored::Luck(luck), strategies: vec![field] })
    }

    fn restrict(&mut self, index: u32, count: u32) -> PyResult<()> {
        let shard = Some(format!("{index}/{count}").parse::<Shard>().or_raise()?);
        match &mut self.work {
            Stored::Run(run) => run.restrict(shard).or_raise(),
            Stored::Tournament(tournament) => tournament.restrict(shard).or_raise(),
            _ => Err(refusal("only runs and tournaments have shards")),
        }
    }

    fn merge(&mut self, record: String) -> PyResult<()> {
        let record = Record::parse(record, "a worker's record").or_raise()?;
        match &mut self.work {
            Stored::Run(run) => run.merge(&record.open().or_raise()?).or_raise(),
            Stored::Tournament(tournament) => tournament.merge(&record.open().or_raise()?).or_raise(),
            _ => Err(refusal("only runs and tournaments have shards")),
        }
    }

    /// Games played, and the most that will be.
    fn progress(&self) -> (u64, u64) {
        with_work!(&self.work, work => work.progress())
    }

    fn play(&mut self, py: Python<'_>, machine: &Machine) -> PyResult<()> {
        let stored = &mut self.work;
        let played =
            machine.wait_for(py, |runner, progress| with_work!(stored, work => play(work, runner, progress)));
        blame(&self.strategies, played)
    }

    fn record(&self) -> PyResult<String> {
        with_work!(&self.work, work => work.to_record()).or_raise()
    }

    fn forms(&self) -> PyResult<Forms> {
        with_work!(&self.work, work => forms(work, work.strategy())).or_raise()
    }
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    machine: &Machine,
    setup: &Setup,
    plays: [Option<Strategy>; 2],
    residual: f64,
) -> PyResult<Forms> {
    const STEPS: u64 = 1000;
    let plays = plays.map(|play| play.map_or(Play::Best, |strategy| Play::As(strategy.player)));
    let problem = Problem::new(setup.0.rules.clone(), plays, residual).or_raise()?;
    machine.wait_for(py, |runner, progress| {
        problem.fit(None)?;
        let mut solver = Solver::new(problem, runner)?;
        solver.advance(runner, &mut |solver| {
            progress((solver.progress() * STEPS as f64) as u64, STEPS);
            Ok(())
        })?;
        forms(&solver.solution(), solver.into_player().ok())
    })
}

#[pyfunction]
pub fn save_result(path: PathBuf, csv: &str, record: &str) -> PyResult<()> {
    let beside = path.with_extension("json");
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        return Err(refusal(format!("{} is where the CSV goes; end it in .csv", path.display())));
    }
    if beside.exists() && Record::read(&beside).is_err() {
        return Err(refusal(format!(
            "saving would also replace {}; move it, or choose another name",
            beside.display()
        )));
    }
    AtomicFile::create(&path).or_raise()?;
    AtomicFile::save(&beside, record.as_bytes())
        .and_then(|()| AtomicFile::save(&path, csv.as_bytes()))
        .or_raise()
}
