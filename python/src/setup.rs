//! The rules, the seed and the seating.

use ludolab::Rules;
use ludolab::engine::Finish;
use pyo3::prelude::*;

use crate::error::{OrRaise, refusal};

#[pyclass(frozen, module = "ludolab._native")]
pub struct Setup(pub ludolab::Setup);

#[pymethods]
impl Setup {
    /// From the JSON that [`Self::__getnewargs__`] gives.
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str(json)
            .map(Self)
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
        Ok(Self(setup))
    }

    fn with_seed(&self, seed: u64) -> Self {
        let mut setup = self.0.clone();
        setup.seed = seed;
        Self(setup)
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed
    }

    #[getter]
    fn pieces(&self) -> usize {
        self.0.rules.pieces()
    }
}

#[pyfunction]
pub fn parse_count(text: &str) -> PyResult<u64> {
    ludolab::parse_count(text).or_raise()
}
