//! The `work` of each kind of record.

use std::ops::Range;

use ludolab_core::formats::v1::{Rules, Weights};
use serde::{Deserialize, Serialize};

use super::player::Player;

#[derive(Serialize, Deserialize)]
pub struct Record<Work> {
    work: Work,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    rules: Rules,
    seed: u64,
    seating: Seating,
    first: First,
    finish: Finish,
    throw_limit: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Seating {
    Mixed,
    Fixed,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum First {
    Random,
    Seat(u8),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Finish {
    Winner,
    Places,
}

#[derive(Serialize, Deserialize)]
pub struct Coverage {
    games: u64,
    shard: Option<Shard>,
    played: Vec<Range<u64>>,
}

#[derive(Serialize, Deserialize)]
pub struct Shard {
    index: u32,
    count: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    setup: Setup,
    players: Vec<Player>,
    coverage: Coverage,
    tally: Tally,
}

#[derive(Serialize, Deserialize)]
pub struct Tally {
    games: u64,
    unfinished: u64,
    throws: u64,
    players: Vec<PlayerTally>,
    shortest: Option<NotableGame>,
    longest: Option<NotableGame>,
    lengths: Vec<(u32, u64)>,
}

#[derive(Serialize, Deserialize)]
pub struct PlayerTally {
    places: [u64; 4],
    games_by_order: [u64; 4],
    wins_by_order: [u64; 4],
    captures_made: u64,
    captures_suffered: u64,
}

#[derive(Serialize, Deserialize)]
pub struct NotableGame {
    game: u64,
    throws: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Comparison {
    setup: Setup,
    players: [Player; 3],
    table_size: u64,
    margin: f64,
    most_games: u64,
    pairs: Pairs,
}

#[derive(Serialize, Deserialize)]
pub struct Pairs {
    both: u64,
    only_a: u64,
    only_b: u64,
    neither: u64,
    unfinished: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Tournament {
    setup: Setup,
    players: Vec<Player>,
    table_size: u64,
    coverage: Coverage,
    tables: Vec<TableTally>,
}

#[derive(Serialize, Deserialize)]
pub struct TableTally {
    players: Vec<u64>,
    wins: Vec<u64>,
    unfinished: u64,
}

/// Its search is over those of the 24 features of version 1 that apply and are not `fixed`.
#[derive(Serialize, Deserialize)]
pub struct Tuning {
    setup: Setup,
    table_size: u64,
    pool: Vec<Player>,
    others: Vec<Player>,
    start: Weights,
    fixed: Vec<String>,
    budget: u64,
    search: Search,
    games_each: u64,
    history: Vec<Generation>,
    results: Vec<Duel>,
}

#[derive(Serialize, Deserialize)]
pub struct Search {
    mean: Vec<f64>,
    step: f64,
    covariance: Vec<f64>,
    step_path: Vec<f64>,
    covariance_path: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Generation {
    games: u64,
    games_each: u64,
    mean_win_rate: f64,
    best_win_rate: f64,
    step: f64,
    weights: Weights,
}

#[derive(Serialize, Deserialize)]
pub struct Duel {
    strategy: String,
    against: String,
    games: u64,
    wins: u64,
    win_rate: f64,
    ci_low: f64,
    ci_high: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Grading {
    setup: Setup,
    players: [Player; 2],
    table_size: u64,
    games: u64,
    losses: Losses,
}

#[derive(Serialize, Deserialize)]
pub struct Losses {
    per_game: Mean,
    decisions: u64,
    kinds: [MistakeTally; 11],
}

#[derive(Serialize, Deserialize)]
pub struct MistakeTally {
    costs: Mean,
    worst: Option<Mistake>,
}

#[derive(Serialize, Deserialize)]
pub struct Mistake {
    game: u64,
    position: String,
    die: u8,
    played: i8,
    best: i8,
    cost: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Mean {
    count: u64,
    sum: i64,
    squares: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Ratio {
    clusters: u64,
    parts: u64,
    wholes: u64,
    products: [u64; 3],
}

#[derive(Serialize, Deserialize)]
pub struct Luck {
    setup: Setup,
    players: [Player; 5],
    table_size: u64,
    games: u64,
    matches: [Match; 6],
    swings: Swings,
    equals: Equals,
    crown: Crown,
}

#[derive(Serialize, Deserialize)]
pub struct Match {
    wins: Ratio,
    same_winner: Ratio,
    unfinished: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Swings {
    forced: Ratio,
    minor: Ratio,
    wins: Ratio,
    dice: Mean,
    decisions: Mean,
    adjusted: Mean,
    dice_travel: Mean,
    decision_travel: Mean,
}

#[derive(Serialize, Deserialize)]
pub struct Equals {
    games: u64,
    first_thrower_wins: u64,
    same_winner: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Crown {
    games: u64,
    king: u64,
    streak: u64,
    ended: [Mean; 4],
    longest: [u64; 4],
}

#[derive(Serialize, Deserialize)]
pub struct Solution {
    first_player_wins: f64,
    first_player_wins_throwing_second: f64,
    first: String,
    second: String,
    residual: f64,
    positions: u64,
    sweeps: f64,
    rules: String,
}
