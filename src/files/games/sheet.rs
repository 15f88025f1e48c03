//! A sheet with a row for each throw.

use ludolab_core::{Error, Result, refuse};

use super::header::{GameHeader, HEADER_FIELDS};
use super::throw::{seat_in, square, whole};
use super::{GameReader, LoggedThrow};
use crate::files::LineKind;
use crate::files::sheet::{Headings, Row, Sheet, names_games};
use crate::files::text_file::{TextFile, location};

/// The columns that every sheet of games has, each with the headings that it may go by.
const NEEDED: [&[&str]; 3] = [&["seat", "player"], &["die", "dice", "roll"], &["from"]];

/// Where each fact is in a row.
struct Columns {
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

impl Columns {
    /// Adds the optional columns to the needed ones.
    fn new(headings: &Headings, [seat, die, from]: [usize; 3]) -> Result<Self> {
        if headings.has("chosen") {
            refuse!(
                "this is a data set, which leaves out the throws with no choice; give the replay in JSON"
            );
        }
        let mut header = [None; HEADER_FIELDS.len()];
        if headings.has("rules") {
            for (column, name) in header.iter_mut().zip(HEADER_FIELDS) {
                *column = headings.find(&[name])?;
            }
        }
        let to = headings.find(&["to"])?;
        let player = headings.find(&["player", "name"])?.filter(|&player| player != seat);
        Ok(Self { seat, die, from, to, player, labels: headings.matching(names_games), header })
    }

    fn is_read(&self, column: usize) -> bool {
        [self.seat, self.die, self.from].contains(&column)
            || self.labels.contains(&column)
            || [self.to, self.player].iter().chain(&self.header).any(|&read| read == Some(column))
    }

    /// A row that begins with `#` is a note, unless that is how its game, its player or its number is written.
    fn is_note(&self, row: &Row) -> bool {
        // A sheet that was copied from Markdown has a fence of backticks under it.
        let Some(rest) = row.cell(0).strip_prefix('#') else { return row.cell(0).starts_with('`') };
        let has_throw = seat_in(row.cell(self.seat)).is_some() || whole(row.cell(self.die), 1..=6).is_some();
        if self.labels.contains(&0) {
            let is_title_of_game = rest.parse::<u64>().is_ok() && self.only_names_a_game(row);
            return !has_throw && !is_title_of_game;
        }
        // `#0,6,y` has been struck out, but `#REF!,6,y` is a throw that is damaged.
        let is_struck_out = [self.seat, self.die, self.from].contains(&0)
            && (seat_in(rest).is_some() || square(rest).is_ok());
        !has_throw || rest.starts_with(' ') || is_struck_out
    }

    fn only_names_a_game(&self, row: &Row) -> bool {
        row.cells.iter().enumerate().all(|(column, cell)| cell.is_empty() || self.labels.contains(&column))
    }

    fn throw_in(&self, row: &Row) -> Result<LoggedThrow> {
        let columns = [Some(self.seat), Some(self.die), Some(self.from), self.to, self.player];
        LoggedThrow::read(row.line, columns.map(|column| cell_if_any(row, column)))
    }
}

/// The cell in an optional column, which is empty if the sheet has no such column.
fn cell_if_any(row: &Row, column: Option<usize>) -> &str {
    column.map_or("", |column| row.cell(column))
}

impl GameReader<'_> {
    pub(super) fn read_sheet(&mut self, file: &mut TextFile<'_>) -> Result<()> {
        let shown = self.path.display();
        let Some((mut sheet, needed)) = Sheet::with_columns(file, NEEDED)? else {
            refuse!(
                "{shown} has no line that names all three columns seat, die and from; begin the sheet with one, or \
                 give the output of a replay in JSON, which has an object on each line and is not a list"
            );
        };
        let columns = Columns::new(&sheet.headings, needed).map_err(|error| error.at(shown))?;
        self.columns = sheet.headings.columns_read(sheet.headings.len(), |column| columns.is_read(column));
        while let Some(row) = sheet.next_row()? {
            if columns.is_note(&row) {
                sheet.leave_out(&row, LineKind::Comment);
                continue;
            }
            let unheaded = sheet.headings.len()..row.cells.len();
            for column in unheaded.filter(|&column| !row.cell(column).is_empty()) {
                self.columns.add(&sheet.headings.name(column), false);
            }
            self.read_row(&row, &columns)?;
        }
        Ok(())
    }

    fn read_row(&mut self, row: &Row, columns: &Columns) -> Result<()> {
        let labels: Vec<String> = columns.labels.iter().map(|&column| row.cell(column).to_owned()).collect();
        self.name_game(&labels, row.line)?;
        if columns.only_names_a_game(row) {
            return Ok(());
        }
        let at_line = |error: Error| error.at(location(self.path, row.line));
        let header = GameHeader::read(columns.header.map(|column| cell_if_any(row, column).to_owned()));
        self.add(header.map_err(at_line)?, columns.throw_in(row).map_err(at_line)?)
    }
}
