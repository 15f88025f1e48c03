//! A strategy, as records and checkpoints hold it.

use ludolab_core::formats::v1::Weights;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Player {
    name: String,
    #[serde(default)]
    description: String,
    #[serde(flatten)]
    definition: Definition,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    typed: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Definition {
    Weighted {
        weights: Weights,
    },
    Table {
        path: Option<String>,
        checksum: Option<u32>,
    },
    /// A whole network file, in base 64.
    Network {
        network: String,
    },
    Champion {
        edition: u32,
    },
    Expectimax {
        depth: u32,
        evaluator: Option<Box<Player>>,
    },
    Rollouts {
        games: u32,
        strategy: Box<Player>,
    },
    Weakened {
        mistakes: Mistakes,
        strategy: Box<Player>,
    },
    Command {
        command: String,
    },
    Custom,
}

#[derive(Serialize, Deserialize)]
pub struct Mistakes {
    random: f64,
    worst: f64,
}
