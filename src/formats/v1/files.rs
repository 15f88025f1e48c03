//! The headers of the binary files.

use ludolab_core::formats::v1::{Recipe, Rules};
use serde::{Deserialize, Serialize};

use super::player::Player;

#[derive(Serialize, Deserialize)]
pub struct TableHeader {
    rules: Rules,
    residual: f64,
}

#[derive(Serialize, Deserialize)]
pub struct SolverHeader {
    problem: Problem,
    cursor: Cursor,
}

#[derive(Serialize, Deserialize)]
pub struct Problem {
    rules: Rules,
    plays: [Play; 2],
    residual: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Play {
    Best,
    As(Player),
}

#[derive(Serialize, Deserialize)]
pub struct Cursor {
    pair: u64,
    sweep: u32,
    step: u64,
    change: u32,
    last_change: u32,
    residual: u32,
    updates: u64,
}

#[derive(Serialize, Deserialize)]
pub struct TrainingHeader {
    recipe: Recipe,
    played: u64,
}
