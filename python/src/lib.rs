//! The native half of the Python module. Defaults, types and documentation are in `ludolab/*.py`.

mod arena;
mod asking;
mod audit;
mod decision;
mod error;
mod function;
mod game;
mod job;
mod listening;
mod pickling;
mod player;
mod real_games;
mod replay;
mod setup;
mod sitting;
mod waiting;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        arena::Arena,
        asking::{advise, chances, choose, outlook},
        audit::{audit_games, audit_log, audit_throws},
        decision::{Batch, Decision, Move},
        error::{InputError, LudoError},
        game::Game,
        job::{Job, save_page, save_result},
        player::Strategy,
        real_games::{check_bot, play, review, serve_bot},
        replay::Replay,
        setup::{Setup, parse_count},
        sitting::{Kept, Sitting, unfinished_seed},
        waiting::{Machine, choose_instruction_set},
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
