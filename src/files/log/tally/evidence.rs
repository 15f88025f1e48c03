//! Weighing whether a table is a tally, or throws that resemble one.

use std::collections::HashSet;

use super::super::headings;
use super::super::words::{counts_up, is_throw, mostly, throws_in};
use super::table::{Column, Faces, face_in};
use super::{View, is_labelled_counts};

/// How strongly a table says that it is a tally.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Enough only if the user says so too.
    Slight,
    /// It could as well be throws.
    Even,
    Sure,
}

impl View<'_> {
    /// Each player's faces, row by row.
    fn entries(&self) -> Vec<(Option<&str>, u8)> {
        let entry = |(row, cell)| Some((self.player(row), face_in(cell)?));
        self.faces.texts().enumerate().filter_map(entry).collect()
    }

    fn has_no_repeats(&self) -> bool {
        let entries = self.entries();
        entries.iter().collect::<HashSet<_>>().len() == entries.len()
    }

    /// Whether each player has each face once.
    pub(super) fn is_complete(&self) -> bool {
        let entries = self.entries();
        let players: HashSet<_> = entries.iter().map(|entry| entry.0).collect();
        self.has_no_repeats() && entries.len() == 6 * players.len()
    }

    fn count_cells(&self) -> impl Iterator<Item = &str> {
        self.counts.iter().flat_map(|column| column.texts()).filter(|cell| !cell.is_empty())
    }

    fn is_labelled(&self) -> bool {
        self.counts.iter().all(|column| is_labelled_counts(column))
    }

    fn are_named(&self) -> bool {
        self.counts.iter().all(|column| !column.name().is_empty())
    }

    /// Whether most counts could not be throws.
    fn are_large(&self) -> bool {
        mostly(self.count_cells(), |cell| throws_in(cell.as_bytes()).is_none() && !is_throw(cell))
    }

    /// Whether what seem to be faces are turns, seats or the like.
    fn are_faces_something_else(&self) -> bool {
        let title = self.faces.name();
        let is_counter = headings::is_counter(title) && !headings::is_any_number(title);
        let is_headed_so = is_counter || headings::is_counts(title) || headings::is_amount(title);
        let count_past_six = self.faces.cells.len() > 6 && counts_up(self.faces.texts());
        self.table.faces == Faces::Down && is_headed_so
            || count_past_six && !self.are_large() && !self.is_labelled()
    }

    pub(super) fn evidence(&self) -> Evidence {
        let is_likely = match self.table.faces {
            Faces::Unwritten => self.resembles_bare_counts(),
            _ if self.are_faces_something_else() => false,
            _ if !self.is_complete() => self.is_labelled() || self.resembles_partial_tally(),
            _ if self.is_clear() && (self.are_named() || self.counts.len() == 1) => return Evidence::Sure,
            _ => self.is_clear() || self.are_large() || self.is_labelled() || self.resembles_small_tally(),
        };
        if is_likely { Evidence::Even } else { Evidence::Slight }
    }

    /// For six different faces: whether they cannot well be throws.
    fn is_clear(&self) -> bool {
        let title = self.faces.name();
        let is_spelled = !self.faces.texts().any(is_throw);
        // Six different throws beside, say, their squares.
        let may_be_throws = self.table.faces == Faces::Down
            && headings::is_throws(title)
            && !headings::is_faces(title)
            && !self.is_in_order();
        self.is_labelled() && !self.counts.iter().any(|column| counts_up(column.texts()))
            || is_spelled
            || self.are_large() && !may_be_throws
    }

    fn resembles_bare_counts(&self) -> bool {
        let are_packed = self.count_cells().all(|cell| {
            (cell.len() > 3 || cell.ends_with('.')) && cell.bytes().all(|byte| b"123456.".contains(&byte))
        });
        let is_bare = self.table.columns.len() == self.counts.len() + 1;
        is_bare && (self.is_labelled() || self.are_large() && !are_packed)
    }

    fn resembles_partial_tally(&self) -> bool {
        let is_sorted = self.players.is_none() && self.is_in_order();
        self.has_no_repeats()
            && self.faces.cells.len() > 2
            && self.are_large()
            && (!self.are_named() || headings::is_faces(self.faces.name()) || is_sorted)
    }

    fn is_in_order(&self) -> bool {
        let entries = self.entries();
        let first: Vec<u8> =
            entries.iter().filter(|entry| entry.0 == entries[0].0).map(|entry| entry.1).collect();
        first.is_sorted() || first.iter().rev().is_sorted()
    }

    /// For six different faces beside counts that could mostly be throws.
    fn resembles_small_tally(&self) -> bool {
        let title = self.faces.name();
        let numbers_rows =
            |column: &&Column| headings::is_any_number(column.name()) && counts_up(column.texts());
        if self.counts.iter().all(numbers_rows) {
            return false;
        }
        // `number,roll` is a log, but `number,rolls` may say how often each number was rolled.
        let beside = self.counts[0].name();
        let is_one_of_throws =
            self.counts.len() == 1 && headings::is_throws(beside) && !beside.ends_with(['s', 'S']);
        let has_large = !self.count_cells().all(is_throw);
        let is_likely = match self.table.faces {
            Faces::Down => !(headings::is_any_number(title) && is_one_of_throws),
            _ if title.is_empty() => self.counts.len() == 1 || !self.counts[0].name().is_empty() || has_large,
            _ => headings::is_counter(title) || headings::is_throws(title),
        };
        headings::is_faces(title) || is_likely && (self.is_in_order() || has_large && self.counts.len() == 1)
    }
}
