//! Numbered games: who sits where, the loop that plays them, and how they went.

mod outcome;
mod playthrough;
mod progress;
mod schedule;
mod setup;
mod step;

pub use outcome::Outcome;
pub use playthrough::{Playthrough, Reply};
pub use schedule::Schedule;
pub use setup::{Finish, First, Seating, Setup, SetupError, THROW_LIMIT};
pub use step::Step;
