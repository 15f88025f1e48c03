//! Runs and studies: begun, played, joined and written out.

use std::path::PathBuf;

use ludolab::record::Record;
use ludolab::report::Page;
use ludolab::solve::{Play, Problem, SolveJob};
use ludolab::strategy::{Design, Recipe};
use ludolab::study::{
    Comparison, Grading, Grid, Luck, Question, Scope, Sweep, Tournament, TrainJob, Tuning, Variation,
    WeakenJob, Weakening,
};
use ludolab::work::{self, Contents, PageFile, Wishes};
use ludolab::{Player, Run, Work};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::player::{Strategy, players_of};
use crate::setup::{Setup, check_wishes};
use crate::waiting::Machine;

/// A result as JSON, as text, as CSV and as a record, the strategy that it made, and the files that were read.
type Forms = (String, String, Option<String>, Option<String>, Option<Strategy>, Vec<PathBuf>);

#[pyclass(module = "ludolab._native")]
pub struct Job {
    pub job: Box<dyn work::Job>,
    pub strategies: Vec<Strategy>,
    /// The files that were read for it, which nothing that it makes may replace.
    pub inputs: Vec<PathBuf>,
    /// The strategy that it makes another of, whose file that one may replace.
    started_from: Option<Player>,
    /// What to tell the user about keys that can have no effect.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[derive(FromPyObject)]
enum Values {
    Typed(String),
    Listed(Vec<String>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct GridOptions {
    vary: Vec<(String, Values)>,
    settings: Vec<String>,
    players: Option<usize>,
    position: Option<String>,
    seating: Option<String>,
    first: Option<String>,
}

impl Job {
    fn new(job: impl work::Job + 'static, setup: &Setup, strategies: Vec<Strategy>) -> Self {
        let mut job = Self::opened(Box::new(job), strategies);
        job.inputs.extend(setup.rules_file());
        job
    }

    pub fn opened(mut job: Box<dyn work::Job>, strategies: Vec<Strategy>) -> Self {
        let inputs = work::inputs_of(&mut *job, &Wishes::default());
        Self { job, strategies, inputs, started_from: None, notes: Vec::new() }
    }

    pub fn wishes(&self) -> Wishes {
        let mut wishes = Wishes::default();
        wishes.inputs.clone_from(&self.inputs);
        wishes.takes_strategy = true;
        self.started_from.iter().fold(wishes, Wishes::starting_from)
    }
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn run(
        setup: &Setup,
        strategies: Vec<Strategy>,
        seats: Option<usize>,
        games: u64,
        judge: Option<Strategy>,
    ) -> PyResult<Self> {
        let players = Player::table_for(&setup.0, &players_of(&strategies), seats).or_raise()?;
        let mut run = Run::new(setup.0.clone(), players, games).or_raise()?;
        if let Some(judge) = judge {
            run = run.subtracting_luck(judge.player).or_raise()?;
        }
        Ok(Self::new(run, setup, strategies))
    }

    #[staticmethod]
    fn sweep(setup: &Setup, strategies: Vec<Strategy>, asked: GridOptions, games: u64) -> PyResult<Self> {
        let variation = |(key, values): (String, Values)| match values {
            Values::Typed(values) => format!("{key}={values}").parse(),
            Values::Listed(values) => Variation::new(&key, values),
        };
        let mut grid = Grid::default();
        grid.vary = asked.vary.into_iter().map(variation).collect::<Result<_, _>>().or_raise()?;
        grid.settings = asked.settings;
        grid.players = asked.players;
        grid.position = asked.position;
        let sweep = Sweep::new(setup.0.clone(), players_of(&strategies), &grid, games).or_raise()?;
        check_wishes(sweep.setup(), asked.seating.as_deref(), asked.first.as_deref())?;
        let notes = sweep.notes();
        let mut job = Self::new(sweep, setup, strategies);
        job.inputs.extend(grid.files());
        Ok(Self { notes, ..job })
    }

    #[staticmethod]
    fn grade(
        setup: &Setup,
        strategy: Strategy,
        judge: Option<Strategy>,
        players: usize,
        games: u64,
    ) -> PyResult<Self> {
        let graded = strategy.player.clone();
        let grading = match judge {
            Some(judge) => Grading::new(setup.0.clone(), graded, judge.player, players, games),
            None => Grading::against_perfect_play(setup.0.clone(), graded, players, games),
        };
        Ok(Self::new(grading.or_raise()?, setup, vec![strategy]))
    }

    #[staticmethod]
    fn weaken(
        setup: &Setup,
        strategies: [Strategy; 2],
        players: usize,
        target: f64,
        games: u64,
    ) -> PyResult<Self> {
        let [strategy, against] = strategies.clone().map(|strategy| strategy.player);
        let started_from = Some(strategy.clone());
        let job =
            WeakenJob::new(Weakening { setup: setup.0.clone(), strategy, against, players, target, games });
        Ok(Self { started_from, ..Self::new(job.or_raise()?, setup, strategies.into()) })
    }

    #[staticmethod]
    fn train(
        setup: &Setup,
        players: Vec<usize>,
        games: u64,
        edition: u32,
        any_rules: bool,
    ) -> PyResult<Self> {
        let design = Design::of(edition, any_rules).or_raise()?;
        let recipe = Recipe::new(setup.0.rules.clone(), &players, games, setup.0.seed);
        Ok(Self::new(TrainJob::new(recipe, design).or_raise()?, setup, Vec::new()))
    }

    #[staticmethod]
    fn compare(
        setup: &Setup,
        strategies: [Strategy; 3],
        players: usize,
        margin: f64,
        games: u64,
        no_worse: bool,
        judge: Option<Strategy>,
    ) -> PyResult<Self> {
        let question = if no_worse { Question::IsNoWorse } else { Question::WhichIsBetter };
        let [a, b, against] = strategies.clone().map(|strategy| strategy.player);
        let mut comparison =
            Comparison::new(setup.0.clone(), [a, b], against, players, margin / 100.0, games).or_raise()?;
        if let Some(judge) = judge {
            comparison = comparison.subtracting_luck(judge.player).or_raise()?;
        }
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
        discovery: (bool, Option<Strategy>),
        players: usize,
        games: Option<u64>,
    ) -> PyResult<Self> {
        let mut scope = Scope::default();
        let params;
        [scope.fix, scope.only, scope.with, params] = keys;
        scope.params = params.iter().map(|range| range.parse()).collect::<Result<_, _>>().or_raise()?;
        scope.discover = discovery.0;
        scope.judge = discovery.1.map(|judge| judge.player);
        let tuning =
            Tuning::new(setup.0.clone(), players, players_of(&strategies), &start.player, &scope, games)
                .or_raise()?;
        let mut job = Self::new(tuning, setup, strategies);
        job.inputs.extend(start.player.sources());
        job.started_from = Some(start.player.clone());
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
        let strategies = [field.clone()].into_iter().chain(strongest.clone()).collect();
        let strongest = strongest.map(|strategy| strategy.player);
        let luck = machine.wait_for(py, |runner, _| {
            Luck::prepare(&setup.0, strongest, &field.player, players, games, runner, &|_| ())
        })?;
        Ok(Self::new(luck, setup, strategies))
    }

    #[staticmethod]
    fn solve(setup: &Setup, plays: [Option<Strategy>; 2], residual: f64) -> PyResult<Self> {
        let plays = plays.map(|play| play.map_or(Play::Best, |strategy| Play::As(strategy.player.into())));
        let problem = Problem::new(setup.0.rules.clone(), plays, residual).or_raise()?;
        Ok(Self::new(SolveJob::new(problem, None), setup, Vec::new()))
    }

    #[getter]
    fn kind(&self) -> &str {
        self.job.kind()
    }

    /// The ranges of games that have not been played.
    fn missing(&mut self) -> PyResult<Vec<(u64, u64)>> {
        let missing = work::shards(&mut *self.job).or_raise()?.games().missing();
        Ok(missing.into_iter().map(|games| (games.start, games.end)).collect())
    }

    fn play_only(&mut self, start: u64, end: u64) -> PyResult<()> {
        work::shards(&mut *self.job).and_then(|shards| shards.play_only(start..end)).or_raise()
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

    fn forms(&self) -> PyResult<Forms> {
        let findings = self.job.findings().ok_or_else(|| refusal("the work is not finished"))?;
        let Contents { csv, record, strategy, .. } = self.job.contents().or_raise()?;
        let replaceable = self.started_from.as_ref().and_then(Player::file);
        let others = self.inputs.iter().filter(|input| Some(input.as_path()) != replaceable);
        let made = strategy.map(|player| player.made_from(others.cloned()).into());
        Ok((findings.json().or_raise()?, findings.text(), csv, record, made, self.inputs.clone()))
    }
}

#[pyfunction]
pub fn save_result(path: PathBuf, csv: &str, record: &str, inputs: Vec<PathBuf>) -> PyResult<()> {
    work::save_results(&path, csv, record, inputs).or_raise()
}

#[pyfunction]
pub fn save_page(
    py: Python<'_>,
    machine: &Machine,
    path: PathBuf,
    charts: Option<PathBuf>,
    record: String,
    inputs: Vec<PathBuf>,
) -> PyResult<()> {
    machine.wait_for(py, |runner, _| {
        let mut job = work::from_record(&Record::parse(record, "the result")?)?;
        let file = PageFile::named(&path, inputs)?;
        let mut page = Page::default();
        page.add_job(&mut *job, runner)?;
        file.save(&page, charts.as_deref()).map(drop)
    })
}
