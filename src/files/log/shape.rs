//! Telling from the start of a log whether it is a plain list or a sheet, and which column is which.

use std::io::Read;

use ludolab_core::input::{excerpt, same_name};
use ludolab_core::{Result, refuse};

use super::LogColumns;
use crate::wording::{Mention, Setting};

const THROW_HEADINGS: &str = "throw throws die dice roll rolls face value result pips";
const PLAYER_HEADINGS: &str = "player players player_name player_id name who thrower seat colour color";
const COUNTER_HEADINGS: &str = "game game_id turn round match id index # n no no. nr number time date";
/// Rows of throws with no headings and more columns than this are a list that was wrapped.
const WIDEST_BARE_SHEET: usize = 4;
const MOST_NAMES: usize = 12;

pub enum LogShape {
    /// Every word is a throw; or every digit, if they are packed together.
    Plain {
        is_packed: bool,
    },
    Sheet(Sheet),
}

pub struct Sheet {
    pub delimiter: u8,
    /// Each column of throws, with the player that it belongs to if there are several.
    pub throws: Vec<(usize, Option<String>)>,
    pub player: Option<usize>,
    pub description: String,
}

pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b',' | b';' | b'|' | b'"' | b'[' | b']' | 0x1a)
}

/// A spreadsheet may write 3 as `3.0`, `3,00`, `03` or `3.00E+00`.
pub fn throw_in(word: &[u8]) -> Option<u8> {
    if let [digit @ b'1'..=b'6'] = word {
        return Some(digit - b'0');
    }
    let number = number_in(std::str::from_utf8(word).ok()?)?;
    (1..=6).find(|&die| f64::from(die) == number)
}

fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn rows<R: Read>(delimiter: u8, input: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

/// Several spaces in a row part only two cells.
pub fn cells(delimiter: u8, row: &csv::ByteRecord) -> impl Iterator<Item = &[u8]> {
    row.iter().map(<[u8]>::trim_ascii).filter(move |cell| delimiter != b' ' || !cell.is_empty())
}

/// Dates count too.
fn is_number(cell: &str) -> bool {
    let is_date = cell.starts_with(|first: char| first.is_ascii_digit())
        && cell.bytes().all(|byte| byte.is_ascii_digit() || b".,-".contains(&byte));
    is_date || number_in(cell).is_some()
}

fn is_one_of(headings: &str, heading: &str) -> bool {
    headings.split(' ').any(|known| same_name(known, heading))
}

/// What follows `NAME:` at the start of a line. The colon of a time does not end a name.
fn after_name(line: &str) -> Option<&str> {
    let (name, rest) = line.split_once(':')?;
    let is_time = name.ends_with(|last: char| last.is_ascii_digit()) && !rest.starts_with(' ');
    let is_name = name.trim().starts_with(char::is_alphabetic) && !name.contains([',', ';', '\t', '|']);
    (is_name && !is_time).then_some(rest)
}

/// The words of a line of a plain list, after any `NAME:` and before any comment.
fn words(line: &str) -> Vec<&str> {
    let line = line.split('#').next().unwrap_or_default();
    let line = after_name(line).unwrap_or(line);
    line.split(|letter| u8::try_from(letter).is_ok_and(is_separator))
        .filter(|word| !word.is_empty())
        .collect()
}

/// Whether over half of `items` pass.
fn mostly<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() > 0
}

/// The lines of the sample, taken as a sheet.
struct Grid {
    delimiter: u8,
    /// The index of the first line of data.
    start: usize,
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    width: usize,
}

