//! The JSON of a replay: an object for each throw, each on a line.

use std::io::BufRead;

use ludolab_core::game::{MAX_PLAYERS, Square, YARD};
use ludolab_core::{Error, Result, refuse};
use serde::Deserialize;
use serde_json::Value as Json;

use super::{Games, LoggedThrow};

#[derive(Deserialize)]
struct Line {
    #[serde(default)]
    game: Json,
    throw: Option<f64>,
    seat: Whole,
    player: Option<Json>,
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
        let Line { game, throw, seat: Whole(seat), player, die: Whole(die), from, to, pieces } =
            serde_json::from_slice(text).map_err(|cause| {
                let cause = cause.to_string().replace(" line 1 column", " column");
                let shape = r#"{"seat": 0, "die": 6, "from": -1}"#;
                Error::Input(format!(
                    "{}: {cause}; each line must be one throw of Ludo, as in {shape}",
                    self.place(line)
                ))
            })?;
        if !(0..MAX_PLAYERS as Square).contains(&seat) || !(1..=6).contains(&die) {
            refuse!(
                "{}: a seat is from 0 to 3 and a die from 1 to 6, not {seat} and {die}",
                self.place(line)
            );
        }
        // Replays that were joined can each have a game 0.
        if throw == Some(1.0) && self.current.throws.len() > 1 {
            self.end_game()?;
        }
        let name = match game {
            Json::Null => String::new(),
            Json::String(name) => name,
            other => other.to_string(),
        };
        let player = player.and_then(|player| player.as_u64()?.try_into().ok());
        let [from, to] = [from, to].map(|square| square.map(|Whole(square)| square));
        self.add(&name, LoggedThrow { line, seat: seat as usize, player, die: die as u8, from, to, pieces })
    }
}
