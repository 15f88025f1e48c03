//! A sheet with a row for each throw.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use ludolab_core::game::{Square, YARD};
use ludolab_core::input::{decode, excerpt, same_name, unreadable};
use ludolab_core::{Error, Result, refuse};
use unicode_normalization::UnicodeNormalization;

use super::header::{GameHeader, HEADER_FIELDS};
use super::{Games, LoggedThrow, MAX_LINE_BYTES};
use crate::files::log::{cells, names_games, rows, split};
use crate::files::{ColumnsRead, LineKind};

/// How people and data frames write that there was no move.
const NOTHING: [&str; 9] = ["", "-", "–", "none", "null", "na", "nan", "pass", "no move"];

/// Where each fact is in a row.
pub struct Columns {
    delimiter: u8,
    headings: Vec<String>,
    seat: usize,
    die: usize,
    from: usize,
    to: Option<usize>,
    /// Who sat in the seat.
    player: Option<usize>,
    /// Together they name the game, as `match` and `game` may.
    labels: Vec<usize>,
    header: [Option<usize>; HEADER_FIELDS.len()],
}

/// The column with the first of these names that any has.
fn find(headings: &[String], names: &[&str]) -> Result<Option<usize>> {
    for name in names {
        let mut named = (0..headings.len()).filter(|&column| same_name(&headings[column], name));
        match (named.next(), named.next()) {
            (Some(_), Some(_)) => refuse!("two columns are called `{name}`; rename one"),
            (Some(column), None) => return Ok(Some(column)),
            _ => {}
        }
    }
    Ok(None)
}

impl Columns {
    /// Those that a line names, if it is the line of headings.
    pub fn headed(line: &[u8]) -> Result<Option<Self>> {
        let line = decode(line);
        if line.starts_with("# ") {
            return Ok(None);
        }
        for &delimiter in b",;\t| " {
            let headings = split(delimiter, &line);
            let has = |name| headings.iter().any(|heading| same_name(heading, name));
            if !has("from") {
                continue;
            }
            let needed = [&["seat", "player"][..], &["die", "dice", "roll"], &["from"]]
                .map(|names| find(&headings, names));
            let [seat, die, from] = needed;
            let (Some(seat), Some(die), Some(from)) = (seat?, die?, from?) else { continue };
            if has("chosen") {
                refuse!(
                    "this is a data set, which leaves out the throws with no choice; give the replay in JSON"
                );
            }
            let to = find(&headings, &["to"])?;
            let player = find(&headings, &["player", "name"])?.filter(|&player| player != seat);
            let labels = (0..headings.len()).filter(|&column| names_games(&headings[column])).collect();
            let header = HEADER_FIELDS
                .map(|name| headings.iter().position(|heading| has("rules") && same_name(heading, name)));
            return Ok(Some(Self { delimiter, headings, seat, die, from, to, player, labels, header }));
        }
        Ok(None)
    }

    fn is_read(&self, column: usize) -> bool {
        [self.seat, self.die, self.from].contains(&column)
            || self.labels.contains(&column)
            || [self.to, self.player].iter().chain(&self.header).any(|&read| read == Some(column))
    }

    /// A row that begins with `#` is a note, unless that is how its game, its player or its number is written.
    fn is_note(&self, cells: &[String]) -> bool {
        let Some(rest) = cells[0].strip_prefix('#') else { return cells[0].starts_with('`') };
        let cell = |column: usize| cells.get(column).map_or("", String::as_str);
        let has_throw = seat_in(cell(self.seat)).is_some() || whole(cell(self.die), 1..=6).is_some();
        if self.labels.contains(&0) {
            let is_title_of_game = rest.parse::<u64>().is_ok() && self.only_names_a_game(cells);
            return !has_throw && !is_title_of_game;
        }
        // `#0,6,y` has been struck out, but `#REF!,6,y` is a throw that is damaged.
        let is_struck_out = [self.seat, self.die, self.from].contains(&0)
            && (seat_in(rest).is_some() || square(rest).is_ok());
        !has_throw || rest.starts_with(' ') || is_struck_out
    }

    /// What a row is, if it is to be left out.
    fn kind_of(&self, cells: &[String]) -> Option<LineKind> {
        let repeats_headings =
            cells.get(self.seat).is_some_and(|cell| same_name(cell, &self.headings[self.seat]));
        if repeats_headings { Some(LineKind::Text) } else { self.is_note(cells).then_some(LineKind::Comment) }
    }

    fn only_names_a_game(&self, cells: &[String]) -> bool {
        cells.iter().enumerate().all(|(column, cell)| cell.is_empty() || self.labels.contains(&column))
    }

