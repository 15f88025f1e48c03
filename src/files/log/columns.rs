//! Which columns of a sheet hold the throws, and which the players.

use std::collections::HashSet;

use ludolab_core::input::same_name;
use ludolab_core::{Result, refuse};

use super::grid::{Grid, find_column};
use super::sheet::{Sheet, ThrowColumn};
use super::words::{has_digit, is_throw, may_be_decimal, mostly, number_in, throws_in};
use super::{LogColumns, headings};
use crate::files::ColumnsRead;
use crate::wording::{Mention, Setting};

const MOST_NAMES: usize = 12;

fn throws_within(cell: &str) -> usize {
    throws_in(cell.as_bytes()).map_or(usize::from(is_throw(cell)), Iterator::count)
}

/// Packed throws such as `251` are not read from a cell, but show what the column beside them is.
fn throws_meant(cell: &str) -> usize {
    if cell.bytes().all(|byte| (b'1'..=b'6').contains(&byte)) { cell.len() } else { throws_within(cell) }
}

impl Grid {
    pub fn sheet(&self, wanted: &LogColumns) -> Result<Sheet> {
        if self.has_heading("chosen") && self.has_heading("from") {
            refuse!(
                "this is a data set, which repeats some throws and leaves out others; give the replay in JSON"
            );
        }
        let player = self.player_column(wanted.player.as_deref())?;
        let columns = match wanted.names_throws() {
            true => wanted.throws.iter().map(|typed| self.find(typed)).collect::<Result<_>>()?,
            false => self.throw_columns(wanted, player)?,
        };
        let is_by_heading = columns.len() > 1 && wanted.player.is_none();
        let throw_column = |&index: &usize| ThrowColumn {
            index,
            owner: Some(self.heading(index).to_owned()).filter(|name| is_by_heading && !name.is_empty()),
            has_comma_lists: self.has_comma_lists(index),
        };
        let by = player
            .map_or_else(String::new, |column| format!(", with players in column {}", self.name(column)));
        Ok(Sheet {
            delimiter: self.delimiter,
            headings: self.headings.clone(),
            heading_line: self.heading_line,
            throws: columns.iter().map(throw_column).collect(),
            player,
            judged_width: (!wanted.names_throws()).then_some(self.width),
            columns: ColumnsRead::of(&self.headings, self.width, |column| {
                columns.contains(&column) || Some(column) == player
            }),
            description: format!("column {}{by}", self.names(columns)),
        })
    }

    pub fn holds_throws(&self, column: usize) -> bool {
        mostly(self.column(column), |cell| throws_within(cell) > 0)
    }

    fn has_heading(&self, name: &str) -> bool {
        self.headings.iter().any(|heading| same_name(heading, name))
    }

    fn find(&self, typed: &str) -> Result<usize> {
        find_column(&self.headings, self.width, typed)
    }

    /// A cell that no decimal could be shows it, and so do pairs all the way down, or after each six.
    fn has_comma_lists(&self, column: usize) -> bool {
        let is_pair = |cell: &str| may_be_decimal(cell.as_bytes());
        let lists: Vec<_> = self.column(column).filter(|cell| cell.contains(',')).collect();
        lists.iter().any(|cell| throws_within(cell) > 1 && !is_pair(cell))
            || self.rows.len() > 1 && self.column(column).all(is_pair)
            || lists.len() > 1 && lists.iter().all(|cell| is_pair(cell) && cell.starts_with('6'))
    }

    fn player_column(&self, typed: Option<&str>) -> Result<Option<usize>> {
        let holds_names = |&column: &usize| {
            let names: HashSet<_> = self.column(column).collect();
            (2..=MOST_NAMES).contains(&names.len())
                && names.iter().all(|name| name.starts_with(char::is_alphabetic))
        };
        match typed {
            Some(typed) if same_name(typed, "none") => Ok(None),
            Some(typed) => self.find(typed).map(Some),
            None if self.headings.is_empty() => Ok((0..self.width).find(holds_names)),
            None => Ok((0..self.width).find(|&column| headings::is_players(self.heading(column)))),
        }
    }

