//! The life cycle of long work: where its files go, seeing it through, and taking it up again.
//!
//! ```
//! use ludolab::work::{Destination, Sitting};
//! use ludolab::{Engine, Player, Rules, Run, Runner, Setup};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let out = folder.path().join("first.csv");
//! let mut run = Run::new(Setup::new(Rules::default(), 1), Player::load_all(&["chaser", "random"])?, 1000)?;
//! let runner = Runner::new(None, Engine::Auto)?;
//! let destination = Destination::choose(&run, Some(&out))?;
//! Sitting::new(&runner, &destination).finish(&mut run, &mut |_| ())?.result()?;
//! assert!(ludolab::work::open(&out)?.status().is_finished);
//! # Ok::<(), ludolab::Error>(())
//! ```

mod destination;
mod kinds;
mod names;
mod pages;
mod sitting;

pub use destination::{Destination, save_results};
pub use kinds::{allow_commands, from_record, merge, open, shards, unfinished_seed};
pub use pages::{page_path, save_page};
pub use sitting::{Ending, Sitting};

pub use crate::files::WriteError;
pub use crate::job::{Contents, Job, Products, Shards, Status, Watch};
