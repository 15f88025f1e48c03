//! The native half of the Python module. Defaults, types and documentation are in `ludolab/*.py`.

mod arena;
mod decision;
mod error;
mod function;
mod game;
mod job;
mod pickling;
mod player;
mod setup;
mod waiting;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        arena::Arena,
        decision::{Batch, Decision, Move},
        error::{InputError, LudoError},
        game::Game,
        job::{Job, save_result},
        player::Strategy,
        setup::{Setup, parse_count},
        waiting::Machine,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add(
            "FEATURES",
            ludolab::strategy::Feature::STANDARD.iter().map(|feature| feature.name()).collect::<Vec<_>>(),
        )
    }
}
