//! The strategy file, and the headers of the binary files.

use ludolab_core::formats::v1::{Recipe, Rules, Weights};
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::player::Player;

/// As the program writes it. What people type is read more patiently.
#[derive(Serialize, Deserialize)]
pub struct StrategyFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Weights>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expectimax: Option<Expectimax>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rollouts: Option<Rollouts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<Mistakes>,
}

#[derive(Serialize, Deserialize)]
pub struct Expectimax {
    depth: u32,
    evaluator: String,
}

#[derive(Serialize, Deserialize)]
pub struct Rollouts {
    games: u32,
    strategy: String,
}

#[derive(Serialize, Deserialize)]
pub struct Mistakes {
    random: Number,
    worst: Number,
}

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
