//! Testing dice. Each function gives the result as JSON and as text.

use std::path::PathBuf;

use ludolab::Player;
use ludolab::study::{Audit, LogColumns, LogOptions};
use pyo3::prelude::*;

use crate::asking::printed;
use crate::error::OrRaise;
use crate::setup::Setup;
use crate::waiting::Machine;

#[pyfunction]
pub fn audit_throws(throws: &[u8]) -> PyResult<(String, String)> {
    printed(&Audit::of_throws(throws.iter().copied()).or_raise()?)
}

#[pyfunction]
pub fn audit_casts(setup: &Setup, casts: Vec<String>) -> PyResult<(String, String)> {
    printed(&Audit::of_casts(&setup.0.rules, casts).or_raise()?)
}

#[pyfunction]
pub fn audit_log(
    py: Python<'_>,
    machine: &Machine,
    setup: &Setup,
    path: PathBuf,
    throws: Vec<String>,
    player: Option<String>,
    layout: Option<&str>,
) -> PyResult<(String, String)> {
    let options = LogOptions::new(
        LogColumns::typed(&throws, player).or_raise()?,
        layout.map(str::parse).transpose().or_raise()?,
    )
    .of_game(setup.0.rules.clone());
    printed(&machine.wait_for(py, |runner, _| Audit::of_log_with(&path, &options, runner.stop()))?)
}

#[pyfunction]
pub fn audit_games(
    py: Python<'_>,
    machine: &Machine,
    setup: &Setup,
    players: usize,
    games: u64,
) -> PyResult<(String, String)> {
    let players = vec![Player::built_in("random").or_raise()?; players];
    printed(&machine.wait_for(py, |runner, _| Audit::of_games(&setup.0, &players, games, runner))?)
}
