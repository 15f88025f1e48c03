//! Solving, as long work.

use std::path::Path;

use ludolab_core::game::Rules;
use ludolab_core::{Result, refuse};
use serde_json::Value as Json;

use super::{Conduct, Problem, Solution, Solver};
use crate::engine::Contest;
use crate::formats::record::{self, Record};
use crate::player::Player;
use crate::report::Printed;
use crate::run::{Products, Runner, Status, Watch, Work, without_progress};
use crate::wording::Setting;

pub(super) fn status(share: f64, stage: String, is_finished: bool) -> Status {
    const PARTS: u64 = 1_000_000;
    Status {
        done: (share * PARTS as f64) as u64,
        unit: Setting::Games,
        total: PARTS,
        stage: Some(stage),
        is_finished,
    }
}

/// A game to be solved. It takes its memory only when it is started.
pub struct SolveJob {
    /// `None` for one that was read from the record of its solution.
    problem: Option<Problem>,
    players: Vec<Player>,
    memory: Option<u64>,
    solver: Option<Solver>,
    solution: Option<Solution>,
    table: Option<Player>,
}

impl SolveJob {
    /// It may use `memory` bytes, or by default what is free.
    pub fn new(problem: Problem, memory: Option<u64>) -> Self {
        let players = problem.plays.iter().filter_map(Conduct::player).cloned().collect();
        Self { problem: Some(problem), players, memory, solver: None, solution: None, table: None }
    }

    pub(crate) fn from_record(record: &Record) -> Result<Self> {
        Ok(Self {
            problem: None,
            players: Vec::new(),
            memory: None,
            solver: None,
            solution: Some(record.work(Solution::check)?),
            table: None,
        })
    }

    /// The work in a checkpoint, before it is started from it, or `None` if the file is not one of solving.
    pub(crate) fn from_checkpoint(path: &Path) -> Result<Option<Self>> {
        Ok(Solver::saved_problem(path)?.map(|problem| Self::new(problem, None)))
    }

    fn problem(&self) -> Result<&Problem> {
        match &self.problem {
            Some(problem) => Ok(problem),
            None => refuse!("that is a finished result; there is nothing to resume"),
        }
    }
}

impl Work for SolveJob {
    fn kind(&self) -> &'static str {
        "solve"
    }

    fn specification(&self) -> Json {
        without_progress(&self.problem, &[])
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.problem.as_ref()?.rules)
    }

    fn participants(&mut self) -> &mut [Player] {
        &mut self.players
    }

    fn products(&self) -> Products {
        match self.problem.as_ref().is_some_and(Problem::is_perfect) {
            true => Products::ResultsOrTable,
            false => Products::FinalResults,
        }
    }

    fn tables(&self, _: &Runner) -> Result<Vec<Contest>> {
        self.problem.iter().try_for_each(|problem| problem.fit(self.memory).map(drop))?;
        Ok(Vec::new())
    }

    fn plan(&self) -> Option<String> {
        Some(format!("Solving {}.", self.problem.as_ref()?.fit(self.memory).ok()?))
    }

    fn start(&mut self, runner: &Runner, checkpoint: Option<&Path>) -> Result<()> {
        self.problem()?.fit(self.memory)?;
        let solver = Solver::new(self.problem()?.clone(), runner)?;
        self.solver = Some(checkpoint.into_iter().try_fold(solver, Solver::resume)?);
        Ok(())
    }

    fn advance(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        if self.solver.is_none() && self.solution.is_none() {
            self.start(runner, None)?;
        }
        while let Some(solver) = self.solver.as_mut().filter(|solver| !solver.is_solved()) {
            solver.step(runner)?;
            watch(self)?;
        }
        if let Some(solver) = self.solver.take() {
            self.solution = Some(solver.solution());
            self.table = solver.into_player().ok();
        }
        Ok(())
    }

    fn save_checkpoint(&self, checkpoint: &Path) -> Result<()> {
        self.solver.iter().try_for_each(|solver| solver.save(checkpoint))
    }

    fn progress(&self) -> (u64, u64) {
        (self.status().done, self.status().total)
    }

    fn is_complete(&self) -> bool {
        self.solution.is_some()
    }

    fn status(&self) -> Status {
        let is_finished = self.is_complete();
        self.solver
            .as_ref()
            .map_or_else(|| status(is_finished.into(), String::new(), is_finished), Solver::status)
    }

    fn made_strategy(&self) -> Option<Player> {
        self.table.clone()
    }

    fn to_record(&self) -> Result<String> {
        match &self.solution {
            Some(solution) => record::to_record(self.kind(), None, solution),
            None => refuse!("a game has a record only once it is solved; finish solving it"),
        }
    }

    fn findings(&self) -> Option<&dyn Printed> {
        Some(self.solution.as_ref()?)
    }
}
