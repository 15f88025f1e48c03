//! Finding the faces of a tally, down the side or across the top, and the columns beside them.

use std::collections::HashSet;

use super::super::grid::{MOST_COLUMNS, delimiter_of, split};
use super::super::words::{has_digit, is_among, mostly, throw_in};
use super::super::{LineKind, headings};

const FACE_NAMES: [&str; 6] =
    ["one ones", "two twos", "three threes", "four fours", "five fives", "six sixes"];

/// A face as a number, or spelled as in `sixes`, `6s` or `Face 6`.
pub fn face_in(cell: &str) -> Option<u8> {
    let named = || (1..).zip(FACE_NAMES).find(|(_, names)| is_among(names, cell)).map(|(face, _)| face);
    let suffixed = || throw_in(cell.strip_suffix('s')?.trim_end_matches(['\'', '’']).as_bytes());
    let prefixed = || {
        let (word, number) = cell.split_once([' ', '_'])?;
        throw_in(number.as_bytes()).filter(|_| headings::is_faces(word))
    };
    throw_in(cell.as_bytes()).or_else(named).or_else(suffixed).or_else(prefixed)
}

#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    /// The index of its line, unless it was left out of the file.
    pub line: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Column {
    pub heading: Cell,
    pub cells: Vec<Cell>,
}

impl Column {
    pub fn name(&self) -> &str {
        &self.heading.text
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.text.as_str())
    }

    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().chain([&self.heading]).filter_map(|cell| cell.line)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Faces {
    Down,
    Across,
    /// Six counts, for 1 to 6.
    Unwritten,
}

/// A tally, turned so that its faces run down one of the columns.
pub struct Table {
    pub faces: Faces,
    pub face_column: usize,
    pub columns: Vec<Column>,
}

struct Row {
    line: usize,
    cells: Vec<String>,
    is_total: bool,
}

impl Row {
    fn cell(&self, column: usize) -> Cell {
        Cell { text: self.cells.get(column).cloned().unwrap_or_default(), line: Some(self.line) }
    }

    fn has_figures(&self) -> bool {
        self.cells.iter().any(|cell| is_figure(cell))
    }
}

pub fn is_figure(cell: &str) -> bool {
    has_digit(cell) && !cell.starts_with(char::is_alphabetic)
}

/// The cells of a typed line such as `Anna Lee: 12 9`, `6 = 70` or `6 - 70 times`.
fn typed_cells(line: &str) -> Vec<String> {
    let is_mark = |word: &String| is_among("- – -> → x ×", word);
    let mut cells = split(b' ', &line.replace([':', '='], " "));
    if let Some(first) = cells.iter().position(|cell| is_figure(cell)) {
        let mut figures = cells.split_off(first);
        figures.retain(|word| !is_mark(word) && word != "times");
        cells.retain(|word| !is_mark(word));
        if cells.len() > 1 && cells.iter().all(|word| face_in(word).is_none()) {
            cells = vec![cells.join(" ")];
        }
        cells.append(&mut figures);
    }
    cells
}

fn rows_of(lines: &[&str]) -> Vec<Row> {
    let is_kept = |line: &str| matches!(LineKind::of(line), None | Some(LineKind::Total));
    let kept: Vec<&str> = lines.iter().map(|&line| if is_kept(line) { line } else { "" }).collect();
    let delimiter = delimiter_of(&kept);
    let row = |(line, text): (usize, &&str)| Row {
        line,
        cells: if delimiter == b' ' { typed_cells(text) } else { split(delimiter, text) },
        is_total: LineKind::of(text).is_some(),
    };
    kept.iter().enumerate().filter(|(_, text)| text.contains(char::is_alphanumeric)).map(row).collect()
}

impl Table {
    /// Every way in which the lines might be a tally.
    pub fn candidates(lines: &[&str]) -> Vec<Self> {
        let rows = rows_of(lines);
        let mut tables: Vec<Self> = Self::across(&rows).into_iter().collect();
        let columns = columns_of(&rows);
        let is_faces = |&index: &usize| mostly(columns[index].texts(), |cell| face_in(cell).is_some());
        // The faces come among the first few columns, which keeps a wide log from being copied often.
        for face_column in (0..columns.len()).filter(is_faces).take(4) {
            tables.push(Self { faces: Faces::Down, face_column, columns: columns.clone() });
        }
        tables.extend(Self::unwritten(&rows, columns));
        tables
    }

