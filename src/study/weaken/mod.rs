//! Making a strategy just as weak as a game's difficulty setting needs.

mod job;
mod report;
mod search;

pub use job::WeakenJob;
