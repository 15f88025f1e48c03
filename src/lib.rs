//! A fast Ludo simulator and strategy laboratory.
//!
//! ```
//! use ludolab::{Engine, Player, Rules, Run, Runner, Setup, Work};
//!
//! let players = Player::load_all(&["chaser", "random"])?;
//! let mut run = Run::new(Setup::new(Rules::default(), 1), players, 10_000)?;
//! run.play(&Runner::new(None, Engine::Auto)?)?;
//!
//! let chaser = &run.summary().players[0];
//! assert!(chaser.ci_low > 0.5, "chaser beats random play");
//! # Ok::<(), ludolab::Error>(())
//! ```
//!
//! A game is a pure function of its [`Setup`], its players and its number, so threads and engines
//! never change a result. To write a strategy in Rust, implement [`Strategy`].

// Each module uses only those above it.
mod error;

mod atomic;
mod input;
mod instruction_set;
mod memory;
mod stop;

mod container;

pub mod dice;
pub mod game;
pub mod stats;

pub mod strategy;

pub mod engine;

pub mod player;

pub mod run;

pub mod solve;

pub mod study;

pub mod record;

pub mod report;

pub use engine::{Engine, Setup};
pub use error::{Error, Result};
pub use game::Rules;
pub use input::parse_count;
pub use player::Player;
pub use run::{Run, Runner, Work};
pub use stop::Stop;
pub use strategy::{Decision, Strategy};

// What is hidden is there for the program and the bindings, and may change in any release.
#[doc(hidden)]
pub use {atomic::AtomicFile, input::quoted};
