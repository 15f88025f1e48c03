//! A tally: how often each face came up, with no order.

mod counts;
mod layouts;

use std::cmp::Reverse;
use std::collections::HashSet;

use counts::{count_columns, read_count, refuse_shares};
use layouts::face_in;
use ludolab_core::input::excerpt;
use ludolab_core::{Result, refuse};

use super::cells::{holds_throws, is_packed, mostly};
use super::preview::{Preview, separator_of};
use super::{LogColumns, LogLayout, LogOptions, Reading, headings, list, notes};
use crate::files::LineKind;
use crate::files::text_file::TextFile;
use crate::wording::{Mention, Setting};

/// How often 1 to 6 came up, for one player if the tally names any.
pub type FaceCounts = (Option<String>, [u64; 6]);

/// What a table is taken for if the user does not say.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Throws,
    Either,
    Tally,
}

/// Where a file has its faces.
#[derive(Clone, Copy, PartialEq)]
enum Faces {
    Down,
    Across,
    Unwritten,
}

/// Reads the file if it is a tally, and asks if it could be either that or throws.
pub fn read(file: &mut TextFile<'_>, options: &LogOptions) -> Result<Option<Reading>> {
    let shown = file.path.display();
    let mut down = Preview::of(&with_plain_cells(&file.start));
    down.rows.retain(layouts::has_figures);
    let (across, unwritten) = (layouts::across(&down), layouts::without_faces(&down));
    let mut candidates = Vec::new();
    candidates.extend(across.iter().filter_map(|table| Tally::of(table, Faces::Across, 0)));
    candidates
        .extend(layouts::face_columns(&down).filter_map(|column| Tally::of(&down, Faces::Down, column)));
    candidates.extend(unwritten.iter().filter_map(|table| Tally::of(table, Faces::Unwritten, 0)));
    let is_declared = options.layout == Some(LogLayout::Tally);
    let tally = match candidates
        .into_iter()
        .min_by_key(|tally| Reverse((tally.is_complete(), tally.likeness())))
    {
        Some(tally) if is_declared || tally.likeness() == Likeness::Tally => tally,
        Some(tally) if tally.likeness() == Likeness::Either && !options.columns.names_throws() => refuse!(
            "{shown}, line {}: this could be throws, or a tally of how often each face came up; say which with {} or {}",
            tally.table.line_of(0, tally.counts[0]),
            Mention::Value(Setting::Layout, "throws"),
            Mention::Value(Setting::Layout, "tally")
        ),
        None if is_declared => refuse!("{shown} holds no tally; write each face and its count on a line"),
        _ => return Ok(None),
    };
    if file.is_long {
        refuse!("{shown}: a tally may be up to 64 KiB; add up its rows, or split it");
    }
    let tally = tally.with_columns(&options.columns).map_err(|error| error.at(&shown))?;
    let counts = tally.read(&options.columns).map_err(|error| error.at(&shown))?;
    let lines_read = tally.lines();
    for (line, text) in (1..).zip(file.start.lines()).filter(|(line, _)| !lines_read.contains(line)) {
        file.left_out.add(line, notes::kind_of(text).unwrap_or(LineKind::Text), text);
    }
    // The columns of a table that was turned are not the file's.
    let width = if tally.written == Faces::Down { tally.table.width } else { 0 };
    let columns =
        tally.table.headings.columns_read(width, |column| tally.columns().any(|read| read == column));
    Ok(Some(Reading {
        source: format!("{shown}, a tally"),
        columns,
        tally: Some(counts),
        ..Reading::default()
    }))
}

/// Rewrites typed lines such as `6: 70` and `Anna Lee: 12 9`, so that spaces alone part their cells.
fn with_plain_cells(text: &str) -> String {
    let plain = |line: &str| match line.split_once([':', '=']).filter(|_| notes::kind_of(line).is_none()) {
        Some((label, rest)) if face_in(label.trim()).is_some() || list::split_name(line).is_some() => {
            format!("\"{}\" {rest}", label.replace('"', ""))
        }
        _ => line.to_owned(),
    };
    if separator_of(text) == b' ' {
        text.lines().map(plain).collect::<Vec<_>>().join("\n")
    } else {
        text.into()
    }
}

/// One way to take a file as a tally: a table, and its columns of faces, players and counts.
struct Tally<'a> {
    table: &'a Preview,
    written: Faces,
    faces: usize,
    players: Option<usize>,
    counts: Vec<usize>,
}

impl<'a> Tally<'a> {
    fn of(table: &'a Preview, written: Faces, faces: usize) -> Option<Self> {
        let players = table.headed_players().or(table.column_of_names());
        let players = players.filter(|&column| written == Faces::Down && column != faces);
        let counts = count_columns(table, faces);
        (!counts.is_empty()).then_some(Self { table, written, faces, players, counts })
    }