    fn throw_in(&self, cells: &[String], line: u64) -> Result<LoggedThrow> {
        let cell = |column: usize| cells.get(column).map_or("", String::as_str);
        if cell(self.seat).is_empty() {
            refuse!("the seat is missing; write it in every row, or begin a note with #");
        }
        let Some(seat) = seat_in(cell(self.seat)) else {
            refuse!(
                "`{}` is not a seat; write 0 to 3, or A to D, in the order of play",
                excerpt(cell(self.seat))
            );
        };
        let Some(die) = whole(cell(self.die), 1..=6) else {
            refuse!(
                "`{}` is not a throw from 1 to 6; write each throw in a row of its own",
                excerpt(cell(self.die))
            );
        };
        let from = square(cell(self.from))?;
        let to = self.to.map_or(Ok(None), |column| square(cell(column)))?;
        let player = self.player.map(cell).filter(|name| !name.is_empty()).map(str::to_owned);
        Ok(LoggedThrow { line, seat, player, die: die as u8, from, to, pieces: None })
    }

    fn header_in(&self, cells: &[String]) -> Result<Option<GameHeader>> {
        GameHeader::read(
            self.header
                .map(|column| column.and_then(|column| cells.get(column)).cloned().unwrap_or_default()),
        )
    }
}

fn seat_in(cell: &str) -> Option<usize> {
    let lettered = ["a", "b", "c", "d"].iter().position(|letter| letter.eq_ignore_ascii_case(cell));
    lettered.or(whole(cell, 0..=3).map(|seat| seat as usize))
}

/// A data frame writes 14 as 14.0, or as 14,0, in a column with gaps.
pub fn whole(cell: &str, range: RangeInclusive<Square>) -> Option<Square> {
    let digits = cell.strip_suffix(".0").or(cell.strip_suffix(",0")).unwrap_or(cell);
    digits.replace('−', "-").parse().ok().filter(|number| range.contains(number))
}

fn square(cell: &str) -> Result<Option<Square>> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    match whole(cell, YARD..=Square::MAX) {
        Some(square) => Ok(Some(square)),
        None if is_among(&["y", "yard"]) => Ok(Some(YARD)),
        None if is_among(&NOTHING) => Ok(None),
        None => refuse!(
            "`{}` is not a square; write its number counted from the piece's own start, y for the yard, or nothing for no move",
            excerpt(cell)
        ),
    }
}

impl Games<'_> {
    pub(super) fn read_sheet(
        &mut self,
        input: impl Read,
        columns: &Columns,
        heading_line: u64,
    ) -> Result<()> {
        let mut reader = rows(columns.delimiter, input.chain(&b"\n"[..]).take(MAX_LINE_BYTES));
        let mut row = csv::ByteRecord::new();
        self.reading.columns = ColumnsRead::of(&columns.headings, 0, |column| columns.is_read(column));
        while reader
            .read_byte_record(&mut row)
            .map_err(|cause| unreadable(self.path, &io::Error::from(cause)))?
        {
            let line = heading_line + reader.position().line() - 1;
            let cells: Vec<String> =
                cells(columns.delimiter, &row).map(|cell| decode(cell).trim().nfkc().collect()).collect();
            // An unclosed quotation mark takes in every later row, and the line ending that was added.
            if reader.get_ref().limit() == 0 || row.iter().any(|cell| cell.ends_with(b"\n\n")) {
                let start = heading_line + row.position().map_or(0, csv::Position::line);
                refuse!(
                    "{}: a row from here never ends; check for an unclosed quotation mark",
                    self.place(start)
                );
            }
            reader.get_mut().set_limit(MAX_LINE_BYTES);
            if cells.iter().any(|cell| !cell.is_empty()) {
                self.read_row(&cells, columns, line)?;
            }
        }
        Ok(())
    }

    fn read_row(&mut self, cells: &[String], columns: &Columns, line: u64) -> Result<()> {
        if let Some(kind) = columns.kind_of(cells) {
            self.reading.left_out.add(line, kind, &cells.join(" "));
            return Ok(());
        }
        for column in (columns.headings.len()..cells.len()).filter(|&column| !cells[column].is_empty()) {
            self.reading.columns.add_column(&columns.headings, column, false);
        }
        let label = |&column: &usize| cells.get(column).cloned().unwrap_or_default();
        self.name_game(&columns.labels.iter().map(label).collect::<Vec<_>>(), line)?;
        if columns.only_names_a_game(cells) {
            return Ok(());
        }
        let at_line = |error: Error| error.at(self.place(line));
        let header = columns.header_in(cells).map_err(at_line)?;
        let throw = columns.throw_in(cells, line).map_err(at_line)?;
        self.add(header, throw)
    }
}
