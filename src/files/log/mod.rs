//! Logs of throws, as people type them or save them from a spreadsheet. They are streamed.
//!
//! A log is read rightly or refused with the cause: where two readings are likely, neither is chosen.

mod columns;
mod glyphs;
mod grid;
mod headings;
mod left_out;
mod list;
mod replay;
mod shape;
mod sheet;
mod tally;
mod words;

use std::io::Read;
use std::path::Path;

pub(super) use grid::{cells, rows, split};
pub(super) use headings::names_games;
pub use left_out::{LeftOut, LeftOutLine, LineKind};
use ludolab_core::input::{decode, excerpt, same_name, unreadable};
use ludolab_core::{Result, refuse};
use shape::LogShape;
use tally::FaceCounts;

use super::ColumnsRead;
use super::stream::stream_text;

/// The start of the file, from which its shape is judged.
const SAMPLE_BYTES: u64 = 64 << 10;

/// Which columns of a log to read, each by its heading or by its number from 1.
#[derive(Clone, Debug, Default)]
pub struct LogColumns {
    /// The throws, or `all`. If there is none, the one column that can be the throws is found.
    pub throws: Vec<String>,
    /// Who threw, or `none`. Without it, a column of names is looked for.
    pub player: Option<String>,
}

impl LogColumns {
    fn wants_all(&self) -> bool {
        self.throws.iter().any(|typed| same_name(typed, "all"))
    }

    fn names_throws(&self) -> bool {
        !self.throws.is_empty() && !self.wants_all()
    }

    fn wants_no_players(&self) -> bool {
        self.player.as_ref().is_some_and(|typed| same_name(typed, "none"))
    }
}

/// What the numbers in a log are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LogLayout {
    /// Throws, in the order in which they were made.
    Throws,
    /// How often each face came up.
    Tally,
}

impl std::str::FromStr for LogLayout {
    type Err = ludolab_core::Error;

    fn from_str(typed: &str) -> Result<Self> {
        match typed {
            _ if same_name(typed, "throws") => Ok(Self::Throws),
            _ if same_name(typed, "tally") => Ok(Self::Tally),
            _ => refuse!("there is no layout `{}`; choose `throws` or `tally`", excerpt(typed)),
        }
    }
}

/// How to read a log. By default everything is told from the log itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LogOptions {
    /// The columns to read. In a tally, `throws` names those of the counts.
    pub columns: LogColumns,
    /// Settles a log that could be either throws or a tally.
    pub layout: Option<LogLayout>,
}

impl LogOptions {
    /// Reads these columns, in this layout if one is given.
    pub fn new(columns: LogColumns, layout: Option<LogLayout>) -> Self {
        Self { columns, layout }
    }
}

/// What was read, besides the throws that were handed over.
pub struct Reading {
    /// In words.
    pub source: String,
    /// The lines that held no throws.
    pub left_out: LeftOut,
    pub columns: ColumnsRead,
    /// Whether the log also says what was moved.
    pub has_moves: bool,
    /// The counts, if the log was a tally. Then no throws were handed over.
    pub tally: Option<Vec<FaceCounts>>,
}

/// Takes a player's name, if the log has one, and their throw.
type Sink<'a> = &'a mut dyn FnMut(Option<&str>, u8) -> Result<()>;

/// Hands over each throw in order, or else returns a tally.
pub fn read_log(path: &Path, options: &LogOptions, sink: Sink<'_>) -> Result<Reading> {
    let cannot_read = |cause| unreadable(path, &cause);
    let shown = path.display();
    let mut input = glyphs::as_digits(stream_text(path).map_err(cannot_read)?);
    let mut sample = Vec::new();
    input.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).map_err(cannot_read)?;
    if sample.contains(&0) {
        refuse!("{shown} is not text; save it as CSV or plain text");
    }
    let text = decode(&sample);
    let is_cut = sample.len() as u64 == SAMPLE_BYTES;
    let (skipped, shape) = LogShape::of(&text, is_cut, options).map_err(|error| error.at(&shown))?;
    let mut log = Log { path, line: skipped as u64 + 1, throws: 0, left_out: LeftOut::default(), sink };
    for (index, line) in text.split('\n').enumerate().take(skipped) {
        if !shape.uses_line(index) {
            log.left_out.add(index as u64 + 1, LineKind::of(line).unwrap_or(LineKind::Text), line);
        }
    }
    let start: usize = sample.split_inclusive(|&byte| byte == b'\n').take(skipped).map(<[u8]>::len).sum();
    let rest = sample[start..].chain(input).chain(&b"\n"[..]);
    let from_line = format!("{shown} from line {}", skipped + 1);
    let columns = shape.columns(&text);
    let has_moves = columns.not_read.iter().any(|heading| headings::is_moves(heading));
    let source = match shape {
        LogShape::List(spacing) => log.read_list(rest, spacing).map(|()| from_line)?,
        LogShape::Sheet(sheet) => format!("{from_line}, {}", log.read_sheet(rest, &sheet)?),
        LogShape::Replay(owner) => log.read_replay(rest, owner).map(|()| format!("{shown}, a replay"))?,
        LogShape::Tally(tally) => {
            let source = format!("{shown}, a tally");
            return Ok(Reading {
                source,
                left_out: log.left_out,
                columns,
                has_moves,
                tally: Some(tally.counts),
            });
        }
    };
    if log.throws == 0 {
        refuse!("{shown} holds no throws; write them as numbers from 1 to 6");
    }
    Ok(Reading { source, left_out: log.left_out, columns, has_moves, tally: None })
}

/// A log that is being read.
struct Log<'a> {
    path: &'a Path,
    line: u64,
    throws: u64,
    left_out: LeftOut,
    sink: Sink<'a>,
}

impl Log<'_> {
    fn place(&self) -> String {
        format!("{}, line {}", self.path.display(), self.line)
    }

    fn take_word(&mut self, player: Option<&str>, word: &[u8]) -> Result<()> {
        let Some(die) = words::throw_in(word) else {
            refuse!(
                "{}: `{}` is not a throw from 1 to 6; correct it or remove it",
                self.place(),
                excerpt(&decode(word))
            );
        };
        self.take(player, die).map_err(|error| error.at(self.place()))
    }

    fn take(&mut self, player: Option<&str>, die: u8) -> Result<()> {
        self.throws += 1;
        (self.sink)(player, die)
    }
}
