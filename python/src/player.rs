//! A strategy that has been loaded.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use ludolab::Player;
use ludolab::learning::Rounded;
use ludolab::strategy::{BOT_TIMEOUT, Feature, Heuristic};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::function::{Argument, Function};
use crate::pickling::{Reduced, reduced};

/// A strategy that is ready to play. It can be given wherever a strategy is wanted, and pickled.
#[pyclass(frozen, from_py_object, module = "ludolab._native")]
#[derive(Clone)]
pub struct Strategy {
    pub player: Player,
    function: Option<Arc<Function>>,
}

impl From<Player> for Strategy {
    fn from(player: Player) -> Self {
        Self { player, function: None }
    }
}

impl Strategy {
    pub fn is_function(&self) -> bool {
        self.function.is_some()
    }

    /// Whether it is a function that has raised something like `KeyboardInterrupt`.
    pub fn has_exited(&self, py: Python<'_>) -> bool {
        self.function.as_ref().is_some_and(|function| function.has_exited(py))
    }

    fn of_function(name: &str, callable: Py<PyAny>, argument: Argument) -> Self {
        let function = Arc::new(Function::new(callable, argument));
        let asked = function.clone();
        let player = Player::batched(name, move |decisions, stop| asked.act(decisions, stop));
        Self { player, function: Some(function) }
    }
}

pub fn parse_features(names: &[String]) -> PyResult<Vec<Feature>> {
    names.iter().map(|name| name.parse().or_raise()).collect()
}

pub fn players_of(strategies: &[Strategy]) -> Vec<Player> {
    strategies.iter().map(|strategy| strategy.player.clone()).collect()
}

/// Where one of `strategies` is a Python function that raised, that is the error, and not the engine's.
pub fn blame<T>(strategies: &[Strategy], result: PyResult<T>) -> PyResult<T> {
    let raised: Vec<_> =
        strategies.iter().filter_map(|strategy| strategy.function.as_ref()?.take_error()).collect();
    result.map_err(|error| raised.into_iter().next().unwrap_or(error))
}

#[pymethods]
impl Strategy {
    #[staticmethod]
    fn _load_all(py: Python<'_>, typed: Vec<String>) -> PyResult<Vec<Self>> {
        Ok(py.detach(|| Player::load_all(&typed)).or_raise()?.into_iter().map(Self::from).collect())
    }

    /// Also gives what to tell the user, if the weights had to be rounded.
    #[staticmethod]
    fn _weighted(
        base: Option<Self>,
        params: Vec<(String, f64)>,
        prefer: Option<Vec<String>>,
        weights: Vec<(String, f64)>,
    ) -> PyResult<(Self, Option<String>)> {
        let base = base.map(|base| base.player);
        let start = base.as_ref().map_or(Some(Heuristic::default()), Player::heuristic);
        let mut start = start.ok_or_else(|| refusal("the `base` must be made of weights or formulas"))?;
        for (name, value) in params {
            start =
                Heuristic::param_value(value).and_then(|value| start.with_param(&name, value)).or_raise()?;
        }
        if let Some(prefer) = prefer {
            start = start.preferring(&prefer).or_raise()?;
        }
        let rounded = Rounded::new(start, &weights).or_raise()?;
        let player = Player::from_heuristic("weights", rounded.heuristic).or_raise()?;
        Ok((player.made_from(base.iter().flat_map(Player::sources)).into(), rounded.notice))
    }

    #[staticmethod]
    fn _from_toml(text: &str) -> PyResult<Self> {
        Player::from_toml("weights", text).map(Self::from).or_raise()
    }

    #[staticmethod]
    fn _function(name: &str, callable: Py<PyAny>, is_batched: bool) -> Self {
        Self::of_function(name, callable, if is_batched { Argument::Batch } else { Argument::Decision })
    }

    #[staticmethod]
    fn _observing(name: &str, callable: Py<PyAny>, features: Vec<String>) -> PyResult<Self> {
        Ok(Self::of_function(name, callable, Argument::Observations(parse_features(&features)?)))
    }

    /// Unpickling can run any code already, so a command in a pickle is allowed.
    #[staticmethod]
    fn _from_json(json: &str) -> PyResult<Self> {
        let mut player: Player = serde_json::from_str(json)
            .map_err(|cause| refusal(format!("a pickled strategy is damaged: {cause}")))?;
        player.allow_command(BOT_TIMEOUT).or_raise()?;
        Ok(player.into())
    }

    #[staticmethod]
    fn _from_table(py: Python<'_>, json: &str, table: &[u8]) -> PyResult<Self> {
        let named = Self::_from_json(json)?.player;
        py.detach(|| named.with_unsaved_table(table)).map(Self::from).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        if let Some(function) = &self.function {
            let Function { callable, argument, .. } = &**function;
            return match argument {
                Argument::Observations(features) => {
                    let names: Vec<_> = features.iter().map(|feature| feature.name()).collect();
                    reduced::<Self>(py, "_observing", (self.name(), callable, names))
                }
                _ => reduced::<Self>(
                    py,
                    "_function",
                    (self.name(), callable, matches!(argument, Argument::Batch)),
                ),
            };
        }
        let json = serde_json::to_string(&self.player).map_err(|cause| refusal(cause.to_string()))?;
        match py.detach(|| self.player.unsaved_table()).or_raise()? {
            Some(table) => reduced::<Self>(py, "_from_table", (json, table)),
            None => reduced::<Self>(py, "_from_json", (json,)),
        }
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    /// Only a function can have state. The rest is shared, since a table may be gigabytes.
    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        let Some(function) = &self.function else { return Ok(self.clone()) };
        let callable = memo.py().import("copy")?.call_method1("deepcopy", (&function.callable, memo))?;
        Ok(Self::of_function(self.name(), callable.unbind(), function.argument.clone()))
    }

    /// The name shown in results.
    #[getter]
    fn name(&self) -> &str {
        self.player.name()
    }

    /// Its weights by feature or formula, or None if it is not made of weights.
    #[getter]
    fn weights(&self) -> Option<BTreeMap<String, f64>> {
        Some(self.player.heuristic()?.weights().map(|(key, weight)| (key.to_owned(), weight)).collect())
    }

    /// Its params by name.
    #[getter]
    fn params(&self) -> BTreeMap<String, i32> {
        self.player
            .heuristic()
            .unwrap_or_default()
            .params()
            .map(|(name, value)| (name.to_owned(), value))
            .collect()
    }

    /// The formulas that it decides in turn, before any weight.
    #[getter]
    fn prefer(&self) -> Vec<String> {
        self.player.heuristic().unwrap_or_default().preferences().map(str::to_owned).collect()
    }

    #[getter]
    fn _is_python(&self) -> bool {
        self.is_function()
    }

    /// The same strategy under another name, and perhaps with another description.
    #[pyo3(signature = (name, description = None))]
    fn named(&self, name: &str, description: Option<&str>) -> Self {
        let description = description.unwrap_or(self.player.description());
        Self { player: self.player.clone().named(name, description), ..self.clone() }
    }

    /// Writes it as a file that the program can play.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.player.save(&path)).or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<ludolab.Strategy {}>", self.name())
    }
}
