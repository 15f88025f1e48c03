//! A sheet, with throws in some of its columns.

use std::io::{self, Read};

use ludolab_core::input::{decode, unreadable};
use ludolab_core::{Result, refuse};

use super::grid::{cells, rows};
use super::words::{may_be_decimal, throw_in, throws_in};
use super::{LineKind, Log, names_games};
use crate::files::ColumnsRead;
use crate::wording::Setting;

const MAX_ROW_BYTES: u64 = 1 << 20;

pub struct Sheet {
    pub delimiter: u8,
    pub headings: Vec<String>,
    pub heading_line: Option<usize>,
    pub throws: Vec<ThrowColumn>,
    pub player: Option<usize>,
    /// How many columns the throws were chosen from, unless they were named.
    pub judged_width: Option<usize>,
    pub description: String,
    pub columns: ColumnsRead,
}

pub struct ThrowColumn {
    pub index: usize,
    /// The player that it belongs to, if there are several columns.
    pub owner: Option<String>,
    /// Whether the column shows that `3,5` is two throws.
    pub has_comma_lists: bool,
}

impl Sheet {
    fn cell<'a>(&self, row: &'a csv::ByteRecord, column: usize) -> &'a [u8] {
        cells(self.delimiter, row).nth(column).unwrap_or_default()
    }

    /// Writes the row to `line`, and tells whether it is one to leave out.
    fn kind_of(&self, row: &csv::ByteRecord, line: &mut Vec<u8>) -> Option<LineKind> {
        line.clear();
        for cell in row {
            line.extend_from_slice(cell);
            line.push(self.delimiter);
        }
        line.pop();
        let repeats_headings = !self.headings.is_empty()
            && cells(self.delimiter, row).eq(self.headings.iter().map(String::as_bytes));
        // A game may be called `# 2`.
        let is_labelled_throw = || {
            self.headings.first().is_some_and(|heading| names_games(heading))
                && self.throws.iter().any(|column| throw_in(self.cell(row, column.index)).is_some())
        };
        if line.starts_with(b"#") && is_labelled_throw() {
            return None;
        }
        if repeats_headings { Some(LineKind::Text) } else { LineKind::of(&String::from_utf8_lossy(line)) }
    }
}

impl Log<'_> {
    /// Returns what was read, in words.
    pub(super) fn read_sheet(&mut self, input: impl Read, sheet: &Sheet) -> Result<String> {
        let mut reader = rows(sheet.delimiter, input.take(MAX_ROW_BYTES));
        let first_line = self.line;
        let mut row = csv::ByteRecord::new();
        let mut line = Vec::new();
        let mut blanks = 0;
        while reader
            .read_byte_record(&mut row)
            .map_err(|cause| unreadable(self.path, &io::Error::from(cause)))?
        {
            if reader.get_ref().limit() == 0 {
                refuse!(
                    "{}: a row near here is over 1 MiB; check for an unclosed quotation mark",
                    self.place()
                );
            }
            reader.get_mut().set_limit(MAX_ROW_BYTES);
            self.line = (first_line + reader.position().line()).saturating_sub(2);
            if let Some(kind) = sheet.kind_of(&row, &mut line) {
                self.left_out.add(self.line, kind, &decode(&line));
            } else if row.iter().any(|cell| !cell.trim_ascii().is_empty()) {
                blanks += self.read_row(&row, sheet)?;
            }
        }
        let blanks = if blanks > 0 { format!(", leaving out {blanks} empty cells") } else { String::new() };
        Ok(format!("{}{blanks}", sheet.description))
    }

    /// Returns the number of empty cells.
    fn read_row(&mut self, row: &csv::ByteRecord, sheet: &Sheet) -> Result<u64> {
        if let Some(width) = sheet.judged_width
            && cells(sheet.delimiter, row).skip(width).any(|cell| throw_in(cell).is_some())
        {
            refuse!(
                "{}: there is a throw past column {width}, where the first rows end; name the columns with {}",
                self.place(),
                Setting::Column
            );
        }
        let name = sheet.player.map(|column| sheet.cell(row, column));
        let name = name.filter(|name| !name.is_empty()).map(decode);
        let mut blanks = 0;
        for column in &sheet.throws {
            match sheet.cell(row, column.index) {
                [] => blanks += 1,
                cell => self.read_cell(name.as_deref().or(column.owner.as_deref()), cell, column)?,
            }
        }
        Ok(blanks)
    }

    fn read_cell(&mut self, player: Option<&str>, cell: &[u8], column: &ThrowColumn) -> Result<()> {
        if may_be_decimal(cell) && !column.has_comma_lists {
            refuse!(
                "{}: `{}` could be two throws or a decimal; part throws with a space, or correct it",
                self.place(),
                decode(cell)
            );
        }
        match throws_in(cell) {
            Some(mut throws) => throws.try_for_each(|word| self.take_word(player, word)),
            None => self.take_word(player, cell),
        }
    }
}
