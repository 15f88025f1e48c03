//! A tally: how often each face came up, with no order.

mod evidence;
mod table;

use std::collections::HashSet;

use evidence::Evidence;
use ludolab_core::input::excerpt;
use ludolab_core::{Result, refuse};
use table::{Cell, Column, Faces, Table, face_in, is_figure};

use super::grid::find_column;
use super::words::{counts_up, is_digits, mostly, number_in};
use super::{LogColumns, LogLayout, LogOptions, headings};
use crate::files::ColumnsRead;
use crate::wording::{Mention, Setting};

const MOST_COUNTED: f64 = 1e12;

/// How often 1 to 6 came up, for one player if the tally names any.
pub type FaceCounts = (Option<String>, [u64; 6]);

pub struct Tally {
    pub counts: Vec<FaceCounts>,
    /// The indices of the lines that were read.
    pub lines: HashSet<usize>,
    pub columns: ColumnsRead,
}

impl Tally {
    /// The tally that the lines are, or none if they are throws. If they could be either, it asks.
    pub fn find(lines: &[&str], options: &LogOptions) -> Result<Option<Self>> {
        if options.layout == Some(LogLayout::Throws) {
            return Ok(None);
        }
        let tables = Table::candidates(lines);
        let views = tables.iter().filter_map(View::of).rev();
        let best = views
            .max_by_key(|view| (view.table.faces != Faces::Unwritten && view.is_complete(), view.evidence()));
        let is_declared = options.layout == Some(LogLayout::Tally);
        match best.map(|view| (view.evidence(), view)) {
            Some((evidence, view)) if is_declared || evidence == Evidence::Sure => {
                view.read(&options.columns).map(Some)
            }
            Some((Evidence::Even, _)) if !options.columns.names_throws() => refuse!(
                "this could be throws, or a tally of how often each face came up; say which with {} or {}",
                Mention::Value(Setting::Layout, "throws"),
                Mention::Value(Setting::Layout, "tally")
            ),
            None if is_declared => refuse!("no tally was found; write each face and its count on a line"),
            _ => Ok(None),
        }
    }
}

/// A whole number, perhaps as `12.0` or `1,234`. But `12,000` may be twelve, with a decimal comma.
fn count_in(cell: &str) -> Option<u64> {
    let groups: Vec<&str> = cell.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = groups.len() > 1
        && groups.iter().all(|group| is_digits(group))
        && groups[0].len() <= 3
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let number = match is_grouped {
        true if groups[1..] == ["000"] && cell.contains([',', '.']) => return None,
        true => number_in(&groups.concat())?,
        false => number_in(cell)?,
    };
    (number.fract() == 0.0 && (0.0..=MOST_COUNTED).contains(&number)).then_some(number as u64)
}

/// Whether a count such as `14.100` or `14,100` may as well be a share with three decimals.
fn may_be_share(cell: &str) -> bool {
    matches!(cell.split([',', '.']).collect::<Vec<_>>()[..], [whole, rest] if is_digits(whole) && rest.len() == 3)
        && count_in(cell).is_some_and(|count| count >= 1000)
}

/// Refuses such a count, unless a plain one beside it is nearer to thousands than to a share, as 998 is to `1,002`.
fn refuse_shares(column: &Column) -> Result<()> {
    const MIDWAY: u64 = 32;
    let largest_plain =
        column.texts().filter(|cell| !may_be_share(cell)).filter_map(count_in).max().unwrap_or(0);
    for cell in column.cells.iter().filter(|cell| may_be_share(&cell.text)) {
        if let Some(count) = count_in(&cell.text).filter(|&count| count > MIDWAY * largest_plain) {
            refuse!(
                "line {}: `{}` could be {count} throws, or a share with decimals; write how often each face came \
                 up, in plain digits",
                cell.line.unwrap_or(0) + 1,
                cell.text
            );
        }
    }
    Ok(())
}

fn read_cell<T>(cell: &Cell, read: fn(&str) -> Option<T>, wanted: &str) -> Result<T> {
    match read(&cell.text) {
        Some(value) => Ok(value),
        None => refuse!("line {}: `{}` is not {wanted}", cell.line.unwrap_or(0) + 1, excerpt(&cell.text)),
    }
}

fn is_labelled_counts(column: &Column) -> bool {
    headings::is_counts(column.name())
}

/// Whether a column is the sum of two or more others in every row.
fn is_sum(column: &Column, all: &[&Column]) -> bool {
    let adds_up = |(row, cell): (usize, &str)| {
        let whole: Option<u64> = all.iter().map(|other| count_in(&other.cells[row].text)).sum();
        whole.is_some() && whole == count_in(cell).map(|count| 2 * count)
    };
    all.len() > 2 && column.texts().enumerate().all(adds_up)
}

