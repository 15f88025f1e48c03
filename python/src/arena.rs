//! The library's arena, with NumPy arrays.

use std::num::NonZeroU32;

use ludolab::learning::{self, Effect, Episode, Picture};
use numpy::ndarray::{Array1, Array2, Array3};
use numpy::{IntoPyArray, PyArray1, PyArray3, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::function::Seen;
use crate::game::Game;
use crate::pickling::{Reduced, reduced};
use crate::player::{Strategy, blame, parse_features, players_of};
use crate::setup::Setup;

type Flags<'py> = Bound<'py, PyArray1<bool>>;

#[pyclass(module = "ludolab._native")]
pub struct Arena {
    arena: learning::Arena,
    opponents: Vec<Strategy>,
}

#[pymethods]
impl Arena {
    #[new]
    fn new(
        py: Python<'_>,
        setup: &Setup,
        opponents: Vec<Strategy>,
        features: Vec<String>,
        games: usize,
        step_limit: Option<NonZeroU32>,
    ) -> PyResult<Self> {
        let features = parse_features(&features)?;
        let players = players_of(&opponents);
        let arena = py.detach(|| learning::Arena::against(&setup.0, &players, &features, games, step_limit));
        Ok(Self { arena: blame(&opponents, arena.or_raise())?, opponents })
    }

    #[staticmethod]
    fn of_agents(setup: &Setup, seats: usize, features: Vec<String>) -> PyResult<Self> {
        let arena = learning::Arena::of_agents(&setup.0, seats, &parse_features(&features)?).or_raise()?;
        Ok(Self { arena, opponents: Vec::new() })
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, snapshot: &str, opponents: Vec<Strategy>) -> PyResult<Self> {
        let players = players_of(&opponents);
        let arena = py.detach(|| learning::Arena::restore(snapshot, &players)).or_raise()?;
        Ok(Self { arena, opponents })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<Self>(py, "_restore", (self.arena.snapshot().or_raise()?, self.opponents.clone()))
    }

    fn features(&self) -> Vec<&'static str> {
        self.arena.observer().features().map(|feature| feature.name()).collect()
    }

    fn feature_scales(&self) -> Vec<f32> {
        self.arena.observer().feature_scales()
    }

    /// The observations and the action masks of `seat`, or by default of each game's agent.
    #[pyo3(signature = (seat = None))]
    fn observe<'py>(&self, py: Python<'py>, seat: Option<usize>) -> Seen<'py> {
        let episodes = self.arena.episodes();
        let size = self.arena.observer().size();
        let rules = &self.arena.contest().setup().rules;
        let mut seen = Array2::zeros((episodes.len(), size));
        let mut masks = Array2::from_elem((episodes.len(), rules.actions()), false);
        let rows = seen.as_slice_mut().unwrap_or_default().chunks_exact_mut(size);
        let mask_rows = masks.as_slice_mut().unwrap_or_default().chunks_exact_mut(rules.actions());
        for ((episode, row), mask) in episodes.iter().zip(rows).zip(mask_rows) {
            let seat = seat.map_or(episode.seat(), |seat| seat % self.arena.contest().seats());
            self.arena.observe(episode, seat, row);
            for action in episode.actions() {
                mask[usize::from(action)] = seat == episode.seat();
            }
        }
        (seen.into_pyarray(py), masks.into_pyarray(py))
    }

    /// Which games were won, ended, were cut short, and were given an illegal action.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'_, i64>,
    ) -> PyResult<[Flags<'py>; 4]> {
        let actions = actions.as_array().to_vec();
        let effects = py.detach(|| self.arena.step(&actions));
        let effects = blame(&self.opponents, effects.or_raise())?;
        let flags: [fn(&Effect) -> bool; 4] = [
            |effect| effect.won,
            |effect| effect.terminated,
            |effect| effect.truncated,
            |effect| effect.was_illegal,
        ];
        Ok(flags.map(|flag| Array1::from_iter(effects.iter().map(flag)).into_pyarray(py)))
    }

    fn has_ended_games(&self) -> bool {
        self.arena.episodes().iter().any(Episode::is_over)
    }

    fn reseed(&mut self, seed: u64) -> PyResult<()> {
        self.arena.reseed(seed).or_raise()
    }

    /// Replaces the games that `mask` marks, or by default all.
    #[pyo3(signature = (mask = None))]
    fn restart(&mut self, py: Python<'_>, mask: Option<PyReadonlyArray1<'_, bool>>) -> PyResult<()> {
        let mask = mask.map(|mask| mask.as_array().to_vec());
        let restarted = py.detach(|| match mask {
            Some(mask) => self.arena.restart_where(&mask),
            None => self.arena.restart(),
        });
        blame(&self.opponents, restarted.or_raise())
    }

    fn dismiss_bots(&self, py: Python<'_>) {
        py.detach(|| self.arena.dismiss_bots());
    }

    fn boards(&self) -> Vec<String> {
        self.arena.episodes().iter().map(|episode| self.arena.draw(episode)).collect()
    }

    /// Each board as rows of pixels, each of red, green and blue.
    fn pictures<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyArray3<u8>>> {
        let as_array = |episode| {
            let Picture { side, pixels } = self.arena.picture(episode);
            Array3::from_shape_vec((side, side, 3), pixels.into_flattened()).expect("a picture is square")
        };
        self.arena.episodes().iter().map(|episode| as_array(episode).into_pyarray(py)).collect()
    }

    /// A copy of the first game, to ask about.
    fn first_game(&self) -> Game {
        Game::at(self.arena.contest().clone(), self.arena.episodes()[0].game().clone())
    }
}
