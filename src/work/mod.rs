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

mod autosave;
mod bots;
mod claiming;
mod destination;
mod forecast;
mod game_log;
mod kinds;
mod listener;
mod names;
mod options;
mod pages;
mod real_games;
mod replays;
mod resume_settings;
mod saving;
mod solving_first;
mod task;
mod unfinished;
mod writer;

pub(crate) use bots::{allow_commands, check_bots};
pub use destination::Destination;
pub use forecast::Forecaster;
pub use kinds::{divisible, from_record, merge, open};
pub use listener::Listener;
pub(crate) use names::record_of;
pub use options::TaskOptions;
pub use pages::PageFile;
pub use real_games::PlayedGame;
pub(crate) use resume_settings::ResumeSettings;
pub use saving::save_results;
pub use task::{Ending, Task};
pub(crate) use unfinished::unfinished_seed;
pub(crate) use writer::check_writable;

pub use crate::files::WriteError;
