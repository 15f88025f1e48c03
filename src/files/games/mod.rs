//! Logs of whole games: the JSON of a replay, or a sheet as people type and save one. They are streamed, game by game.

mod header;
mod replay;
mod sheet;

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

pub use header::{GameHeader, as_cell};
use ludolab_core::game::Square;
use ludolab_core::input::{decode, excerpt, unreadable};
use ludolab_core::{Error, Result, refuse};

use super::stream::stream_text;
use super::{ColumnsRead, LeftOut, LineKind};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// Two thousand times a usual game.
const MAX_THROWS: usize = 1_000_000;
/// How far down the file its headings may be.
const MAX_LINES_BEFORE: u64 = 1000;

/// One throw, as the log tells it.
#[derive(Clone, Debug)]
pub struct LoggedThrow {
    pub line: u64,
    pub seat: usize,
    /// Who sat there, if the log says.
    pub player: Option<String>,
    pub die: u8,
    /// `None` if no move was made.
    pub from: Option<Square>,
    /// Where the piece ended, and then where all were, if the log says.
    pub to: Option<Square>,
    pub pieces: Option<Vec<Vec<Square>>>,
}

/// One game, of at least one throw.
#[derive(Clone, Debug, Default)]
pub struct LoggedGame {
    /// What the log calls it, which may be nothing.
    pub name: String,
    pub header: Option<GameHeader>,
    pub throws: Vec<LoggedThrow>,
}

/// What was read of a log, and what was passed over.
#[derive(Default)]
pub struct GamesReading {
    pub columns: ColumnsRead,
    pub left_out: LeftOut,
}

/// A label as it is compared: `Final` is `final`, and a data frame's `2.0` is `2`.
pub fn folded(label: &str) -> String {
    let label = label.strip_suffix(".0").or(label.strip_suffix(",0")).unwrap_or(label);
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A log that is being read.
struct Games<'a> {
    path: &'a Path,
    current: LoggedGame,
    sink: &'a mut dyn FnMut(LoggedGame) -> Result<()>,
    is_empty: bool,
    /// The last that each column of labels held.
    labels: Vec<String>,
    /// Where each game so far began, by its folded name.
    first_lines: HashMap<String, u64>,
    /// Whether the last throw came with a header.
    follows_header: bool,
    reading: GamesReading,
}

impl Games<'_> {
    fn place(&self, line: u64) -> String {
        format!("{}, line {line}", self.path.display())
    }

    /// Takes a row's cell in each column that names games. One that is empty goes on as it was.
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
                self.place(line),
                excerpt(&name)
            );
        }
        self.end_game()?;
        if let Some(first) = self.first_lines.insert(folded(&name), line) {
            refuse!(
                "{}: game `{}` began on line {first}, and comes back after another; keep each game's rows \
                 together, or give this one a name of its own",
                self.place(line),
                excerpt(&name)
            );
        }
        self.current.name = name;
        Ok(())
    }

    /// A header begins a game, unless it only repeats that of the row above.
    fn add(&mut self, header: Option<GameHeader>, throw: LoggedThrow) -> Result<()> {
        let follows_header = std::mem::replace(&mut self.follows_header, header.is_some());
        if header.is_some() && !(follows_header && header == self.current.header) {
            let name = self.current.name.clone();
            self.end_game()?;
            self.current = LoggedGame { name, header, throws: Vec::new() };
        }
        if self.current.throws.len() == MAX_THROWS {
            refuse!(
                "{}: a game may have up to {MAX_THROWS} throws; number the games",
                self.place(throw.line)
            );
        }
        self.current.throws.push(throw);
        self.is_empty = false;
        Ok(())
    }

    fn end_game(&mut self) -> Result<()> {
        let game = std::mem::take(&mut self.current);
        if game.throws.is_empty() { Ok(()) } else { (self.sink)(game) }
    }

    /// Reads line `number` into `line`. False at the end of the input.
    fn next_line(&self, input: &mut impl BufRead, number: u64, line: &mut Vec<u8>) -> Result<bool> {
        line.clear();
        let length = input
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', line)
            .map_err(|cause| unreadable(self.path, &cause))?;
        if line.contains(&0) {
            refuse!("{} is not text; save it as CSV", self.path.display());
        }
        if length as u64 == MAX_LINE_BYTES {
            refuse!("{}: the line is over 1 MiB; write each throw on a line of its own", self.place(number));
        }
        Ok(length > 0)
    }

    /// Passes over any titles, to the first throw of a replay or the headings of a sheet.
    fn read(&mut self, mut input: impl BufRead) -> Result<()> {
        let mut line = Vec::new();
        for number in 1..=MAX_LINES_BEFORE {
            if !self.next_line(&mut input, number, &mut line)? {
                break;
            }
            if line.trim_ascii().starts_with(b"{\"") || line.trim_ascii().starts_with(b"{ \"") {
                return self.read_replay(line.chain(input), number);
            }
            if let Some(columns) =
                sheet::Columns::headed(&line).map_err(|error| error.at(self.place(number)))?
            {
                return self.read_sheet(input, &columns, number);
            }
            self.reading.left_out.add(number, LineKind::Text, &decode(&line));
        }
        refuse!(
            "{} has no line that names all three columns seat, die and from; begin the sheet with one, or give the output of a \
             replay in JSON, which has an object on each line and is not a list",
            self.path.display()
        )
    }
}

/// Hands over each game in order. If a line cannot be read, the throws before it are still handed over,
/// so that an earlier fault in them is the one that is told.
pub fn read_games(path: &Path, sink: &mut dyn FnMut(LoggedGame) -> Result<()>) -> Result<GamesReading> {
    let input = BufReader::new(stream_text(path).map_err(|cause| unreadable(path, &cause))?);
    let mut games = Games {
        path,
        current: LoggedGame::default(),
        sink,
        is_empty: true,
        labels: Vec::new(),
        first_lines: HashMap::new(),
        follows_header: false,
        reading: GamesReading::default(),
    };
    let read = games.read(input);
    if !matches!(read, Err(Error::Interrupted)) {
        games.end_game()?;
    }
    read?;
    if games.is_empty {
        refuse!("{} holds no throws; write a row for each, such as 0,6,y", path.display());
    }
    Ok(games.reading)
}
