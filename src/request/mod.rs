//! What a user can ask for: a type for each command that does long work, with its defaults and its help.
//!
//! The program fills a request in from its command line, and the bindings [from keywords](from_keywords).
//! [`Request::prepare`] then makes the [`Task`].

mod compare;
mod grade;
mod keywords;
mod luck;
mod merge;
mod report;
mod resume;
mod review;
mod run;
mod shared;
mod solve;
mod sweep;
mod tournament;
mod train;
mod tune;
mod weaken;

use std::path::Path;

pub use compare::CompareRequest;
pub use grade::GradeRequest;
pub use keywords::from_keywords;
pub use luck::LuckRequest;
use ludolab_core::Result;
pub use merge::MergeRequest;
pub use report::ReportRequest;
pub use resume::ResumeRequest;
pub use review::ReviewRequest;
pub use run::RunRequest;
pub use shared::{RulesFlags, SetupFlags, TableFlags};
pub use solve::SolveRequest;
pub use sweep::SweepRequest;
pub use tournament::TournamentRequest;
pub use train::TrainRequest;
pub use tune::TuneRequest;
pub use weaken::WeakenRequest;

use crate::player::Player;
use crate::run::Runner;
use crate::work::Task;

/// The arguments of a command whose result is a piece of [`Work`](crate::Work).
pub trait Request: clap::Args {
    /// Loads and checks what is asked for. Nothing is written yet.
    fn prepare(&self, caller: &dyn Caller) -> Result<Task>;
}

/// What a request needs from the program or the bindings that made it.
pub trait Caller {
    /// Starts threads, for a request that must play or judge games as it is prepared.
    fn start_runner(&self) -> Result<Runner>;

    /// Tells the user that a rule that they changed can have no effect.
    fn warn_of_idle_rule(&self, warning: &str);

    /// Tells the user why preparing takes a while.
    fn tell(&self, _note: &str) {}

    /// Makes `folder` the current one, since the paths of stored work start from it, or refuses to.
    fn enter_folder(&self, folder: &Path) -> Result<()>;

    /// The strategy that `name` stands for, if it is one that the caller holds in memory.
    fn held_strategy(&self, _name: &str) -> Option<&Player> {
        None
    }

    /// Whether a result is written under a new name when the user has given none.
    fn writes_unnamed_files(&self) -> bool {
        true
    }
}

impl dyn Caller + '_ {
    /// Like [`Player::load`], but the strategy may be one that the caller holds.
    fn load(&self, name: &str) -> Result<Player> {
        self.held_strategy(name).map_or_else(|| Player::load(name), |held| Ok(held.clone()))
    }

    fn load_optional(&self, name: Option<&str>) -> Result<Option<Player>> {
        name.map(|name| self.load(name)).transpose()
    }

    /// Like [`Player::load_all`], but any of the strategies may be one that the caller holds.
    fn load_all(&self, names: &[String]) -> Result<Vec<Player>> {
        let others: Vec<_> = names.iter().filter(|name| self.held_strategy(name).is_none()).collect();
        let mut loaded = Player::load_all(&others)?.into_iter();
        Ok(names
            .iter()
            .filter_map(|name| self.held_strategy(name).cloned().or_else(|| loaded.next()))
            .collect())
    }
}
