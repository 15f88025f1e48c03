//! The life cycle of long work: where its files go, seeing it through, and taking it up again.
//!
//! ```
//! use ludolab::work::{Destination, Sitting, Wishes};
//! use ludolab::{Engine, Player, Rules, Run, Runner, Setup};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let out = folder.path().join("first.csv");
//! let mut run = Run::new(Setup::new(Rules::default(), 1), Player::load_all(&["chaser", "random"])?, 1000)?;
//! let runner = Runner::new(None, Engine::Auto)?;
//! let mut wishes = Wishes::default();
//! wishes.out = Some(out.clone());
//! let destination = Destination::choose(&mut run, &wishes)?;
//! Sitting::new(&runner, &destination).finish(&mut run, &mut |_| ())?.result()?;
//! assert!(ludolab::work::open(&out)?.status().is_finished);
//! # Ok::<(), ludolab::Error>(())
//! ```

mod circumstances;
mod destination;
mod forecast;
mod game_log;
mod kinds;
mod names;
mod pages;
mod policy;
mod real_games;
mod recognition;
mod replays;
mod revival;
mod saving;
mod sitting;

pub use circumstances::Circumstances;
pub use destination::{Destination, Wishes, check_writable, inputs_of, save_results, unfinished_seed};
pub use forecast::Forecaster;
pub use kinds::{from_record, merge, open, shards};
pub use names::record_of;
pub use pages::PageFile;
pub use policy::save_strategy;
pub use real_games::PlayedGame;
pub use recognition::check_bots;
pub use revival::allow_commands;
pub use sitting::{Ending, Listener, Sitting, keep};

pub use crate::files::WriteError;
pub use crate::job::{Contents, Job, Products, Shards, Status, Watch};
