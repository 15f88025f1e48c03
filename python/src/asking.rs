//! Asking a strategy about one position.

use ludolab::engine::Playthrough;
use ludolab::report::Printed;
use ludolab::study::{Advice, Outlook};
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
    fn state(&self) -> PyResult<(&Rules, Playthrough)> {
        match self {
            Self::Game(game) => Ok(game.state()),
            Self::Decision(decision) => decision.state(),
        }
    }
}

/// A result as JSON and as text.
pub fn printed(result: &dyn Printed) -> PyResult<(String, String)> {
    Ok((result.json().or_raise()?, result.text()))
}

#[pyfunction]
pub fn choose(py: Python<'_>, strategy: Strategy, at: Moment<'_>) -> PyResult<Option<Move>> {
    let (rules, game) = at.state()?;
    let Some(decision) = game.decision(rules) else { return Ok(None) };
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
    let (rules, game) = at.state()?;
    let found = machine
        .wait_for(py, |runner, _| Outlook::new(rules, *game.position(), &judge.player, Some(games), runner));
    Ok(blame(&[judge], found)?.chances)
}

#[pyfunction]
pub fn outlook(
    py: Python<'_>,
    machine: &Machine,
    judge: Strategy,
    at: Moment<'_>,
    games: Option<u64>,
) -> PyResult<(String, String)> {
    let (rules, game) = at.state()?;
    let outlook =
        machine.wait_for(py, |runner, _| Outlook::new(rules, *game.position(), &judge.player, games, runner));
    printed(&blame(&[judge], outlook)?)
}

#[pyfunction]
pub fn advise(
    py: Python<'_>,
    machine: &Machine,
    judge: Strategy,
    at: Moment<'_>,
    games: Option<u64>,
) -> PyResult<(String, String)> {
    let (rules, game) = at.state()?;
    let advice = machine.wait_for(py, |runner, _| {
        Advice::new(rules, *game.position(), game.die(), &judge.player, games, runner)
    });
    printed(&blame(&[judge], advice)?)
}
