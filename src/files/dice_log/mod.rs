//! Logs of throws, as people type them or save them from a spreadsheet.
//!
//! The start of a log shows whether it is a replay, a tally, a sheet or a list, and then it is streamed. Where it
//! could be read in two ways, it is refused with the setting that says which.

mod casts;
mod cells;
mod columns;
mod games;
mod headings;
mod json;
mod list;
mod notes;
mod preview;
mod tally;

use std::path::Path;

use casts::SheetStart;
pub use games::read_casts;
use games::{are_cast_alike, has_dice};
use ludolab_core::game::{Position, Rules};
use ludolab_core::input::{excerpt, same_name};
use ludolab_core::{Result, refuse};
use preview::Preview;
use tally::FaceCounts;

use super::json_lines::lines_before_objects;
use super::text_file::TextFile;
use super::{ColumnName, ColumnsRead, LeftOut};

/// Which columns of a log to read, each by its heading or by its number from 1.
#[derive(Clone, Debug, Default)]
pub struct LogColumns {
    /// The throws, or `all`. If there is none, the one column that can be the throws is found.
    pub throws: Vec<String>,
    /// Who threw, or `none`. Without it, a column of names is looked for.
    pub player: Option<String>,
}

impl LogColumns {
    /// As a user gives them. The `columns` are those of the throws, but `die=HEADING` and `player=HEADING` mean what
    /// they do in a review.
    pub fn typed(columns: &[String], player: Option<String>) -> Result<Self> {
        let mut wanted = Self { throws: Vec::new(), player };
        for typed in columns {
            match typed.parse() {
                Ok(ColumnName { name, heading }) if same_name(&name, "die") => wanted.throws.push(heading),
                Ok(ColumnName { name, heading }) if same_name(&name, "player") => {
                    if wanted.player.is_some() {
                        refuse!("the column of players is named twice; drop `{}`", excerpt(typed));
                    }
                    wanted.player = Some(if heading.is_empty() { "none".to_owned() } else { heading });
                }
                _ => wanted.throws.push(typed.clone()),
            }
        }
        Ok(wanted)
    }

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
    /// The game, which says what is thrown or drawn. A log that names its own needs none.
    pub rules: Rules,
}

impl LogOptions {
    /// Reads these columns, in this layout if one is given.
    pub fn new(columns: LogColumns, layout: Option<LogLayout>) -> Self {
        Self { columns, layout, rules: Rules::default() }
    }

    /// The same for a log of this game.
    #[must_use]
    pub fn of_game(self, rules: Rules) -> Self {
        Self { rules, ..self }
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

/// What a log tells, in order.
pub enum DiceEvent<'a> {
    /// A game begins, at this position if that matters and the log says.
    Game(Option<Position>),
    /// One face of a die, throw of cowries or card.
    Cast { player: Option<&'a str>, cast: u8, line: Option<u64> },
}

type Events<'a> = &'a mut dyn FnMut(DiceEvent<'_>) -> Result<()>;

/// A log whose game is known, and whose casts are still to be read.
pub struct DiceLog<'a> {
    pub rules: Rules,
    file: TextFile<'a>,
    options: &'a LogOptions,
}

impl<'a> DiceLog<'a> {
    pub fn open(path: &'a Path, options: &'a LogOptions) -> Result<Self> {
        let file = TextFile::open(path)?;
        let logged = match lines_before_objects(&file) {
            Some(titles) => json::logged_rules(&file.start, titles),
            None => casts::logged_rules(&file.start),
        };
        let given = &options.rules;
        if let Some(logged) =
            logged.as_ref().filter(|logged| *given != Rules::default() && !are_cast_alike(logged, given))
        {
            refuse!(
                "{}: the log is of `{logged}`, not `{given}`; it says its own rules, so give none",
                path.display()
            );
        }
        Ok(Self { rules: logged.unwrap_or_else(|| given.clone()), file, options })
    }

    /// Hands over each cast in order, or else returns a tally.
    pub fn read(mut self, events: Events<'_>) -> Result<Reading> {
        let mut has_casts = false;
        let reading = self.read_any_shape(&mut |event| {
            has_casts |= matches!(event, DiceEvent::Cast { .. });
            events(event)
        })?;
        if !has_casts && reading.tally.is_none() {
            let names = Vec::from_iter(self.rules.throws().iter().map(|&cast| self.rules.throw_name(cast)));
            let how = match has_dice(&self.rules) {
                true => "numbers from 1 to 6, in a list or a column".to_owned(),
                false => format!("{}, in a list or a column headed `die` or `card`", names.join(", ")),
            };
            refuse!("{} holds no throws; write them as {how}", self.file.path.display());
        }
        Ok(Reading { left_out: self.file.left_out, ..reading })
    }

    fn read_any_shape(&mut self, events: Events<'_>) -> Result<Reading> {
        let Self { rules, file, options } = self;
        if let Some(titles) = lines_before_objects(file) {
            file.leave_out(titles, notes::kind_of)?;
            return json::read(file, rules, options, events);
        }
        let is_plain = has_dice(rules) && !rules.has_hand();
        let sheet = if is_plain { None } else { SheetStart::find(&file.start, rules, &options.columns) };
        let is_tally = match options.layout {
            Some(layout) => layout == LogLayout::Tally,
            None => sheet.as_ref().is_some_and(|(sheet, _)| sheet.is_tally()),
        };
        match sheet {
            Some((sheet, columns)) if !is_tally => {
                sheet.read(file, &columns, rules, &options.columns, events)
            }
            _ if has_dice(rules) => read_faces(file, options, &mut |player, cast| {
                events(DiceEvent::Cast { player, cast, line: None })
            }),
            _ if is_tally => refuse!(
                "{}: a tally is read only for dice; list the throws or cards one by one, in a list or a column",
                file.path.display()
            ),
            _ => casts::read_list(file, rules, &options.columns, events),
        }
    }
}

/// Reads a tally, a sheet or a list of the faces of a die.
fn read_faces(file: &mut TextFile<'_>, options: &LogOptions, sink: Sink<'_>) -> Result<Reading> {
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
