//! The rules, the seed and the seating.

use std::path::PathBuf;

use ludolab::Rules;
use ludolab::engine::Finish;
use ludolab::study::Luck;
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::player::Strategy;

#[pyclass(frozen, module = "ludolab._native")]
pub struct Setup(pub ludolab::Setup, Option<PathBuf>);

impl Setup {
    /// The file that its rules were read from, if they were.
    pub fn rules_file(&self) -> Option<PathBuf> {
        self.1.clone()
    }
}

#[pymethods]
impl Setup {
    /// From the JSON that [`Self::__getnewargs__`] gives.
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str(json)
            .map(|setup| Self(setup, None))
            .map_err(|cause| refusal(format!("a pickled setup is damaged: {cause}")))
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        serde_json::to_string(&self.0).map(|json| (json,)).map_err(|cause| refusal(cause.to_string()))
    }

    #[staticmethod]
    fn load(
        rules: &str,
        settings: Vec<String>,
        seed: u64,
        seating: &str,
        first: &str,
        places: bool,
        max_throws: Option<u64>,
    ) -> PyResult<Self> {
        let mut setup = ludolab::Setup::new(Rules::load(rules, &settings).or_raise()?, seed);
        setup.seating = seating.parse().or_raise()?;
        setup.first = first.parse().or_raise()?;
        setup.finish = if places { Finish::Places } else { Finish::Winner };
        setup.throw_limit = max_throws.map_or(setup.throw_limit, |most| most.try_into().unwrap_or(u32::MAX));
        Ok(Self(setup, std::path::absolute(rules).ok().filter(|path| path.is_file())))
    }

    fn with_seed(&self, seed: u64) -> Self {
        let mut setup = self.0.clone();
        setup.seed = seed;
        Self(setup, self.rules_file())
    }

    /// `seating` and `first` are what the user asked for, if anything.
    fn starting_at(&self, position: &str, seating: Option<&str>, first: Option<&str>) -> PyResult<Self> {
        let setup = self.0.clone().starting_at(position).or_raise()?;
        check_wishes(&setup, seating, first).map(|()| Self(setup, self.rules_file()))
    }

    /// What to tell the user about keys that can have no effect.
    fn notes(&self) -> Vec<String> {
        self.0.rules.idle_keys().iter().map(ToString::to_string).collect()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed
    }

    #[getter]
    fn actions(&self) -> usize {
        self.0.rules.actions()
    }

    fn features(&self) -> Vec<&'static str> {
        self.0.rules.standard_features().iter().map(|feature| feature.name()).collect()
    }

    fn parse_throw(&self, typed: &str) -> PyResult<u8> {
        self.0.rules.parse_throw(typed).or_raise()
    }

    fn usual_field(&self) -> PyResult<Strategy> {
        Luck::usual_field(&self.0.rules).map(Strategy::from).or_raise()
    }
}

/// Refuses what the user asked for, if a position has overruled it.
pub fn check_wishes(setup: &ludolab::Setup, seating: Option<&str>, first: Option<&str>) -> PyResult<()> {
    let seating = seating.map(str::parse).transpose().or_raise()?;
    setup.check_wishes(seating, first.map(str::parse).transpose().or_raise()?).or_raise()
}

#[pyfunction]
pub fn parse_count(text: &str) -> PyResult<u64> {
    ludolab::parse_count(text).or_raise()
}
