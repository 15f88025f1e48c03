//! Finding the faces of a tally, and turning it so that they run down a column.

use std::collections::HashSet;

use crate::files::dice_log::cells::{is_among, is_figures, mostly, throw_in};
use crate::files::dice_log::headings;
use crate::files::dice_log::preview::Preview;
use crate::files::sheet::{Headings, Row};

const FACE_NAMES: [&str; 6] =
    ["one ones", "two twos", "three threes", "four fours", "five fives", "six sixes"];

/// A face as a number, or spelled as in `sixes`, `6s` or `Face 6`.
pub fn face_in(cell: &str) -> Option<u8> {
    let named = (1..).zip(FACE_NAMES).find(|(_, names)| is_among(names, cell)).map(|(face, _)| face);
    let number = match cell.split_once([' ', '_']) {
        Some((word, number)) if headings::is_faces(word) => number,
        _ => cell.trim_end_matches(['s', '\'', '’']),
    };
    named.or(throw_in(number))
}

pub fn has_figures(row: &Row) -> bool {
    row.cells.iter().any(|cell| is_figures(cell))
}

/// The columns that could hold the faces. Only the first few are tried, since a log may be very wide.
pub fn face_columns(table: &Preview) -> impl Iterator<Item = usize> {
    (0..table.width).filter(|&column| mostly(table.column(column), |cell| face_in(cell).is_some())).take(4)
}

/// A row's name, which may be empty, and then its cells from column `first` on.
fn named(row: &Row, name: &str, first: usize) -> Row {
    let cells = [name.to_owned()].into_iter().chain(row.cells.iter().skip(first).cloned()).collect();
    Row { cells, ..row.clone() }
}

/// The same, for a row that may or may not begin with a name.
fn perhaps_named(row: &Row) -> Row {
    if is_figures(row.cell(0)) { named(row, "", 0) } else { row.clone() }
}

/// Makes a column of each row, headed by its name. The first row has the `faces`.
fn turned(rows: &[Row], faces: usize) -> Preview {
    let cells = |column| rows.iter().map(|row| row.cell(column).to_owned()).collect();
    Preview {
        headings: Headings::new(cells(0)),
        rows: (1..=faces).map(|column| Row { cells: cells(column), ..Row::default() }).collect(),
        width: rows.len(),
        column_lines: rows.iter().map(|row| row.line).collect(),
        ..Preview::default()
    }
}

/// The table, if four or more different faces stand side by side above all the rows of counts.
pub fn across(preview: &Preview) -> Option<Preview> {
    let is_face = |cell: &String| face_in(cell).is_some();
    let top = preview.all.iter().position(|row| row.cells.iter().filter(|cell| is_face(cell)).count() > 3)?;
    let head = &preview.all[top];
    let first = head.cells.iter().position(is_face)?;
    let faces: Vec<u8> = head.cells[first..].iter().map_while(|cell| face_in(cell)).collect();
    let is_under_headings = preview.heading_line.is_some_and(|line| line < head.line) && first > 1;
    let is_under_data = preview.rows.first().is_some_and(|row| row.line < head.line);
    if faces.len() <= 3
        || HashSet::<&u8>::from_iter(&faces).len() < faces.len()
        || is_under_headings
        || is_under_data
    {
        return None;
    }
    let names = (0..first).find(|&column| headings::is_players(head.cell(column))).or(first.checked_sub(1));
    let with_name = |row: &Row| match names {
        Some(column) => named(row, row.cell(column), first),
        None => perhaps_named(row),
    };
    let mut rows = vec![named(head, names.map_or("", |column| head.cell(column)), first)];
    rows.extend(preview.all[top + 1..].iter().filter(|row| has_figures(row)).map(with_name));
    Some(turned(&rows, faces.len()))
}

/// The table, if the file has only counts for 1 to 6: six in each row, or one column of six.
pub fn without_faces(preview: &Preview) -> Option<Preview> {
    let mut rows: Vec<Row> = preview.all.iter().filter(|row| has_figures(row)).map(perhaps_named).collect();
    let faces = ["", "1", "2", "3", "4", "5", "6"].map(str::to_owned);
    if preview.width == 1 && preview.rows.len() == 6 {
        let mut table = Preview { width: 2, ..preview.clone() };
        table.headings = Headings::new(vec![String::new(), preview.headings.get(0).to_owned()]);
        table.rows.iter_mut().zip(&faces[1..]).for_each(|(row, face)| row.cells.insert(0, face.clone()));
        return Some(table);
    }
    rows.insert(0, Row { cells: faces.into(), ..Row::default() });
    rows.iter().all(|row| row.cells.len() == 7).then(|| turned(&rows, 6))
}
