//! What a game's first line says of the game itself.

use ludolab_core::game::Rules;
use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, refuse};
use serde_json::{Map, Value as Json};

/// The fields that are read, and only where the first of them is filled: other programs use the rest for other things.
pub const HEADER_FIELDS: [&str; 5] = ["rules", "players", "position", "strategies", "seed_text"];

/// How a game was set up.
#[derive(Clone, Debug, PartialEq)]
pub struct GameHeader {
    pub rules: Rules,
    pub seats: Option<usize>,
    /// Before the first throw, in notation.
    pub position: Option<String>,
    /// By seat, or empty.
    pub strategies: Vec<String>,
    pub seed: Option<u64>,
}

/// From their label, as in `madn pieces=2`. A log never names a file to open.
fn rules_in(label: &str) -> Result<Rules> {
    let label = label.to_lowercase();
    let mut words = label.split_whitespace();
    Rules::preset(words.next().unwrap_or_default())?.with_settings(&words.collect::<Vec<_>>())
}

/// A field as a sheet would hold it. A data frame writes 2 as 2.0 in a column with gaps.
pub fn as_cell(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.trim().to_owned(),
        Json::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        other => other.to_string(),
    }
}

impl GameHeader {
    /// From the fields of a line of JSON.
    pub fn of_json(fields: &Map<String, Json>) -> Result<Option<Self>> {
        Self::read(HEADER_FIELDS.map(|name| fields.get(name).map(as_cell).unwrap_or_default()))
    }

    /// From the text of each of the [`HEADER_FIELDS`], which is empty where there is none.
    pub(super) fn read([rules, players, position, strategies, seed]: [String; 5]) -> Result<Option<Self>> {
        if rules.is_empty() {
            return Ok(None);
        }
        let rules = rules_in(&rules).map_err(|cause| {
            Error::Input(format!(
                "`rules` must be a preset and any changes, as in `madn pieces=2`; correct or rename it: {cause}"
            ))
        })?;
        rules.require_die("games are reviewed")?;
        let seats = match super::sheet::whole(&players, 2..=4) {
            None if !players.is_empty() => {
                refuse!("`players` must be 2, 3 or 4, not `{}`; correct or rename it", excerpt(&players))
            }
            players => players.map(|players| rules.seats(players as usize)),
        };
        Ok(Some(Self {
            rules,
            seats,
            position: Some(position).filter(|position| !position.is_empty()),
            strategies: serde_json::from_str(&strategies).unwrap_or_default(),
            seed: seed.trim_start_matches('\'').parse().ok(),
        }))
    }
}
