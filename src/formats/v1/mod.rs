//! Version 1 of each format, as release 0.1.0 stored it. Nothing here ever changes, and nothing here
//! uses a live type or constant.

mod files;
mod player;
mod records;

pub use files::{SolverHeader, TableHeader, TrainingHeader};
pub use records::{Comparison, Grading, Luck, Record, Run, Solution, Tournament, Tuning};