impl Grid {
    fn new(lines: &[&str]) -> Self {
        let with_digits: Vec<_> =
            lines.iter().filter(|line| line.bytes().any(|byte| byte.is_ascii_digit())).collect();
        let later = &with_digits[with_digits.len() / 2..];
        let is_usual = |&delimiter: &u8| mostly(later, |line| line.as_bytes().contains(&delimiter));
        let delimiter = b"\t;|,".iter().copied().find(is_usual).unwrap_or(b' ');
        let split = |line: &&str| {
            let row = rows(delimiter, line.as_bytes()).byte_records().flatten().next().unwrap_or_default();
            let mut row: Vec<String> =
                cells(delimiter, &row).map(|cell| String::from_utf8_lossy(cell).into()).collect();
            row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
            if line.starts_with("# ") { Vec::new() } else { row }
        };
        let all: Vec<Vec<String>> = lines.iter().map(split).collect();
        // Data has a number in a column where the later rows have numbers, and a title does not.
        let filled: Vec<_> = all.iter().filter(|row| !row.is_empty()).collect();
        let later = &filled[filled.len() / 2..];
        let has_number = |row: &[String], column: usize| row.get(column).is_some_and(|cell| is_number(cell));
        let widest = later.iter().map(|row| row.len()).max().unwrap_or(0).min(1000);
        let numeric: Vec<usize> =
            (0..widest).filter(|&column| mostly(later, |row| has_number(row, column))).collect();
        let is_data = |row: &Vec<String>| {
            2 * numeric.iter().filter(|&&column| has_number(row, column)).count() >= numeric.len().max(1)
                && (delimiter != b' ' || row.len() <= widest)
        };
        let mut start = all.iter().position(is_data).unwrap_or(all.len());
        // A row with a mistake for its number is no heading if it shares a name with the rows below.
        let shares_a_name = |row: &Vec<String>| {
            later
                .iter()
                .any(|data| row.iter().zip(*data).any(|(a, b)| a == b && !a.is_empty()) && *data != row)
        };
        while all[..start].last().is_some_and(shares_a_name) {
            start -= 1;
        }
        let rows: Vec<_> = all[start..].iter().filter(|row| !row.is_empty()).cloned().collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0).min(1000);
        // The headings are the nearest line above, unless that is one of units under them.
        let above = all[..start].iter().rev().filter(|row| !row.is_empty()).take(2);
        let names_throws =
            |row: &&Vec<String>| row.len() == width && row.iter().any(|cell| is_one_of(THROW_HEADINGS, cell));
        let fits = |row: &&Vec<String>| row.len() == width || delimiter != b' ' && 2 * row.len() > width;
        let headings = above.clone().find(names_throws).or(above.take(1).find(fits));
        Self { delimiter, start, headings: headings.cloned().unwrap_or_default(), rows, width }
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows
            .iter()
            .filter_map(move |row| row.get(column))
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
    }

    fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", String::as_str)
    }

    fn name(&self, column: usize) -> String {
        match self.heading(column) {
            "" => (column + 1).to_string(),
            heading => format!("`{}`", excerpt(heading)),
        }
    }

    fn names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        columns.into_iter().take(20).map(|column| self.name(column)).collect::<Vec<_>>().join(", ")
    }

    fn holds_throws(&self, column: usize) -> bool {
        mostly(self.column(column), |cell| throw_in(cell.as_bytes()).is_some())
    }

    /// Whether its columns mean something, and are not just where a list was wrapped.
    fn has_columns(&self) -> bool {
        let is_even = self.rows.len() > 1 && self.rows.iter().all(|row| row.len() == self.width);
        let is_narrow = self.delimiter != b' ' && self.width <= WIDEST_BARE_SHEET;
        let throws = (0..self.width).filter(|&column| self.holds_throws(column)).count();
        let is_mixed = (1..self.width).contains(&throws) && (is_narrow || self.rows.len() > 4);
        self.width > 1 && (!self.headings.is_empty() || is_even && (is_narrow || is_mixed))
    }

    fn find(&self, typed: &str) -> Result<usize> {
        let headed: Vec<_> =
            (0..self.headings.len()).filter(|&column| same_name(self.heading(column), typed)).collect();
        match (&headed[..], typed.trim().parse::<usize>()) {
            ([column], _) => Ok(*column),
            ([], Ok(number)) if (1..=self.width).contains(&number) => Ok(number - 1),
            ([], _) => {
                refuse!("there is no column `{}`; choose from: {}", excerpt(typed), self.names(0..self.width))
            }
            _ => refuse!("several columns are headed `{}`; give a number, counting from 1", excerpt(typed)),
        }
    }

    fn player_column(&self, typed: Option<&str>) -> Result<Option<usize>> {
        let holds_names = |&column: &usize| {
            let names: std::collections::HashSet<_> = self.column(column).collect();
            (2..=MOST_NAMES).contains(&names.len())
                && names.iter().all(|name| name.starts_with(char::is_alphabetic))
        };
        match typed {
            Some(typed) if same_name(typed, "none") => Ok(None),
            Some(typed) => self.find(typed).map(Some),
            None if self.headings.is_empty() => Ok((0..self.width).find(holds_names)),
            None => Ok((0..self.width).find(|&column| is_one_of(PLAYER_HEADINGS, self.heading(column)))),
        }
    }

    fn throw_columns(&self, typed: &[String], player: Option<usize>) -> Result<Vec<usize>> {
        let wants_all = typed.iter().any(|typed| same_name(typed, "all"));
        if !typed.is_empty() && !wants_all {
            return typed.iter().map(|typed| self.find(typed)).collect();
        }
        let is_counter = |column| {
            let counts_from =
                |first: usize| (first..).zip(self.column(column)).all(|(n, cell)| cell.parse() == Ok(n));
            [COUNTER_HEADINGS, PLAYER_HEADINGS].iter().any(|known| is_one_of(known, self.heading(column)))
                || self.rows.len() > 6 && (counts_from(0) || counts_from(1))
        };
        let open = (0..self.width).filter(|&column| Some(column) != player && !is_counter(column));
        let mut found: Vec<usize> = open.clone().filter(|&column| self.holds_throws(column)).collect();
        if found.is_empty() {
            found = open.filter(|&column| is_one_of(THROW_HEADINGS, self.heading(column))).collect();
        }
        match found.len() {
            0 => refuse!(
                "no column holds throws from 1 to 6; name one with {}, from: {}",
                Setting::Column,
                self.names(0..self.width)
            ),
            2.. if !wants_all => refuse!(
                "columns {} could each be the throws; say which with {}, or read them all with {}",
                self.names(found),
                Setting::Column,
                Mention::Value(Setting::Column, "all")
            ),
            _ => Ok(found),
        }
    }

    fn sheet(&self, wanted: &LogColumns) -> Result<Sheet> {
        let player = self.player_column(wanted.player.as_deref())?;
        let columns = self.throw_columns(&wanted.throws, player)?;
        let is_by_heading = columns.len() > 1 && wanted.player.is_none();
        let owner = |column| {
            Some(self.heading(column).to_owned()).filter(|heading| is_by_heading && !heading.is_empty())
        };
        let by = player
            .map_or_else(String::new, |column| format!(", with players in column {}", self.name(column)));
        Ok(Sheet {
            delimiter: self.delimiter,
            throws: columns.iter().map(|&column| (column, owner(column))).collect(),
            player,
            description: format!("column {}{by}", self.names(columns)),
        })
    }
}

