//! Version 1 of each format. Nothing here ever changes, and nothing here uses a live type or constant.

mod stored;

pub use stored::{
    Comparison, Grading, Luck, Record, Run, Solution, SolverHeader, TableHeader, Tournament, TrainingHeader,
    Tuning,
};
