//! The JSON of a replay: an object for each throw.

use std::io::{BufReader, Read};

use ludolab_core::game::Rules;
use ludolab_core::input::{excerpt, same_name};
use ludolab_core::{Error, Result, refuse};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::{Log, LogLayout, LogOptions};
use crate::files::ColumnsRead;
use crate::wording::Setting;

/// Whose throws are counted together.
#[derive(Clone, Copy)]
pub enum Owner {
    Seat,
    Player,
    Nobody,
}

impl Owner {
    pub fn asked_for(options: &LogOptions) -> Result<Self> {
        let wanted = &options.columns;
        if options.layout == Some(LogLayout::Tally) {
            refuse!("a tally cannot be read from JSON; write each face and its count on a line");
        }
        if wanted.names_throws() && !wanted.throws.iter().all(|typed| same_name(typed, "die")) {
            refuse!("the throws of a replay are in `die`; leave out {}", Setting::Column);
        }
        match wanted.player.as_deref().unwrap_or("seat") {
            typed if same_name(typed, "seat") => Ok(Self::Seat),
            typed if same_name(typed, "player") => Ok(Self::Player),
            typed if same_name(typed, "none") => Ok(Self::Nobody),
            typed => refuse!("a replay's players are not in `{}`; choose `seat` or `player`", excerpt(typed)),
        }
    }

    /// The fields of the first throw in `sample`.
    pub fn fields(self, sample: &str) -> ColumnsRead {
        let mut objects = serde_json::Deserializer::from_str(sample).into_iter::<Map<String, Json>>();
        let mut fields = ColumnsRead::default();
        for name in objects.next().and_then(Result::ok).unwrap_or_default().keys() {
            let is_read =
                matches!((name.as_str(), self), ("die", _) | ("seat", Self::Seat) | ("player", Self::Player));
            fields.add(name, is_read);
        }
        fields
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object for each throw")]
struct Step {
    die: Die,
    seat: u8,
    player: Option<u8>,
    rules: Option<Json>,
}

/// Checked as it is parsed, so that the error has its line.
#[derive(Deserialize)]
#[serde(try_from = "i64")]
struct Die(u8);

impl TryFrom<i64> for Die {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match number {
            1..=6 => Ok(Self(number as u8)),
            _ => Err(format!("`{number}` is not a throw from 1 to 6")),
        }
    }
}

pub fn is_json(sample: &str) -> bool {
    let inside = sample.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '[');
    inside.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

impl Log<'_> {
    pub(super) fn read_replay(&mut self, input: impl Read, owner: Owner) -> Result<()> {
        let shown = self.path.display();
        for step in serde_json::Deserializer::from_reader(BufReader::new(input)).into_iter::<Step>() {
            let step = step.map_err(|cause| {
                Error::Input(format!(
                    "{shown}: {cause}; a log in JSON must be a replay, with a `seat` and a `die` on each line"
                ))
            })?;
            let preset = step.rules.as_ref().and_then(|label| label.as_str()?.split(' ').next());
            if let Some(rules) = preset.and_then(|preset| Rules::preset(preset).ok()) {
                rules.require_die("dice are audited")?;
            }
            let name = match owner {
                Owner::Seat => Some(format!("seat {}", step.seat)),
                Owner::Player => step.player.map(|player| format!("player {player}")),
                Owner::Nobody => None,
            };
            self.take(name.as_deref(), step.die.0)?;
        }
        Ok(())
    }
}
