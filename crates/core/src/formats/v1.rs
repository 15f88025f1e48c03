//! Version 1 of the rules, weights and networks, as release 0.1.0 stored them. Nothing here ever changes.

#![expect(dead_code, reason = "reading a file into these types is the whole check")]

use serde::Deserialize;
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

type Object = Map<String, Json>;

fn check_keys(object: &Object, what: &'static str, names: &[&'static str]) -> Result<(), UnknownName> {
    let names: Vec<_> = names.iter().map(|&name| (name, ())).collect();
    object.keys().try_for_each(|key| find_name(what, key, &names))
}

#[derive(Deserialize)]
#[serde(try_from = "Object")]
pub struct Rules(Object);

impl TryFrom<Object> for Rules {
    type Error = String;

    fn try_from(keys: Object) -> Result<Self, String> {
        check_keys(&keys, "rule", &RULE_KEYS).map_err(|unknown| unknown.to_string())?;
        match keys.get("start_out").and_then(Json::as_u64) {
            Some(count @ 2..) => Err(format!("`start_out` must be from 0 to 1, not {count}")),
            _ => Ok(Self(keys)),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Object")]
pub struct Weights(Object);

impl TryFrom<Object> for Weights {
    type Error = UnknownName;

    fn try_from(weights: Object) -> Result<Self, UnknownName> {
        check_keys(&weights, "feature", &FEATURES).map(|()| Self(weights))
    }
}

/// The header of a network's file.
#[derive(Deserialize)]
pub struct Recipe {
    rules: Rules,
    players: Vec<u64>,
    games: u64,
    seed: u64,
}
