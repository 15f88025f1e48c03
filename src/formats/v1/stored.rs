//! Records, and the headers of the binary files.

#![expect(dead_code, reason = "reading a file into these types is the whole check")]

use std::ops::Range;

use ludolab_core::formats::v1::{Recipe, Rules, Weights};
use serde::Deserialize;

macro_rules! frozen {
    ($($item:item)*) => {
        $(#[derive(Deserialize)] #[serde(rename_all = "snake_case")] $item)*
    };
}

// A strategy, as records and checkpoints hold it.
frozen! {
    struct Player {
        name: String, #[serde(default)] description: String, typed: Option<String>,
        #[serde(flatten)] definition: Definition,
    }
    #[serde(tag = "kind")]
    enum Definition {
        Weighted { weights: Weights },
        Table { path: Option<String>, checksum: Option<u32> },
        /// A whole network file, in base 64.
        Network { network: String },
        Champion { edition: u32 },
        Expectimax { depth: u32, evaluator: Option<Box<Player>> },
        Rollouts { games: u32, strategy: Box<Player> },
        Weakened { mistakes: Mistakes, strategy: Box<Player> },
        Command { command: String },
        Custom,
    }
    struct Mistakes { random: f64, worst: f64 }
}

// A record, and the `work` of each kind.
frozen! {
    pub struct Record<Work> { work: Work }
    struct Setup { rules: Rules, seed: u64, seating: Seating, first: First, finish: Finish, throw_limit: u32 }
    enum Seating { Mixed, Fixed }
    enum First { Random, Seat(u8) }
    enum Finish { Winner, Places }
    struct Coverage { games: u64, shard: Option<Shard>, played: Vec<Range<u64>> }
    struct Shard { index: u32, count: u32 }

    pub struct Run { setup: Setup, players: Vec<Player>, coverage: Coverage, tally: Tally }
    struct Tally {
        games: u64, unfinished: u64, throws: u64, players: Vec<PlayerTally>, shortest: Option<NotableGame>,
        longest: Option<NotableGame>, lengths: Vec<(u32, u64)>,
    }
    struct PlayerTally {
        places: [u64; 4], games_by_order: [u64; 4], wins_by_order: [u64; 4], captures_made: u64,
        captures_suffered: u64,
    }
    struct NotableGame { game: u64, throws: u32 }

    pub struct Comparison {
        setup: Setup, players: [Player; 3], table_size: u64, margin: f64, most_games: u64, pairs: Pairs,
    }
    struct Pairs { both: u64, only_a: u64, only_b: u64, neither: u64, unfinished: u64 }

    pub struct Tournament {
        setup: Setup, players: Vec<Player>, table_size: u64, coverage: Coverage, tables: Vec<TableTally>,
    }
    struct TableTally { players: Vec<u64>, wins: Vec<u64>, unfinished: u64 }

    /// Its search is over those of the 24 features of version 1 that apply and are not `fixed`.
    pub struct Tuning {
        setup: Setup, table_size: u64, pool: Vec<Player>, others: Vec<Player>, start: Weights,
        fixed: Vec<String>, budget: u64, search: Search, games_each: u64, history: Vec<Generation>,
        results: Vec<Duel>,
    }
    struct Search {
        mean: Vec<f64>, step: f64, covariance: Vec<f64>, step_path: Vec<f64>, covariance_path: Vec<f64>,
    }
    struct Generation {
        games: u64, games_each: u64, mean_win_rate: f64, best_win_rate: f64, step: f64, weights: Weights,
    }
    struct Duel {
        strategy: String, against: String, games: u64, wins: u64, win_rate: f64, ci_low: f64, ci_high: f64,
    }

    pub struct Grading { setup: Setup, players: [Player; 2], table_size: u64, games: u64, losses: Losses }
    struct Losses { per_game: Mean, decisions: u64, kinds: [MistakeTally; 11] }
    struct MistakeTally { costs: Mean, worst: Option<Mistake> }
    struct Mistake { game: u64, position: String, die: u8, played: i8, best: i8, cost: f64 }
    struct Mean { count: u64, sum: i64, squares: i64 }
    struct Ratio { clusters: u64, parts: u64, wholes: u64, products: [u64; 3] }

    pub struct Luck {
        setup: Setup, players: [Player; 5], table_size: u64, games: u64, matches: [Match; 6], swings: Swings,
        equals: Equals, crown: Crown,
    }
    struct Match { wins: Ratio, same_winner: Ratio, unfinished: u64 }
    struct Swings {
        forced: Ratio, minor: Ratio, wins: Ratio, dice: Mean, decisions: Mean, adjusted: Mean,
        dice_travel: Mean, decision_travel: Mean,
    }
    struct Equals { games: u64, first_thrower_wins: u64, same_winner: u64 }
    struct Crown { games: u64, king: u64, streak: u64, ended: [Mean; 4], longest: [u64; 4] }

    pub struct Solution {
        first_player_wins: f64, first_player_wins_throwing_second: f64, first: String, second: String,
        residual: f64, positions: u64, sweeps: f64, rules: String,
    }
}

// The headers of the binary files.
frozen! {
    pub struct TableHeader { rules: Rules, residual: f64 }
    pub struct SolverHeader { problem: Problem, cursor: Cursor }
    struct Problem { rules: Rules, plays: [Play; 2], residual: f64 }
    enum Play { Best, As(Player) }
    struct Cursor {
        pair: u64, sweep: u32, step: u64, change: u32, last_change: u32, residual: u32, updates: u64,
    }
    pub struct TrainingHeader { recipe: Recipe, played: u64 }
}
