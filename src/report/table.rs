//! Tables of words and figures.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// Which side of its column a cell keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// For words.
    Left,
    /// For numbers.
    Right,
}

/// A header and rows. As text it has no borders, and two spaces between columns.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    aligns: Vec<Align>,
}

/// A table in which the columns past those in `aligns` are aligned as the last of them.
pub fn table(header: &[&str], aligns: &[Align], rows: impl IntoIterator<Item = Vec<String>>) -> Table {
    let header = header.iter().map(|&title| title.to_owned()).collect();
    Table { header, rows: rows.into_iter().collect(), aligns: aligns.into() }
}

impl Table {
    pub(super) fn align(&self, column: usize) -> Align {
        *self.aligns.get(column).or(self.aligns.last()).unwrap_or(&Align::Left)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = || [&self.header].into_iter().chain(&self.rows);
        let widest =
            |column| lines().filter_map(|line| line.get(column)).map(|cell: &String| cell.width()).max();
        let widths: Vec<_> = (0..).map_while(widest).collect();
        let padded = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - cell.width());
            match self.align(column) {
                Align::Left => format!("{cell}{padding}"),
                Align::Right => format!("{padding}{cell}"),
            }
        };
        for line in lines() {
            writeln!(out, "{}", Vec::from_iter(line.iter().enumerate().map(padded)).join("  ").trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chinese_letter_takes_two_columns() {
        let rows = [["飞行棋", "7"], ["ludo", "12"]].map(|row| row.map(String::from).into());
        let text = table(&["name", "wins"], &[Align::Left, Align::Right], rows).to_string();
        assert_eq!(text, "name    wins\n飞行棋     7\nludo      12\n");
    }
}
