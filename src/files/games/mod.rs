//! Logs of whole games: the JSON of a replay, or a sheet as people type and save one. They are streamed, game by game.

mod header;
mod json;
mod sheet;
mod throw;

use std::collections::HashMap;
use std::path::Path;

pub use header::{GameHeader, rules_in};
pub use json::{cast_cell, cast_field};
use ludolab_core::game::Rules;
use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, refuse};
pub use throw::{Fact, LoggedMove, LoggedThrow, both_dice, cast_in, is_held, read_cast};

use super::json_lines::lines_before_objects;
use super::text_file::{TextFile, location};
use super::{ColumnsRead, LeftOut};

/// The most throws in one game, which is two thousand times the usual number.
const MAX_THROWS: usize = 1_000_000;

/// One game, of at least one throw.
#[derive(Clone, Debug, Default)]
pub struct LoggedGame {
    /// What the log calls it, which may be nothing.
    pub name: String,
    pub header: Option<GameHeader>,
    /// The later moves of a hand are among them.
    pub throws: Vec<LoggedThrow>,
}

impl LoggedGame {
    /// How many throws or cards it has up to this one of its `throws`.
    pub fn casts_up_to(&self, index: usize) -> usize {
        self.throws.iter().take(index.saturating_add(1)).filter(|throw| throw.die.is_some()).count()
    }
}

/// A label as it is compared: `Final` is `final`, and a data frame's `2.0` is `2`.
pub fn folded(label: &str) -> String {
    let label = label.strip_suffix(".0").or(label.strip_suffix(",0")).unwrap_or(label);
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Gathers the throws of a log into games, and hands over each game when it ends.
struct GameReader<'a> {
    path: &'a Path,
    /// Those that the log last named, or else the caller's. They say what a throw can be.
    rules: Rules,
    current: LoggedGame,
    sink: &'a mut dyn FnMut(LoggedGame) -> Result<()>,
    is_empty: bool,
    /// The latest text in each of the columns that name games, such as `match` and `game`.
    labels: Vec<String>,
    /// Where each game so far began, by its folded name.
    first_lines: HashMap<String, u64>,
    last_had_header: bool,
    columns: ColumnsRead,
}

impl GameReader<'_> {
    /// Begins a new game if a row's `labels` give another name. An empty label keeps its earlier text.
    fn name_game(&mut self, labels: &[String], line: u64) -> Result<()> {
        self.labels.resize(self.labels.len().max(labels.len()), String::new());
        for (kept, label) in self.labels.iter_mut().zip(labels).filter(|(_, label)| !label.is_empty()) {
            kept.clone_from(label);
        }
        let name = self.labels.join(" ").trim().to_owned();
        if name == self.current.name || folded(&name) == folded(&self.current.name) {
            return Ok(());
        }
        if name.strip_prefix('#').is_some_and(|rest| folded(rest) == folded(&self.current.name)) {
            refuse!(
                "{}: `{}` could be another game, or a row that was struck out; rename the game, or delete the row",
                location(self.path, line),
                excerpt(&name)
            );
        }
        self.end_game()?;
        if let Some(first) = self.first_lines.insert(folded(&name), line) {
            refuse!(
                "{}: game `{}` began on line {first}, and comes back after another; keep each game's rows \
                 together, or give this one a name of its own",
                location(self.path, line),
                excerpt(&name)
            );
        }
        self.current.name = name;
        Ok(())
    }

    /// Reads a row's throw, by the rules of its header if it has one.
    fn read_throw(
        &mut self,
        header: Option<&GameHeader>,
        line: u64,
        cell: &dyn Fn(&Rules, Fact) -> String,
    ) -> Result<LoggedThrow> {
        if let Some(header) = header {
            self.rules = header.rules.clone();
        }
        LoggedThrow::read(line, &self.rules, self.current.throws.last(), &|fact| cell(&self.rules, fact))
    }

    /// Adds a throw. One that comes with a header begins a game, unless the row above had the same header,
    /// as in a sheet whose columns were filled down.
    fn add(&mut self, header: Option<GameHeader>, throw: LoggedThrow) -> Result<()> {
        let last_had_header = std::mem::replace(&mut self.last_had_header, header.is_some());
        if header.is_some() && !(last_had_header && header == self.current.header) {
            let name = self.current.name.clone();
            self.end_game()?;
            self.current = LoggedGame { name, header, throws: Vec::new() };
        }
        if self.current.throws.len() == MAX_THROWS {
            refuse!(
                "{}: a game may have up to {MAX_THROWS} throws; number the games",
                location(self.path, throw.line)
            );
        }
        match self.current.throws.last_mut() {
            // The first move of a hand may have a row of its own, below that of the throw.
            Some(cast) if throw.die.is_none() && cast.moved.is_blank() && cast.seat == throw.seat => {
                (cast.move_line, cast.moved, cast.pieces) = (throw.line, throw.moved, throw.pieces);
            }
            _ => self.current.throws.push(throw),
        }
        self.is_empty = false;
        Ok(())
    }

    fn end_game(&mut self) -> Result<()> {
        let game = std::mem::take(&mut self.current);
        if game.throws.is_empty() { Ok(()) } else { (self.sink)(game) }
    }
}

/// Hands over each game in order, and then says what was read and what was not. If a line cannot be read,
/// the throws before it are still handed over, so that an earlier fault in them is the one that is told.
/// A log that does not name its rules is read by `rules`.
pub fn read_games(
    path: &Path,
    rules: Rules,
    sink: &mut dyn FnMut(LoggedGame) -> Result<()>,
) -> Result<(ColumnsRead, LeftOut)> {
    let mut file = TextFile::open(path)?;
    let mut reader = GameReader {
        path,
        rules,
        current: LoggedGame::default(),
        sink,
        is_empty: true,
        labels: Vec::new(),
        first_lines: HashMap::new(),
        last_had_header: false,
        columns: ColumnsRead::default(),
    };
    let read = match lines_before_objects(&file) {
        Some(titles) => reader.read_json(&mut file, titles),
        None => reader.read_sheet(&mut file),
    };
    if !matches!(read, Err(Error::Interrupted)) {
        reader.end_game()?;
    }
    read?;
    if reader.is_empty {
        refuse!("{} holds no throws; write a row for each, such as 0,6,y", path.display());
    }
    Ok((reader.columns, file.left_out))
}
