//! Logs of throws, as people type them or save them from a spreadsheet.
//!
//! The start of a log shows whether it is a replay, a tally, a sheet or a list, and then it is streamed. Where it
//! could be read in two ways, it is refused with the setting that says which.

mod cells;
mod columns;
mod headings;
mod json;
mod list;
mod notes;
mod preview;
mod tally;

use std::path::Path;

use ludolab_core::input::{excerpt, same_name};
use ludolab_core::{Result, refuse};
use preview::Preview;
use tally::FaceCounts;

use super::json_lines::lines_before_objects;
use super::text_file::TextFile;
use super::{ColumnsRead, LeftOut};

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
#[derive(Default)]
pub struct Reading {
    /// Which part of which file was read, in words.
    pub source: String,
    /// The lines that held no throws.
    pub left_out: LeftOut,
    pub columns: ColumnsRead,
    /// The counts, if the log was a tally. Then no throws were handed over.
    pub tally: Option<Vec<FaceCounts>>,
}

impl Reading {
    /// Whether the log also says what was moved.
    pub fn has_moves(&self) -> bool {
        self.columns.not_read.iter().any(|heading| headings::is_moves(heading))
    }
}

/// Takes a player's name, if the log has one, and their throw.
type Sink<'a> = &'a mut dyn FnMut(Option<&str>, u8) -> Result<()>;

/// Hands over each throw in order, or else returns a tally.
pub fn read_dice_log(path: &Path, options: &LogOptions, sink: Sink<'_>) -> Result<Reading> {
    let mut file = TextFile::open(path)?;
    let mut has_throws = false;
    let reading = read_any_shape(&mut file, options, &mut |player, die| {
        has_throws = true;
        sink(player, die)
    })?;
    if !has_throws && reading.tally.is_none() {
        refuse!(
            "{} holds no throws; write them as numbers from 1 to 6, in a list or a column",
            path.display()
        );
    }
    Ok(Reading { left_out: file.left_out, ..reading })
}

fn read_any_shape(file: &mut TextFile<'_>, options: &LogOptions, sink: Sink<'_>) -> Result<Reading> {
    if let Some(titles) = lines_before_objects(file) {
        file.leave_out(titles, notes::kind_of)?;
        return json::read(file, options, sink);
    }
    if options.layout != Some(LogLayout::Throws)
        && let Some(reading) = tally::read(file, options)?
    {
        return Ok(reading);
    }
    let wanted = &options.columns;
    let preview = Preview::of(&file.start);
    let names_a_column = wanted.names_throws() || wanted.player.is_some() && !wanted.wants_no_players();
    if !preview.rows.is_empty() && (names_a_column || preview.has_columns()) {
        columns::read(file, &preview, wanted, sink)
    } else {
        list::read(file, wanted, sink)
    }
}
