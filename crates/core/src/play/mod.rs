//! Numbered games: who sits where, the one loop that plays them, and how they went.

mod outcome;
mod playthrough;
mod schedule;
mod setup;

pub use outcome::Outcome;
pub use playthrough::{Playthrough, Reply, Step};
pub use schedule::Schedule;
pub use setup::{Finish, First, Seating, Setup, SetupError, THROW_LIMIT};