    fn player(&self, row: usize) -> Option<&'a str> {
        self.players.map(|column| self.table.rows[row].cell(column)).filter(|name| !name.is_empty())
    }

    /// The player and the face of each row that has a face.
    fn entries(&self) -> Vec<(Option<&str>, u8)> {
        let rows = self.table.rows.iter().enumerate();
        rows.filter_map(|(index, row)| Some((self.player(index), face_in(row.cell(self.faces))?))).collect()
    }

    fn has_repeats(&self) -> bool {
        HashSet::<_>::from_iter(self.entries()).len() < self.entries().len()
    }

    /// Whether the file names each face once for each player.
    fn is_complete(&self) -> bool {
        let players: HashSet<_> = self.entries().into_iter().map(|(player, _)| player).collect();
        self.written != Faces::Unwritten && !self.has_repeats() && self.entries().len() == 6 * players.len()
    }

    /// Whether the first player has three or more rows, and they are all faces in rising or falling order.
    fn is_in_order(&self) -> bool {
        let own = (0..self.table.rows.len()).filter(|&row| self.player(row) == self.player(0));
        let faces: Option<Vec<u8>> = own.map(|row| face_in(self.table.rows[row].cell(self.faces))).collect();
        faces.is_some_and(|faces| faces.len() > 2 && (faces.is_sorted() || faces.iter().rev().is_sorted()))
    }

    /// Counts show themselves by their heading, or by being too large for throws.
    fn likeness(&self) -> Likeness {
        let heading = |column: &usize| self.table.headings.get(*column);
        let title = heading(&self.faces);
        let counts = || self.counts.iter().flat_map(|&column| self.table.column(column));
        let are_headed = self.counts.iter().map(heading).all(headings::is_counts);
        // A short log may have throws that all differ, beside larger numbers such as their squares.
        let may_be_throws = self.written == Faces::Down
            && headings::is_throws(title)
            && !headings::is_faces(title)
            && !self.is_in_order();
        let are_large = !mostly(counts(), holds_throws);
        let are_counts = are_headed || are_large && !may_be_throws;
        let are_told_apart = self.counts.len() == 1 || !self.counts.iter().map(heading).any(str::is_empty);
        let could_be_tally = match self.written {
            Faces::Unwritten => are_counts && !counts().all(|cell| cell.len() > 3 && is_packed(cell)),
            Faces::Down if headings::rules_out_faces(title) => false,
            _ if !self.is_complete() => {
                are_headed || are_counts && !self.has_repeats() && self.entries().len() > 1
            }
            _ if are_counts && are_told_apart => return Likeness::Tally,
            _ => are_large || headings::is_faces(title) || self.is_in_order() && are_told_apart,
        };
        if could_be_tally { Likeness::Either } else { Likeness::Throws }
    }

    /// Takes the columns that the user named in place of those that were found.
    fn with_columns(mut self, wanted: &LogColumns) -> Result<Self> {
        let mut named = self.table.named_throws(wanted)?;
        named.retain(|&column| column != self.faces);
        if !named.is_empty() {
            self.counts = named;
        }
        if self.written == Faces::Down {
            self.players = self.table.player_column(wanted, self.players)?;
        }
        Ok(self)
    }

    fn read(&self, wanted: &LogColumns) -> Result<Vec<FaceCounts>> {
        self.counts.iter().try_for_each(|&column| refuse_shares(self.table, column))?;
        let have_owners = self.counts.len() > 1 && !wanted.wants_no_players();
        let mut all = Vec::new();
        for (index, row) in self.table.rows.iter().enumerate() {
            let Some(face) = face_in(row.cell(self.faces)) else {
                let shown = excerpt(row.cell(self.faces));
                refuse!("line {}: `{shown}` is not a face from 1 to 6; correct it or remove it", row.line);
            };
            for &column in &self.counts {
                let mut faces = [0; 6];
                faces[usize::from(face) - 1] = read_count(self.table, index, column)?;
                let owner =
                    Some(self.table.headings.get(column)).filter(|name| have_owners && !name.is_empty());
                all.push((self.player(index).or(owner).map(str::to_owned), faces));
            }
        }
        if all.iter().all(|(_, faces)| *faces == [0; 6]) {
            refuse!("every count of the tally is 0; fill in how often each face came up");
        }
        Ok(all)
    }

    /// The columns that are read.
    fn columns(&self) -> impl Iterator<Item = usize> {
        self.counts.iter().copied().chain([self.faces]).chain(self.players)
    }

    /// The lines of the file that are read.
    fn lines(&self) -> HashSet<u64> {
        let lines_of = |column| (0..self.table.rows.len()).map(move |row| self.table.line_of(row, column));
        self.columns().flat_map(lines_of).chain(self.table.heading_line).collect()
    }
}
