//! Games played again, as text and as arrays.

use std::path::PathBuf;

use ludolab::study::{self, MoveColumns, Telling};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::OrRaise;
use crate::player::{Strategy, blame, players_of};
use crate::setup::Setup;
use crate::waiting::Machine;

#[pyclass(frozen, module = "ludolab._native")]
pub struct Replay {
    replay: study::Replay,
    strategies: Vec<Strategy>,
    rules_file: Option<PathBuf>,
}

fn sentences(caveats: &[ludolab::report::Caveat]) -> Vec<String> {
    caveats.iter().filter(|caveat| !caveat.is_note()).map(ToString::to_string).collect()
}

#[pymethods]
impl Replay {
    #[new]
    fn new(
        setup: &Setup,
        strategies: Vec<Strategy>,
        seats: Option<usize>,
        game: Option<u64>,
        games: Option<u64>,
    ) -> PyResult<Self> {
        let players = ludolab::Player::table_for(&setup.0, &players_of(&strategies), seats).or_raise()?;
        let replay = study::Replay::new(setup.0.clone(), players, game, games).or_raise()?;
        Ok(Self { replay, strategies, rules_file: setup.rules_file() })
    }

    fn tell(&self, py: Python<'_>, machine: &Machine, as_json: bool) -> PyResult<String> {
        let told = machine.wait_for(py, |runner, _| {
            let mut text = String::new();
            self.replay.tell(if as_json { Telling::Json } else { Telling::Words }, runner, |line| {
                text.extend([line, "\n"]);
                Ok::<_, ludolab::Error>(())
            })?;
            Ok(text)
        });
        blame(&self.strategies, told)
    }

    /// The columns, with the players' names in place of `strategy` and one label for `rules`; and the caveats.
    fn moves<'py>(&self, py: Python<'py>, machine: &Machine) -> PyResult<(Bound<'py, PyDict>, Vec<String>)> {
        let total = self.replay.games().end - self.replay.games().start;
        let found = machine.wait_for(py, |runner, inbox| {
            self.replay.moves(runner, &mut |done| inbox.news().progress = (done, total))
        });
        let MoveColumns {
            games,
            facts,
            strategies,
            positions,
            features,
            rules,
            players,
            starts,
            caveats,
            ..
        } = blame(&self.strategies, found)?;
        let columns = PyDict::new(py);
        let add = |(name, column): (&str, Vec<i32>)| columns.set_item(name, column.into_pyarray(py));
        columns.set_item("game", games.into_pyarray(py))?;
        facts.into_iter().try_for_each(add)?;
        columns.set_item("strategy", strategies)?;
        columns.set_item("position", positions)?;
        features.into_iter().try_for_each(add)?;
        columns.set_item("rules", rules)?;
        columns.set_item("players", vec![players as i32; starts.len()].into_pyarray(py))?;
        columns.set_item("start", starts)?;
        Ok((columns, sentences(&caveats)))
    }

    /// Gives the caveats.
    fn save(&self, py: Python<'_>, machine: &Machine, path: PathBuf) -> PyResult<Vec<String>> {
        let inputs = Vec::from_iter(self.rules_file.clone());
        let saved = machine.wait_for(py, |runner, inbox| self.replay.save(&path, inputs, runner, inbox));
        Ok(sentences(&blame(&self.strategies, saved)?))
    }
}
