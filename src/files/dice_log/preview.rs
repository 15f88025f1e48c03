//! The start of a log, taken as a sheet. A dice log need not have headings, so its rows must show where it begins.

use std::collections::HashSet;

use ludolab_core::Result;

use super::cells::{counts_up, has_figure, holds_throws, is_figures, is_packed, mostly};
use super::{LogColumns, headings, list, notes};
use crate::files::LineKind;
use crate::files::sheet::{Headings, Row, SEPARATORS};

const MOST_COLUMNS: usize = 1000;
/// A column with no heading and more different words than this is not one of players.
const MOST_NAMES: usize = 12;
/// Rows of nothing but throws, with no headings and more columns than this, are a list that was wrapped.
const WIDEST_BARE_SHEET: usize = 4;

#[derive(Clone, Default)]
pub struct Preview {
    pub separator: u8,
    /// Every row but the comments and dates, so including titles, headings and totals.
    pub all: Vec<Row>,
    pub headings: Headings,
    pub heading_line: Option<u64>,
    /// The rows of data.
    pub rows: Vec<Row>,
    pub width: usize,
    /// The line that each column came from, if this is a tally whose rows were turned into columns.
    pub column_lines: Vec<u64>,
}

/// A line without what would disturb the columns: a comment or a date. It may become empty.
fn without_notes(line: &str) -> &str {
    match (notes::kind_of(line), line.split_once(" #")) {
        (Some(LineKind::Total), _) => line,
        (Some(_), _) => "",
        (None, Some((throws, _))) if list::is_listed(line) && !throws.ends_with([',', ';', '|']) => throws,
        (None, _) => line,
    }
}

/// The second half, which has no titles in it.
fn later<T>(items: &[T]) -> &[T] {
    &items[items.len() / 2..]
}

/// The first separator that most of the later lines have, or else a space.
pub fn separator_of(start: &str) -> u8 {
    let with_figures: Vec<&str> = start.lines().map(without_notes).filter(|line| has_figure(line)).collect();
    let is_usual = |&mark: &u8| mostly(later(&with_figures), |line| line.contains(char::from(mark)));
    SEPARATORS.into_iter().find(is_usual).unwrap_or(b' ')
}

/// The index of the first row of data: it has figures where most later rows do, and a title has not.
fn first_data(rows: &[Row], separator: u8) -> usize {
    let widest = later(rows).iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let has_figures = |&column: &usize| mostly(later(rows), |row| is_figures(row.cell(column)));
    let columns: Vec<usize> = (0..widest.min(MOST_COLUMNS)).filter(has_figures).collect();
    let is_data = |row: &Row| {
        let filled = columns.iter().filter(|&&column| is_figures(row.cell(column))).count();
        let is_sentence = separator == b' ' && row.cells.len() > widest && !list::is_listed(&row.text);
        2 * filled >= columns.len().max(1) && !is_sentence && !notes::is_year(&row.text)
    };
    let Some(mut first) = rows.iter().position(is_data) else { return rows.len() };
    // Headings such as `player,1,2,3` pass for data.
    if let [label, numbers @ ..] = &rows[first].cells[..]
        && (label.is_empty() && numbers.len() > 2 || headings::is_counter(label) && numbers.len() > 1)
        && counts_up(numbers.iter().map(String::as_str))
    {
        return first + 1;
    }
    // Data with a slip, such as `Anna,x`, would pass for headings, but its other cells come back in later rows.
    let shares_a_cell = |row: &Row, other: &Row| {
        row.cells != other.cells && row.cells.iter().zip(&other.cells).any(|(a, b)| a == b && !a.is_empty())
    };
    while first > 0 && later(rows).iter().any(|other| shares_a_cell(&rows[first - 1], other)) {
        first -= 1;
    }
    first
}

