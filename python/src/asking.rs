//! Asking a strategy about one position.

use ludolab::report::Printed;
use ludolab::study::{self, Advice};
use ludolab::{Rules, Stop};
use pyo3::prelude::*;

use crate::decision::{Decision, Move};
use crate::error::OrRaise;
use crate::game::Game;
use crate::player::{Strategy, blame};
use crate::waiting::Machine;

/// Where a question is asked.
#[derive(FromPyObject)]
pub enum Moment<'py> {
    Game(PyRef<'py, Game>),
    Decision(PyRef<'py, Decision>),
}

impl Moment<'_> {
    fn state(&self) -> (&Rules, ludolab::game::Position, u8) {
        match self {
            Self::Game(game) => game.state(),
            Self::Decision(decision) => decision.state(),
        }
    }

    fn decision(&self) -> Option<ludolab::Decision<'_>> {
        match self {
            Self::Game(game) => game.decision(),
            Self::Decision(decision) => decision.native(),
        }
    }
}

/// A result as JSON and as text.
pub fn printed(result: &dyn Printed) -> PyResult<(String, String)> {
    Ok((result.json().or_raise()?, result.text()))
}

#[pyfunction]
pub fn choose(py: Python<'_>, strategy: Strategy, at: Moment<'_>) -> PyResult<Option<Move>> {
    let Some(decision) = at.decision() else { return Ok(None) };
    let chosen = py.detach(|| strategy.player.choose(&decision, &Stop::default()));
    Ok(Some(Move::new(&decision, blame(&[strategy], chosen.or_raise())?)))
}

#[pyfunction]
pub fn chances(
    py: Python<'_>,
    machine: &Machine,
    judge: Strategy,
    at: Moment<'_>,
    games: u64,
) -> PyResult<Vec<f64>> {
    let (rules, position, _) = at.state();
    let found =
        machine.wait_for(py, |runner, _| study::chances(rules, position, &judge.player, games, runner));
    blame(&[judge], found)
}

#[pyfunction]
pub fn advise(
    py: Python<'_>,
    machine: &Machine,
    judge: Strategy,
    at: Moment<'_>,
) -> PyResult<(String, String)> {
    let (rules, position, die) = at.state();
    let advice =
        machine.wait_for(py, |runner, _| Advice::new(rules, position, die, &judge.player, runner.stop()));
    printed(&blame(&[judge], advice)?)
}
