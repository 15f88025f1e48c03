//! Numbered games: who sits where, the loops that play them, and how they went.

mod any;
mod outcome;
mod playthrough;
mod progress;
mod relative_game;
mod schedule;
mod setup;

pub use any::{AnyGame, AnyStep};
pub use outcome::Outcome;
pub use playthrough::{Playthrough, Reply, Step};
pub use relative_game::{RelativeGame, RelativeStep};
pub use schedule::Schedule;
pub use setup::{Finish, First, Seating, Setup, SetupError, THROW_LIMIT};
