//! Version 1 of the rules, weights and networks, as release 0.1.0 stored them. Nothing here ever changes.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::input::{UnknownName, find_name};

pub const RULE_KEYS: [&str; 20] = [
    "track",
    "home",
    "pieces",
    "start_out",
    "enter_on",
    "enter_on_one",
    "enter_captures",
    "must_enter",
    "must_capture",
    "tries",
    "again_on",
    "third_six_lost",
    "own_square",
    "pair",
    "safe_squares",
    "safe_start",
    "safe",
    "stars",
    "overshoot",
    "jump_in_home",
];

pub const PRESETS: [&str; 6] = ["classic", "home-straight", "madn", "trouble", "indian", "danish"];

pub const FEATURES: [&str; 24] = [
    "enters",
    "enters_when_alone",
    "captures",
    "captured_progress",
    "progress",
    "gain",
    "reaches_home",
    "moves_in_home",
    "finishes",
    "threats_before",
    "threats_after",
    "risk_before",
    "risk_after",
    "targets_before",
    "targets_after",
    "passes",
    "passes_on_six",
    "enemy_start_before",
    "enemy_start_after",
    "safe_before",
    "safe_after",
    "clears_start",
    "forms_pair",
    "breaks_pair",
];

/// Defines a JSON object whose keys must be among `$names`.
macro_rules! keyed_by {
    ($object:ident, $what:literal, $names:ident) => {
        #[derive(Serialize, Deserialize)]
        #[serde(try_from = "Map<String, Json>")]
        pub struct $object(Map<String, Json>);

        impl TryFrom<Map<String, Json>> for $object {
            type Error = UnknownName;

            fn try_from(map: Map<String, Json>) -> Result<Self, UnknownName> {
                let names = $names.map(|name| (name, ()));
                map.keys().try_for_each(|key| find_name($what, key, &names))?;
                Ok(Self(map))
            }
        }
    };
}
keyed_by!(Rules, "rule", RULE_KEYS);
keyed_by!(Weights, "feature", FEATURES);

/// The header of a network's file.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    rules: Rules,
    players: Vec<u64>,
    games: u64,
    seed: u64,
}
