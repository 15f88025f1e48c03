//! Logs of whole games: the JSON of a replay, or a sheet as people type and save one. They are streamed, game by game.

mod replay;
mod sheet;

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use ludolab_core::game::Square;
use ludolab_core::input::unreadable;
use ludolab_core::{Error, Result, refuse};

use super::stream::stream_text;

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
    pub player: Option<u8>,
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
    pub throws: Vec<LoggedThrow>,
}

/// A log that is being read.
struct Games<'a> {
    path: &'a Path,
    current: LoggedGame,
    sink: &'a mut dyn FnMut(LoggedGame) -> Result<()>,
    is_empty: bool,
}

impl Games<'_> {
    fn place(&self, line: u64) -> String {
        format!("{}, line {line}", self.path.display())
    }

    /// A row that names no game is of the same one as the last.
    fn name_game(&mut self, name: &str) -> Result<()> {
        if !name.is_empty() && name != self.current.name {
            self.end_game()?;
            self.current.name = name.to_owned();
        }
        Ok(())
    }

    fn add(&mut self, name: &str, throw: LoggedThrow) -> Result<()> {
        self.name_game(name)?;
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
pub fn read_games(path: &Path, sink: &mut dyn FnMut(LoggedGame) -> Result<()>) -> Result<()> {
    let input = BufReader::new(stream_text(path).map_err(|cause| unreadable(path, &cause))?);
    let mut games = Games { path, current: LoggedGame::default(), sink, is_empty: true };
    let read = games.read(input);
    if !matches!(read, Err(Error::Interrupted)) {
        games.end_game()?;
    }
    read?;
    if games.is_empty {
        refuse!("{} holds no throws; write a row for each, such as 0,6,y", path.display());
    }
    Ok(())
}