impl Preview {
    pub fn of(start: &str) -> Self {
        let separator = separator_of(start);
        let all = Row::all_in(&start.lines().map(without_notes).collect::<Vec<_>>().join("\n"), separator);
        let mut rows: Vec<Row> =
            all.iter().filter(|row| notes::kind_of(&row.text).is_none()).cloned().collect();
        let first = first_data(&rows, separator);
        let width = rows[first..].iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let fits = |row: &Row| row.cells.len() == width || separator != b' ' && 2 * row.cells.len() > width;
        let names_throws = |row: &Row| fits(row) && row.cells.iter().any(|cell| headings::is_throws(cell));
        // The headings are the line just above the data, unless a line further up has a heading such as `roll`.
        let just_above = first.checked_sub(1).filter(|&index| fits(&rows[index]));
        let heading = rows[..first].iter().rposition(names_throws).or(just_above);
        let heading_line = heading.map(|index| rows[index].line);
        let headings = Headings::new(heading.map(|index| rows[index].cells.clone()).unwrap_or_default());
        rows.drain(..heading.unwrap_or(first));
        rows.retain(|row| !headings.are_repeated_in(row));
        let width = width.max(headings.len()).min(MOST_COLUMNS);
        Self { separator, all, headings, heading_line, rows, width, column_lines: Vec::new() }
    }

    /// The line of the file that a cell is on.
    pub fn line_of(&self, row: usize, column: usize) -> u64 {
        self.column_lines.get(column).copied().unwrap_or(self.rows[row].line)
    }

    /// The cells of a column that are filled.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// The columns that the user named as the throws.
    pub fn named_throws(&self, wanted: &LogColumns) -> Result<Vec<usize>> {
        let typed = wanted.throws.iter().filter(|_| wanted.names_throws());
        typed.map(|typed| self.headings.find_typed(typed, self.width)).collect()
    }

    /// The column of players that the user asked for, or else the one that was `found`.
    pub fn player_column(&self, wanted: &LogColumns, found: Option<usize>) -> Result<Option<usize>> {
        match &wanted.player {
            None => Ok(found),
            Some(_) if wanted.wants_no_players() => Ok(None),
            Some(typed) => self.headings.find_typed(typed, self.width).map(Some),
        }
    }

    pub fn headed_players(&self) -> Option<usize> {
        self.headings.matching(headings::is_players).first().copied()
    }

    /// The first column that has a few different words, which come back.
    pub fn column_of_names(&self) -> Option<usize> {
        (0..self.width).find(|&column| {
            let names: HashSet<&str> = self.column(column).collect();
            (2..=MOST_NAMES).contains(&names.len())
                && names.len() < self.rows.len()
                && names.iter().all(|name| name.starts_with(char::is_alphabetic))
        })
    }

    /// Whether a column surely numbers the rows: it counts past 6, or it alone is marked as in `1.` or `1)`.
    pub fn numbers_rows(&self, column: usize) -> bool {
        let is_marked = |column| self.column(column).all(|cell| cell.ends_with(['.', ')', ':']));
        let is_sure = self.rows.len() > 6 || is_marked(column) && !is_marked(self.width - 1);
        is_sure && counts_up(self.column(column))
    }

    /// Whether the columns mean something, and are not just where a list was wrapped.
    pub fn has_columns(&self) -> bool {
        if self.width < 2 || mostly(&self.rows, |row| list::split_name(&row.text).is_some()) {
            return false;
        }
        let is_label = |cell: &str| !cell.is_empty() && !holds_throws(cell) && !is_packed(cell);
        let has_labels = (0..self.width).any(|column| mostly(&self.rows, |row| is_label(row.cell(column))));
        let is_numbered = self.numbers_rows(0) || self.rows.len() > 3 && counts_up(self.column(0));
        let is_narrow = self.separator != b' '
            && self.width <= WIDEST_BARE_SHEET
            && self.rows.iter().all(|row| row.cells.len() == self.width);
        !self.headings.is_empty() || self.rows.len() > 1 && (has_labels || is_numbered || is_narrow)
    }
}