/// A table, with the part that each column would play in a tally.
struct View<'a> {
    table: &'a Table,
    faces: &'a Column,
    players: Option<&'a Column>,
    counts: Vec<&'a Column>,
}

impl<'a> View<'a> {
    fn of(table: &'a Table) -> Option<Self> {
        let faces = &table.columns[table.face_column];
        let others = table.columns.iter().filter(|&column| !std::ptr::eq(column, faces));
        let holds_names = |column: &&Column| {
            column.texts().all(|cell| cell.starts_with(char::is_alphabetic))
                && (2..=column.cells.len() / 2).contains(&column.texts().collect::<HashSet<_>>().len())
        };
        let is_down = table.faces == Faces::Down;
        let headed = others.clone().find(|column| is_down && headings::is_players(column.name()));
        let players = headed.or(others.clone().find(holds_names));
        let may_be_counts = |column: &&Column| {
            let is_counter = headings::is_counter(column.name()) && !headings::is_any_number(column.name());
            // Under a heading such as `count`, what cannot be read is to be refused.
            let is_figures = match is_labelled_counts(column) {
                true => column.cells.len() == 6 || mostly(column.texts(), is_figure),
                false => {
                    mostly(column.texts().filter(|cell| !cell.is_empty()), |cell| count_in(cell).is_some())
                }
            };
            let numbers_rows = column.cells.len() > 6 && counts_up(column.texts());
            is_figures && !is_counter && !numbers_rows && !headings::is_derived(column.name())
        };
        let mut counts: Vec<&Column> = others.filter(may_be_counts).collect();
        let preferences: [fn(&Column) -> bool; 3] = [
            |column| !mostly(column.texts(), |cell| count_in(cell).is_none()),
            |column| !headings::is_total(column.name()),
            is_labelled_counts,
        ];
        for is_preferred in preferences {
            if counts.iter().any(|column| is_preferred(column)) {
                counts.retain(|column| is_preferred(column));
            }
        }
        if counts.last().is_some_and(|last| is_sum(last, &counts)) {
            counts.pop();
        }
        (!counts.is_empty()).then_some(Self { table, faces, players, counts })
    }

    fn player(&self, row: usize) -> Option<&'a str> {
        self.players.map(|column| column.cells[row].text.as_str()).filter(|name| !name.is_empty())
    }

    /// Takes the columns that the user named in place of those that were found.
    fn choose(&mut self, wanted: &LogColumns) -> Result<()> {
        let columns = &self.table.columns;
        let names: Vec<String> = columns.iter().map(|column| column.name().to_owned()).collect();
        let find = |typed: &String| find_column(&names, names.len(), typed).map(|index| &columns[index]);
        if wanted.names_throws() {
            let mut named = wanted.throws.iter().map(find).collect::<Result<Vec<_>>>()?;
            named.retain(|&column| !std::ptr::eq(column, self.faces));
            if !named.is_empty() {
                self.counts = named;
            }
        }
        if self.table.faces == Faces::Down && !wanted.wants_no_players() {
            self.players = wanted.player.as_ref().map(find).transpose()?.or(self.players);
        }
        Ok(())
    }

    fn read(mut self, wanted: &LogColumns) -> Result<Tally> {
        self.choose(wanted)?;
        self.counts.iter().try_for_each(|column| refuse_shares(column))?;
        let mut counts = Vec::new();
        for (row, cell) in self.faces.cells.iter().enumerate() {
            let face = read_cell(cell, face_in, "a face from 1 to 6; correct it or remove it")?;
            for column in &self.counts {
                let mut faces = [0; 6];
                faces[usize::from(face) - 1] =
                    read_cell(&column.cells[row], count_in, "a count; write plain digits, and 0 for none")?;
                let owner = Some(column.name()).filter(|name| self.counts.len() > 1 && !name.is_empty());
                let player = self.player(row).or(owner).filter(|_| !wanted.wants_no_players());
                counts.push((player.map(str::to_owned), faces));
            }
        }
        if counts.iter().all(|(_, faces)| *faces == [0; 6]) {
            refuse!("every count of the tally is 0; fill in how often each face came up");
        }
        let lines = self.counts.iter().chain([&self.faces]).flat_map(|column| column.lines()).collect();
        Ok(Tally { counts, lines, columns: self.columns_read() })
    }

    /// A tally that runs across has rows in their place, and those that are passed over are left out as lines.
    fn columns_read(&self) -> ColumnsRead {
        if self.table.faces != Faces::Down {
            return ColumnsRead::default();
        }
        let names: Vec<String> = self.table.columns.iter().map(|column| column.name().to_owned()).collect();
        let read: Vec<_> = self.counts.iter().copied().chain([self.faces]).chain(self.players).collect();
        ColumnsRead::of(&names, 0, |index| {
            read.iter().any(|&column| std::ptr::eq(column, &self.table.columns[index]))
        })
    }
}
