//! A sheet with a row for each throw, and with a hand for each move.

use std::collections::BTreeSet;

use ludolab_core::game::Rules;
use ludolab_core::{Error, Result, refuse};

use super::header::{GameHeader, HEADER_FIELDS};
use super::throw::{cast_in, seat_in, square};
use super::{Fact, GameReader};
use crate::files::LineKind;
use crate::files::sheet::{Headings, Row, Sheet, names_games};
use crate::files::text_file::{TextFile, location};

/// The columns that every sheet of games has, each with the headings that it may go by.
const NEEDED: [&[&str]; 3] = [Fact::Seat.headings(), Fact::Die.headings(), Fact::From.headings()];

/// Where each fact is in a row.
struct Columns {
    seat: usize,
    die: usize,
    from: usize,
    /// The other facts that the sheet has and the `rules` can use.
    optional: Vec<(Fact, usize)>,
    rules: Rules,
    /// Together they name the game, as `match` and `game` may.
    labels: Vec<usize>,
    header: [Option<usize>; HEADER_FIELDS.len()],
}

impl Columns {
    /// Adds the optional columns to the needed ones.
    fn new(headings: &Headings, [seat, die, from]: [usize; 3], rules: &Rules) -> Result<Self> {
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
        let mut optional = Vec::new();
        for fact in
            Fact::ALL.into_iter().filter(|fact| fact.is_of(rules) && !NEEDED.contains(&fact.headings()))
        {
            optional.extend(
                headings.find(fact.headings())?.filter(|&column| column != seat).map(|column| (fact, column)),
            );
        }
        Ok(Self {
            seat,
            die,
            from,
            optional,
            rules: rules.clone(),
            labels: headings.matching(names_games),
            header,
        })
    }

    fn of(&self, fact: Fact) -> Option<usize> {
        match fact {
            Fact::Seat => Some(self.seat),
            Fact::Die => Some(self.die),
            Fact::From => Some(self.from),
            _ => self.optional.iter().find(|(has, _)| *has == fact).map(|&(_, column)| column),
        }
    }

    fn is_read(&self, column: usize) -> bool {
        self.labels.contains(&column)
            || Fact::ALL
                .map(|fact| self.of(fact))
                .iter()
                .chain(&self.header)
                .any(|&read| read == Some(column))
    }

    /// A row that begins with `#` is a note, unless that is how its game, its player or its number is written.
    fn is_note(&self, row: &Row) -> bool {
        // A sheet that was copied from Markdown has a fence of backticks under it.
        let Some(rest) = row.cell(0).strip_prefix('#') else { return row.cell(0).starts_with('`') };
        let has_throw =
            seat_in(row.cell(self.seat)).is_some() || cast_in(&self.rules, row.cell(self.die)).is_some();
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
}

/// The cell in an optional column, which is empty if the sheet has no such column.
fn cell_if_any(row: &Row, column: Option<usize>) -> &str {
    column.map_or("", |column| row.cell(column))
}

impl GameReader<'_> {
    pub(super) fn read_sheet(&mut self, file: &mut TextFile<'_>) -> Result<()> {
        let path = self.path;
        let shown = path.display();
        let Some((mut sheet, needed)) = Sheet::with_columns(file, NEEDED)? else {
            refuse!(
                "{shown} has no line that names all three columns seat, die and from; begin the sheet with one, or \
                 give the output of a replay in JSON, which has an object on each line and is not a list"
            );
        };
        let headings = sheet.headings.clone();
        let columns_for =
            |rules: &Rules| Columns::new(&headings, needed, rules).map_err(|error| error.at(&shown));
        let mut columns = columns_for(&self.rules)?;
        let mut unheaded = BTreeSet::new();
        while let Some(row) = sheet.next_row()? {
            if columns.is_note(&row) {
                sheet.leave_out(&row, LineKind::Comment);
                continue;
            }
            unheaded.extend((headings.len()..row.cells.len()).filter(|&column| !row.cell(column).is_empty()));
            let labels = Vec::from_iter(columns.labels.iter().map(|&column| row.cell(column).to_owned()));
            self.name_game(&labels, row.line)?;
            if columns.only_names_a_game(&row) {
                continue;
            }
            let at_line = |error: Error| error.at(location(path, row.line));
            let header = GameHeader::read(columns.header.map(|column| cell_if_any(&row, column).to_owned()));
            let header = header.map_err(at_line)?;
            if let Some(header) = header.as_ref().filter(|header| header.rules != columns.rules) {
                columns = columns_for(&header.rules)?;
            }
            let cell = |_: &Rules, fact| cell_if_any(&row, columns.of(fact)).to_owned();
            let throw = self.read_throw(header.as_ref(), row.line, &cell).map_err(at_line)?;
            self.add(header, throw)?;
        }
        self.columns = headings.columns_read(headings.len(), |column| columns.is_read(column));
        unheaded.into_iter().for_each(|column| self.columns.add(&headings.name(column), false));
        Ok(())
    }
}