    fn across(rows: &[Row]) -> Option<Self> {
        let faces_of = |row: &Row| -> Vec<usize> {
            (0..row.cells.len()).filter(|&column| face_in(&row.cells[column]).is_some()).collect()
        };
        let top = rows.iter().position(|row| faces_of(row).len() > 3)?;
        let (head, body) = rows[top..].split_first()?;
        let places = faces_of(head);
        let distinct: HashSet<_> = places.iter().map(|&column| face_in(&head.cells[column])).collect();
        let are_adjacent = places.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let begins_a_sheet = |row: &Row| {
            let figures = row.cells.iter().filter(|cell| is_figure(cell)).count();
            let is_filled =
                row.cells.len() == head.cells.len() && row.cells.iter().all(|cell| !cell.is_empty());
            is_filled && (figures > 2 || row.cells.iter().any(|cell| headings::is_counter(cell)))
        };
        if distinct.len() < places.len() || !are_adjacent || rows[..top].iter().any(begins_a_sheet) {
            return None;
        }
        let named = (0..places[0]).find(|&column| headings::is_players(&head.cells[column]));
        let label = named.or((0..places[0]).next_back());
        let column = |row: &Row| {
            // Typed rows may have a name where the faces above have nothing.
            let is_shifted = label.is_none() && row.cells.len() > places.len() && !is_figure(&row.cells[0]);
            let heading = label.or(is_shifted.then_some(0)).map(|label| row.cell(label)).unwrap_or_default();
            let cells = places.iter().map(|place| row.cell(place + usize::from(is_shifted))).collect();
            Column { heading, cells }
        };
        let columns = [head].into_iter().chain(body.iter().filter(|row| row.has_figures())).map(column);
        Some(Self { faces: Faces::Across, face_column: 0, columns: columns.collect() })
    }

    fn unwritten(rows: &[Row], columns: Vec<Column>) -> Option<Self> {
        let of_row = |row: &Row| {
            let first = row.cells.iter().position(|cell| is_figure(cell)).filter(|&first| first < 2)?;
            let heading = if first == 1 { row.cell(0) } else { Cell::default() };
            Some(Column { heading, cells: (first..row.cells.len()).map(|column| row.cell(column)).collect() })
        };
        let are_six = |columns: &Vec<Column>| {
            !columns.is_empty() && columns.iter().all(|column| column.cells.len() == 6)
        };
        let by_row: Vec<Column> = rows.iter().filter_map(of_row).collect();
        let mut columns = [by_row, columns].into_iter().find(are_six)?;
        let cells = (1..=6).map(|face: u8| Cell { text: face.to_string(), line: None }).collect();
        columns.push(Column { heading: Cell::default(), cells });
        Some(Self { faces: Faces::Unwritten, face_column: columns.len() - 1, columns })
    }
}

/// The columns from the first row with a face in it, without totals or notes.
fn columns_of(rows: &[Row]) -> Vec<Column> {
    let has_face = |row: &Row| row.cells.iter().any(|cell| face_in(cell).is_some());
    let is_data = |row: &&Row| !row.is_total && (row.has_figures() || has_face(row));
    let mut body: Vec<&Row> = rows.iter().filter(is_data).collect();
    let width = body.get(body.len() / 2).map_or(0, |row| row.cells.len()).min(MOST_COLUMNS);
    let is_like_the_rest = |row: &&Row| match body.get(body.len() / 2) {
        Some(middle) => {
            (0..width).any(|at| is_figure(&middle.cell(at).text) && is_figure(&row.cell(at).text))
        }
        None => false,
    };
    let titles = body.iter().position(is_like_the_rest).unwrap_or(0);
    body.drain(..titles);
    let Some(first) = body.first() else { return Vec::new() };
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(MOST_COLUMNS);
    let above = rows.iter().rev().filter(|row| row.line < first.line).take(2);
    let heads_empty_counts =
        |row: &Row| row.cells.len() == width + 1 && headings::is_counts(&row.cells[width]);
    let head = above.filter(|row| row.cells.len() == width || heads_empty_counts(row)).max_by_key(|row| {
        let is_known = |cell: &String| headings::is_counts(cell) || headings::is_throws(cell);
        (row.cells.iter().any(is_known), row.line)
    });
    let column = |index| Column {
        heading: head.map(|row| row.cell(index)).unwrap_or_default(),
        cells: body.iter().map(|row| row.cell(index)).collect(),
    };
    (0..head.map_or(width, |row| row.cells.len())).map(column).collect()
}
