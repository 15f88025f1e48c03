//! The first lines of a log, taken as a sheet.

use std::io::Read;

use ludolab_core::input::{excerpt, same_name};
use ludolab_core::{Result, refuse};

use super::headings;
use super::words::{counts_up, has_digit, is_number, mostly};

/// Rows of throws with no headings and more columns than this are a list that was wrapped.
const WIDEST_BARE_SHEET: usize = 4;
pub const MOST_COLUMNS: usize = 1000;

pub fn rows<R: Read>(delimiter: u8, input: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

/// Several spaces in a row part only two cells.
pub fn cells(delimiter: u8, row: &csv::ByteRecord) -> impl Iterator<Item = &[u8]> {
    row.iter().map(<[u8]>::trim_ascii).filter(move |cell| delimiter != b' ' || !cell.is_empty())
}

/// The mark that parts most of the later lines, or else a space.
pub fn delimiter_of(lines: &[&str]) -> u8 {
    let with_digits: Vec<_> = lines.iter().filter(|line| has_digit(line)).collect();
    let later = &with_digits[with_digits.len() / 2..];
    let is_usual = |&delimiter: &u8| mostly(later, |line| line.as_bytes().contains(&delimiter));
    b"\t;|,".iter().copied().find(is_usual).unwrap_or(b' ')
}

/// The cells of a line, up to the last that is filled.
pub fn split(delimiter: u8, line: &str) -> Vec<String> {
    let mut row: Vec<String> = if line.contains('"') {
        let record = rows(delimiter, line.as_bytes()).byte_records().flatten().next().unwrap_or_default();
        cells(delimiter, &record).map(|cell| String::from_utf8_lossy(cell).into()).collect()
    } else {
        // A CSV reader is slow to build, and only quotation marks need one.
        let cells = line.split(char::from(delimiter)).map(str::trim_ascii);
        cells.filter(|cell| delimiter != b' ' || !cell.is_empty()).map(str::to_owned).collect()
    };
    row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    row
}

fn column_name(headings: &[String], column: usize) -> String {
    match headings.get(column).filter(|heading| !heading.is_empty()) {
        None => (column + 1).to_string(),
        Some(heading) => format!("`{}`", excerpt(heading)),
    }
}

fn column_names(headings: &[String], columns: impl IntoIterator<Item = usize>) -> String {
    columns.into_iter().take(20).map(|column| column_name(headings, column)).collect::<Vec<_>>().join(", ")
}

/// The column that was typed as a heading, or as a number from 1.
pub fn find_column(headings: &[String], width: usize, typed: &str) -> Result<usize> {
    let headed: Vec<_> = (0..headings.len()).filter(|&column| same_name(&headings[column], typed)).collect();
    match (&headed[..], typed.trim().parse::<usize>()) {
        ([column], _) => Ok(*column),
        ([], Ok(number)) if (1..=width).contains(&number) => Ok(number - 1),
        ([], _) => {
            refuse!(
                "there is no column `{}`; choose from: {}",
                excerpt(typed),
                column_names(headings, 0..width)
            )
        }
        _ => refuse!("several columns are headed `{}`; give a number, counting from 1", excerpt(typed)),
    }
}

/// Headings such as `player,1,2,3`, which would pass for throws.
fn is_numbered_headings(row: &[String]) -> bool {
    matches!(row, [label, numbers @ ..] if numbers.len() > 2
        && (label.is_empty() || headings::is_counter(label))
        && counts_up(numbers.iter().map(String::as_str)))
}

/// The index of the first row of data.
fn first_data(all: &[Vec<String>], delimiter: u8) -> usize {
    // Data has a number in a column where the later rows have numbers, and a title does not.
    let filled: Vec<_> = all.iter().filter(|row| !row.is_empty()).collect();
    let later = &filled[filled.len() / 2..];
    let has_number = |row: &[String], column: usize| row.get(column).is_some_and(|cell| is_number(cell));
    let widest = later.iter().map(|row| row.len()).max().unwrap_or(0).min(MOST_COLUMNS);
    let numeric: Vec<usize> =
        (0..widest).filter(|&column| mostly(later, |row| has_number(row, column))).collect();
    let is_data = |row: &Vec<String>| {
        2 * numeric.iter().filter(|&&column| has_number(row, column)).count() >= numeric.len().max(1)
            && (delimiter != b' ' || row.len() <= widest)
    };
    let mut start = all.iter().position(is_data).unwrap_or(all.len());
    if all.get(start).is_some_and(|row| is_numbered_headings(row)) {
        return start + 1;
    }
    // A row with a mistake for its number is no heading if it shares a name with the rows below.
    let shares_a_name = |row: &Vec<String>| {
        later.iter().any(|data| row.iter().zip(*data).any(|(a, b)| a == b && !a.is_empty()) && *data != row)
    };
    while all[..start].last().is_some_and(shares_a_name) {
        start -= 1;
    }
    start
}

pub struct Grid {
    pub delimiter: u8,
    /// The index of the first line of data.
    pub start: usize,
    pub heading_line: Option<usize>,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub width: usize,
}

impl Grid {
    pub fn new(lines: &[&str]) -> Self {
        let delimiter = delimiter_of(lines);
        let all: Vec<Vec<String>> = lines.iter().map(|line| split(delimiter, line)).collect();
        let start = first_data(&all, delimiter);
        let mut rows: Vec<_> = all[start..].iter().filter(|row| !row.is_empty()).cloned().collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0).min(MOST_COLUMNS);
        // The headings are the nearest line above, unless that is one of units under them.
        let above = (0..start).rev().filter(|&line| !all[line].is_empty()).take(2);
        let names_throws = |&line: &usize| {
            all[line].len() == width && all[line].iter().any(|cell| headings::is_throws(cell))
        };
        let fits =
            |&line: &usize| all[line].len() == width || delimiter != b' ' && 2 * all[line].len() > width;
        let heading_line = above.clone().find(names_throws).or(above.take(1).find(fits));
        let headings = heading_line.map(|line| all[line].clone()).unwrap_or_default();
        rows.retain(|row| *row != headings);
        Self { delimiter, start, heading_line, headings, rows, width }
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows
            .iter()
            .filter_map(move |row| row.get(column))
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
    }

    pub fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", String::as_str)
    }

    pub fn name(&self, column: usize) -> String {
        column_name(&self.headings, column)
    }

    pub fn names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        column_names(&self.headings, columns)
    }

    /// Whether a column counts past any throw, or is marked as in `1.` where the last column is not.
    pub fn numbers_rows(&self, column: usize) -> bool {
        let is_marked = |column| self.column(column).all(|cell| cell.ends_with(['.', ')', ':']));
        let is_sure =
            self.rows.len() > 6 || self.rows.len() > 1 && is_marked(column) && !is_marked(self.width - 1);
        is_sure && counts_up(self.column(column))
    }

    /// Whether its columns mean something, and are not just where a list was wrapped.
    pub fn has_columns(&self) -> bool {
        let is_even = self.rows.len() > 1 && self.rows.iter().all(|row| row.len() == self.width);
        let is_narrow = self.delimiter != b' ' && self.width <= WIDEST_BARE_SHEET;
        let throws = (0..self.width).filter(|&column| self.holds_throws(column)).count();
        let is_mixed = (1..self.width).contains(&throws) && (is_narrow || self.rows.len() > 4);
        let is_numbered = self.numbers_rows(0) || self.rows.len() > 3 && counts_up(self.column(0));
        self.width > 1 && (!self.headings.is_empty() || is_numbered || is_even && (is_narrow || is_mixed))
    }
}
