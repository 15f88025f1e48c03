//! A sheet with a row for each throw.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use ludolab_core::game::{Square, YARD};
use ludolab_core::input::{decode, excerpt, same_name, unreadable};
use ludolab_core::{Result, refuse};
use unicode_normalization::UnicodeNormalization;

use super::{Games, LoggedThrow, MAX_LINE_BYTES};
use crate::files::log::{cells, rows, split};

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
    game: Option<usize>,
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
            let (to, game) = (find(&headings, &["to"])?, find(&headings, &["game"])?);
            return Ok(Some(Self { delimiter, headings, seat, die, from, to, game }));
        }
        Ok(None)
    }

    fn is_left_out(&self, cells: &[String]) -> bool {
        let repeats_headings =
            cells.get(self.seat).is_some_and(|cell| same_name(cell, &self.headings[self.seat]));
        cells.iter().all(String::is_empty) || cells[0].starts_with(['#', '`']) || repeats_headings
    }

    fn only_names_a_game(&self, cells: &[String]) -> bool {
        cells.iter().enumerate().all(|(column, cell)| cell.is_empty() || Some(column) == self.game)
    }

    fn throw_in(&self, cells: &[String], line: u64) -> Result<LoggedThrow> {
        let cell = |column: usize| cells.get(column).map_or("", String::as_str);
        if cell(self.seat).is_empty() {
            refuse!("the seat is missing; write it in every row, or begin a note with #");
        }
        let lettered = ["a", "b", "c", "d"].iter().position(|letter| same_name(letter, cell(self.seat)));
        let Some(seat) = lettered.or(whole(cell(self.seat), 0..=3).map(|seat| seat as usize)) else {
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
        Ok(LoggedThrow { line, seat, player: None, die: die as u8, from, to, pieces: None })
    }
}

/// A data frame writes 14 as 14.0, or as 14,0, in a column with gaps.
fn whole(cell: &str, range: RangeInclusive<Square>) -> Option<Square> {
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
            let game = columns.game.and_then(|column| cells.get(column)).map_or("", String::as_str);
            match (columns.is_left_out(&cells), columns.only_names_a_game(&cells)) {
                (true, _) => {}
                (_, true) => self.name_game(game)?,
                _ => self
                    .add(game, columns.throw_in(&cells, line).map_err(|error| error.at(self.place(line)))?)?,
            }
        }
        Ok(())
    }
}
