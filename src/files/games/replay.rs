//! The JSON of a replay: an object for each throw, each on a line.

use std::io::BufRead;

use ludolab_core::game::{MAX_PLAYERS, Square, YARD};
use ludolab_core::{Error, Result, refuse};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::header::{GameHeader, HEADER_FIELDS, as_cell};
use super::{Games, LoggedThrow};
use crate::files::log::names_games;

const THROW_FIELDS: [&str; 7] = ["throw", "seat", "player", "die", "from", "to", "pieces"];

#[derive(Deserialize)]
struct Line {
    throw: Option<f64>,
    seat: Whole,
    #[serde(default)]
    player: Json,
    die: Whole,
    from: Option<Whole>,
    to: Option<Whole>,
    pieces: Option<Vec<Vec<Square>>>,
}

/// A data frame writes 14 as 14.0 in a column with gaps.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Whole(Square);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as Square;
        if f64::from(whole) == number && whole >= YARD {
            Ok(Self(whole))
        } else {
            Err(format!("{number} is no seat, throw or square"))
        }
    }
}

fn misshapen(cause: serde_json::Error) -> Error {
    let cause = cause.to_string().replace(" line 1 column", " column");
    let shape = r#"{"seat": 0, "die": 6, "from": -1}"#;
    Error::Input(format!("{cause}; each line must be one throw of Ludo, as in {shape}"))
}

/// The throw in a line's fields, and whether it says that it is a game's first.
fn throw_in(fields: &Map<String, Json>, line: u64) -> Result<(LoggedThrow, bool)> {
    let Line { throw, seat: Whole(seat), player, die: Whole(die), from, to, pieces } =
        Line::deserialize(fields).map_err(misshapen)?;
    if !(0..MAX_PLAYERS as Square).contains(&seat) || !(1..=6).contains(&die) {
        refuse!("a seat is from 0 to 3 and a die from 1 to 6, not {seat} and {die}");
    }
    let player = Some(as_cell(&player)).filter(|player| !player.is_empty());
    let [from, to] = [from, to].map(|square| square.map(|Whole(square)| square));
    let logged = LoggedThrow { line, seat: seat as usize, player, die: die as u8, from, to, pieces };
    Ok((logged, throw == Some(1.0)))
}

impl Games<'_> {
    pub(super) fn read_replay(&mut self, mut input: impl BufRead, mut number: u64) -> Result<()> {
        let mut text = Vec::new();
        while self.next_line(&mut input, number, &mut text)? {
            if !text.trim_ascii().is_empty() {
                self.read_object(&text, number)?;
            }
            number += 1;
        }
        Ok(())
    }

    fn read_object(&mut self, text: &[u8], line: u64) -> Result<()> {
        let at_line = |error: Error| error.at(self.place(line));
        let fields: Map<String, Json> = serde_json::from_slice(text).map_err(misshapen).map_err(at_line)?;
        let header = GameHeader::of_json(&fields).map_err(at_line)?;
        let (throw, is_first) = throw_in(&fields, line).map_err(at_line)?;
        let mut labels = Vec::new();
        for (name, value) in &fields {
            let is_of_throw = THROW_FIELDS.contains(&name.as_str());
            let is_label = !is_of_throw && names_games(name);
            labels.extend(is_label.then(|| as_cell(value)));
            let is_of_header = HEADER_FIELDS.contains(&name.as_str());
            // A data frame repeats the header's fields, empty, on every line.
            if !(is_of_header && value.is_null()) {
                self.reading.columns.add(name, is_of_throw || is_label || is_of_header && header.is_some());
            }
        }
        // Replays that were joined can each have a game 0.
        if is_first && self.current.throws.len() > 1 {
            self.end_game()?;
            self.first_lines.clear();
        }
        self.name_game(&labels, line)?;
        self.add(header, throw)
    }
}
