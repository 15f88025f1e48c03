//! The rules, the seed and the seating.

use std::path::PathBuf;

use ludolab::request::{SetupFlags, from_keywords};
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};
use crate::request::{Call, Keywords};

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

    /// The setup that the `keywords` ask for, and any warnings about its rules.
    #[staticmethod]
    fn load(keywords: Keywords, position: Option<&str>) -> PyResult<(Self, Vec<String>)> {
        let call = Call::new(keywords);
        let flags: SetupFlags = from_keywords(&call.keywords).or_raise()?;
        let setup = flags.load(&call).and_then(|setup| flags.starting_at(setup, position)).or_raise()?;
        let rules_file = flags.rules.files().into_iter().flat_map(std::path::absolute).next();
        Ok((Self(setup, rules_file), call.warnings.take()))
    }

    fn with_seed(&self, seed: u64) -> Self {
        Self(self.0.with_seed(seed), self.rules_file())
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
}

#[pyfunction]
pub fn parse_count(text: &str) -> PyResult<u64> {
    ludolab::parse_count(text).or_raise()
}
