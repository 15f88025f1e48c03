//! The JSON of a replay: an object for each throw, each on a line.

use ludolab_core::{Error, Result};
use serde::Deserialize;

use super::header::{GameHeader, HEADER_FIELDS};
use super::{GameReader, LoggedThrow};
use crate::files::json_lines::{Object, as_cell, field, next_object};
use crate::files::sheet::names_games;
use crate::files::text_file::{TextFile, location};

const THROW_FIELDS: [&str; 7] = ["throw", "seat", "player", "die", "from", "to", "pieces"];

fn throw_in(object: &Object, line: u64) -> Result<LoggedThrow> {
    let cells = ["seat", "die", "from", "to", "player"].map(|name| field(object, name));
    let throw = LoggedThrow::read(line, cells.each_ref().map(String::as_str))?;
    let pieces = object.get("pieces").map_or(Ok(None), Option::deserialize).map_err(|cause| {
        Error::Input(format!(
            "{cause}; `pieces` must have a list of squares for each seat, with -1 for the yard"
        ))
    })?;
    Ok(LoggedThrow { pieces, ..throw })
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
        let throw = throw_in(object, line).map_err(at_line)?;
        let mut labels = Vec::new();
        for (name, value) in object {
            let is_of_throw = THROW_FIELDS.contains(&name.as_str());
            let is_label = !is_of_throw && names_games(name);
            labels.extend(is_label.then(|| as_cell(value)));
            let is_of_header = HEADER_FIELDS.contains(&name.as_str());
            // A data frame repeats the header's fields, empty, on every line.
            if !(is_of_header && value.is_null()) {
                self.columns.add(name, is_of_throw || is_label || is_of_header && header.is_some());
            }
        }
        // Replays that were joined can each have a game 0, so a first throw always begins a game.
        if field(object, "throw") == "1" && self.current.throws.len() > 1 {
            self.end_game()?;
            self.first_lines.clear();
        }
        self.name_game(&labels, line)?;
        self.add(header, throw)
    }
}