impl LogShape {
    /// The number of lines above the throws, and the shape. `is_cut` if the log goes on past `sample`.
    pub fn of(sample: &str, is_cut: bool, wanted: &LogColumns) -> Result<(usize, Self)> {
        let mut lines: Vec<&str> = sample.split('\n').collect();
        if is_cut && lines.len() > 2 {
            lines.pop();
        }
        let by_line: Vec<Vec<&str>> = lines.iter().map(|line| words(line)).collect();
        let filled: Vec<_> = by_line.iter().filter(|words| !words.is_empty()).collect();
        let is_list = |words: &Vec<&str>| mostly(words, |word| is_number(word));
        let grid = Grid::new(&lines);
        let later = &filled[filled.len() / 2..];
        let has_names =
            mostly(lines.iter().filter(|line| !line.trim().is_empty()), |line| after_name(line).is_some());
        let names_column =
            wanted.throws.iter().any(|typed| !same_name(typed, "all")) || wanted.player.is_some();
        let is_sheet =
            grid.has_columns() && !has_names || grid.width > 1 && !mostly(later, |words| is_list(words));
        if !grid.rows.is_empty() && (names_column || is_sheet) {
            return Ok((grid.start, Self::Sheet(grid.sheet(wanted)?)));
        }
        let is_packed = mostly(later.iter().copied().flatten(), |word| {
            word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_digit())
        });
        // A date or a year alone on a line above the throws is a title.
        let is_throws = |words: &Vec<&str>| {
            is_list(words)
                && words.iter().any(|word| is_packed || word.len() < 4 || throw_in(word.as_bytes()).is_some())
        };
        match by_line.iter().position(is_throws) {
            Some(start) => Ok((start, Self::Plain { is_packed })),
            None => refuse!("no throws were found; write them as numbers from 1 to 6, in a list or a column"),
        }
    }
}
