//! The JSON of a replay: an object for each throw, and with a hand for each move, each on a line.

use ludolab_core::game::{Rules, Square};
use ludolab_core::{Error, Result};
use serde::Deserialize;

use super::header::{GameHeader, HEADER_FIELDS};
use super::{Fact, GameReader};
use crate::files::json_lines::{Object, as_cell, field, next_object};
use crate::files::sheet::names_games;
use crate::files::text_file::{TextFile, location};

const THROW_FIELDS: [&str; 7] = ["throw", "seat", "player", "die", "from", "to", "pieces"];

/// The field that has a line's throw or card.
pub fn cast_field(rules: &Rules, object: &Object) -> &'static str {
    match rules {
        _ if rules.has_cards() && object.contains_key("card") => "card",
        _ if rules.has_hand() && object.contains_key("dice") => "dice",
        _ => "die",
    }
}

/// A throw or card as a sheet would hold it.
pub fn cast_cell(rules: &Rules, object: &Object) -> String {
    let name = cast_field(rules, object);
    match object.get(name).and_then(|dice| dice.as_array()).filter(|_| rules.has_hand()) {
        Some(dice) => Vec::from_iter(dice.iter().map(as_cell)).join("-"),
        None => field(object, name),
    }
}

/// A fact as a sheet would hold it. Where moves are numbered, `moves` has the journey of each piece.
fn cell(rules: &Rules, object: &Object, fact: Fact) -> String {
    let of_piece = |piece: usize, end: &str| {
        let moves = object.get("moves").filter(|_| Fact::Choice.is_of(rules))?;
        Some(as_cell(&moves[piece][end]))
    };
    let found = match fact {
        Fact::Die => Some(cast_cell(rules, object)),
        Fact::From | Fact::To => of_piece(0, fact.name()),
        Fact::SecondFrom => of_piece(1, "from"),
        Fact::SecondTo => of_piece(1, "to"),
        _ => None,
    };
    found.unwrap_or_else(|| field(object, fact.name()))
}

fn is_of_throw(rules: &Rules, object: &Object, name: &str) -> bool {
    THROW_FIELDS.contains(&name)
        || name == cast_field(rules, object)
        || name == "moves" && Fact::Choice.is_of(rules)
        || Fact::ALL.iter().any(|fact| fact.name() == name && fact.is_of(rules))
}

fn pieces_in(object: &Object) -> Result<Option<Vec<Vec<Square>>>> {
    object.get("pieces").map_or(Ok(None), Option::deserialize).map_err(|cause| {
        Error::Input(format!(
            "{cause}; `pieces` must have a list of squares for each seat, with -1 for the yard"
        ))
    })
}

impl GameReader<'_> {
    pub(super) fn read_json(&mut self, file: &mut TextFile<'_>, titles: u64) -> Result<()> {
        file.leave_out(titles, |_| None)?;
        while let Some(object) = next_object(file)? {
            self.read_object(&object, file.line)?;
        }
        Ok(())
    }

    fn read_object(&mut self, object: &Object, line: u64) -> Result<()> {
        let at_line = |error: Error| error.at(location(self.path, line));
        let header = GameHeader::of_json(object).map_err(at_line)?;
        let throw = self.read_throw(header.as_ref(), line, &|rules, fact| cell(rules, object, fact));
        let mut throw = throw.map_err(at_line)?;
        throw.pieces = pieces_in(object).map_err(at_line)?;
        let mut labels = Vec::new();
        for (name, value) in object {
            let is_of_throw = is_of_throw(&self.rules, object, name);
            let is_label = !is_of_throw && names_games(name);
            labels.extend(is_label.then(|| as_cell(value)));
            let is_of_header = HEADER_FIELDS.contains(&name.as_str());
            // A data frame repeats the header's fields, empty, on every line.
            if !(is_of_header && value.is_null()) {
                self.columns.add(name, is_of_throw || is_label || is_of_header && header.is_some());
            }
        }
        // Replays that were joined can each have a game 0, so a first throw always begins a game.
        if field(object, "throw") == "1" && throw.die.is_some() && self.current.casts_up_to(usize::MAX) > 1 {
            self.end_game()?;
            self.first_lines.clear();
        }
        self.name_game(&labels, line)?;
        self.add(header, throw)
    }
}
