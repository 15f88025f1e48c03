//! The life cycle of long work: where its files go, seeing it through, and taking it up again.
//!
//! ```
//! use ludolab::work::{Task, TaskOptions};
//! use ludolab::{Engine, Player, Rules, Run, Runner, Setup};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let out = folder.path().join("first.csv");
//! let run = Run::new(Setup::new(Rules::default(), 1), Player::load_all(&["chaser", "random"])?, 1000)?;
//! let mut task = Task::new(Box::new(run), TaskOptions::default());
//! task.options.out = Some(out.clone());
//! task.claim_files()?;
//! task.finish(&Runner::new(None, Engine::Auto)?, &())?.result()?;
//! assert!(ludolab::work::open(&out)?.is_complete());
//! # Ok::<(), ludolab::Error>(())
//! ```

mod bots;
mod destination;
mod forecast;
mod game_log;
mod kinds;
mod names;
mod options;
mod pages;
mod policy;
mod real_games;
mod replays;
mod resume_settings;
mod saving;
mod solving_first;
mod task;

pub(crate) use bots::{allow_commands, check_bots};
pub use destination::{Destination, save_results};
pub(crate) use destination::{check_writable, unfinished_seed};
pub use forecast::Forecaster;
pub use kinds::{divisible, from_record, merge, open};
pub(crate) use names::record_of;
pub use options::TaskOptions;
pub use pages::PageFile;
pub use policy::save_strategy;
pub use real_games::PlayedGame;
pub(crate) use resume_settings::ResumeSettings;
pub use task::{Ending, Listener, Task};

pub use crate::files::WriteError;