    fn holds_several(&self, column: usize) -> bool {
        self.column(column).any(|cell| throws_meant(cell) > 1)
    }

    /// Whether a column says how many throws another has in each row.
    fn counts_throws_of(&self, column: usize, other: usize) -> bool {
        let agrees = |row: &Vec<String>| match (row.get(column), row.get(other)) {
            (Some(count), Some(cell)) => count.parse() == Ok(throws_meant(cell)),
            _ => false,
        };
        self.rows.len() > 1 && self.rows.iter().all(agrees)
    }

    /// The columns that are not known to be something other than throws.
    fn open_columns(&self, player: Option<usize>) -> Vec<usize> {
        let several: Vec<usize> = (0..self.width).filter(|&column| self.holds_several(column)).collect();
        let is_other = |column| {
            let heading = self.heading(column);
            headings::is_counter(heading)
                || headings::is_amount(heading)
                || self.has_heading("from") && headings::is_moves(heading)
                || self.numbers_rows(column)
                || several.iter().any(|&other| self.counts_throws_of(column, other))
        };
        (0..self.width).filter(|&column| Some(column) != player && !is_other(column)).collect()
    }

    /// Whether a column runs from 1 to 6 beside figures, as in a table of shares or tallies one under another.
    fn lists_faces(&self, column: usize, open: &[usize]) -> bool {
        let heading = self.heading(column);
        let is_figure = |cell: &str| number_in(cell.trim_end_matches('%')).is_some();
        self.rows.len().is_multiple_of(6)
            && (headings::is_faces(heading) || !headings::is_throws(heading))
            && (1..=6).cycle().zip(self.column(column)).all(|(face, cell)| cell.parse() == Ok(face))
            && open.iter().any(|&other| other != column && mostly(self.column(other), is_figure))
    }

    fn throw_columns(&self, wanted: &LogColumns, player: Option<usize>) -> Result<Vec<usize>> {
        let open = self.open_columns(player);
        let is_headed = |column: usize| headings::is_throws(self.heading(column));
        // Moves such as `1-4` and means such as `3,5` look like throws in some rows only.
        let is_lookalike = |column: usize| {
            !is_headed(column)
                && !mostly(self.column(column), is_throw)
                && self.column(column).any(|cell| throws_within(cell) == 0)
                && open.iter().any(|&other| is_headed(other) && self.holds_throws(other))
        };
        let is_likely = |&column: &usize| {
            self.holds_throws(column) && !is_lookalike(column) && !headings::is_total(self.heading(column))
        };
        let mut found: Vec<usize> = open.iter().copied().filter(is_likely).collect();
        if !found.iter().any(|&column| is_headed(column)) {
            // Throws that cannot be read must not leave the field to another column.
            let is_unopposed = found.is_empty();
            let is_rival = |column| is_unopposed || mostly(self.column(column), has_digit);
            found.extend(open.iter().filter(|&&column| is_headed(column) && is_rival(column)));
            found.sort_unstable();
        }
        match found.len() {
            0 => refuse!(
                "no column holds throws from 1 to 6; name one with {}, from: {}",
                Setting::Column,
                self.names(0..self.width)
            ),
            2.. if !wanted.wants_all() => refuse!(
                "columns {} could each be the throws; say which with {}, or read them all with {}",
                self.names(found),
                Setting::Column,
                Mention::Value(Setting::Column, "all")
            ),
            1 if self.lists_faces(found[0], &open) => refuse!(
                "column {} lists the faces in order, but not with one count each; give whole counts and \
                 name any players, or if these are throws name the column with {}",
                self.name(found[0]),
                Setting::Column
            ),
            _ => Ok(found),
        }
    }
}
