//! A sheet of throws: which columns hold the throws and the players, and reading them.

use ludolab_core::{Result, refuse};

use super::cells::{
    Grouping, has_figure, holds_throws, is_figures, is_packed, mostly, read_throws, throw_in,
};
use super::preview::Preview;
use super::{LogColumns, Reading, Sink, headings, notes};
use crate::files::sheet::{Row, Sheet, names_games};
use crate::files::text_file::{TextFile, location};
use crate::wording::{Mention, Setting};

/// `3,5` may be two throws, or three and a half.
fn may_be_decimal(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'1'..=b'6', b',', b'1'..=b'6'])
}

impl Preview {
    /// Whether a column's heading or numbering shows that it holds something other than throws.
    fn is_ruled_out(&self, column: usize) -> bool {
        let heading = self.headings.get(column);
        headings::is_counter(heading)
            || headings::is_amount(heading)
            || headings::is_total(heading)
            || headings::is_moves(heading) && self.headings.has("from")
            || self.numbers_rows(column)
    }

    /// The columns that could be the throws. These include some that cannot be read, such as a `roll` of 2 to 12
    /// or packed throws, so that another column is not taken in their place.
    fn possible_throws(&self, player: Option<usize>) -> Vec<usize> {
        let open = (0..self.width).filter(|&column| Some(column) != player && !self.is_ruled_out(column));
        let is_headed = |column| headings::is_throws(self.headings.get(column));
        let is_readable = |column| mostly(self.column(column), holds_throws);
        let has_clear_choice = open.clone().any(|column| is_headed(column) && is_readable(column));
        let is_possible = |&column: &usize| {
            let has_figures = mostly(self.column(column), has_figure);
            is_readable(column)
                || has_figures && self.column(column).all(is_packed)
                || has_figures && is_headed(column) && !has_clear_choice
        };
        open.clone().filter(is_possible).collect()
    }

    /// Whether a column runs from 1 to 6 beside figures, as in a table of percentages or a stack of tallies.
    fn lists_faces(&self, column: usize) -> bool {
        let heading = self.headings.get(column);
        let has_figures =
            |other| !headings::is_counter(self.headings.get(other)) && mostly(self.column(other), is_figures);
        self.rows.len().is_multiple_of(6)
            && (headings::is_faces(heading) || !headings::is_throws(heading))
            && (1..=6).cycle().zip(self.column(column)).all(|(face, cell)| throw_in(cell) == Some(face))
            && (0..self.width).any(|other| other != column && has_figures(other))
    }

    fn throw_columns(&self, wanted: &LogColumns, player: Option<usize>) -> Result<Vec<usize>> {
        if wanted.names_throws() {
            return self.named_throws(wanted);
        }
        let possible = self.possible_throws(player);
        match possible[..] {
            [] => refuse!(
                "no column holds throws from 1 to 6; name one with {}, from: {}",
                Setting::Column,
                self.headings.listed(0..self.width)
            ),
            [column] if self.lists_faces(column) => refuse!(
                "column {} lists the faces in order, but not with one count each; give whole counts and \
                 name any players, or if these are throws name the column with {}",
                self.headings.listed([column]),
                Setting::Column
            ),
            [_, _, ..] if !wanted.wants_all() => refuse!(
                "columns {} could each be the throws; say which with {}, or read them all with {}",
                self.headings.listed(possible),
                Setting::Column,
                Mention::Value(Setting::Column, "all")
            ),
            _ => Ok(possible),
        }
    }

    /// Whether a column shows that `3,5` is two throws: it has a longer list, or a pair in every row, or several
    /// pairs that all begin with a six, which earns another throw.
    fn has_comma_lists(&self, column: usize) -> bool {
        let is_list = |cell: &&str| cell.contains(',') && throw_in(cell).is_none() && holds_throws(cell);
        let lists: Vec<&str> = self.column(column).filter(is_list).collect();
        let fill_column = lists.len() == self.column(column).count();
        lists.iter().any(|cell| !may_be_decimal(cell))
            || lists.len() > 1 && (fill_column || lists.iter().all(|cell| cell.starts_with('6')))
    }
}

struct ThrowColumn {
    index: usize,
    /// Its heading, if there are several columns and so one for each player.
    owner: Option<String>,
    has_comma_lists: bool,
}

/// The columns that are read.
struct Columns {
    throws: Vec<ThrowColumn>,
    player: Option<usize>,
    /// How many columns the throws were chosen from, unless the user named them.
    chosen_from: Option<usize>,
}

impl Columns {
    fn choose(preview: &Preview, wanted: &LogColumns) -> Result<Self> {
        if preview.headings.has("chosen") && preview.headings.has("from") {
            refuse!(
                "this is a data set, which repeats some throws and leaves out others; give the replay in JSON"
            );
        }
        let found =
            if preview.headings.is_empty() { preview.column_of_names() } else { preview.headed_players() };
        let player = preview.player_column(wanted, found)?;
        let indices = preview.throw_columns(wanted, player)?;
        let have_owners = indices.len() > 1 && wanted.player.is_none();
        let column = |index| ThrowColumn {
            index,
            owner: Some(preview.headings.get(index).to_owned())
                .filter(|name| have_owners && !name.is_empty()),
            has_comma_lists: preview.has_comma_lists(index),
        };
        let chosen_from = (!wanted.names_throws()).then_some(preview.width);
        Ok(Self { throws: indices.into_iter().map(column).collect(), player, chosen_from })
    }

    /// The row's cell in each column of throws.
    fn cells<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (&'a ThrowColumn, &'a str)> {
        self.throws.iter().map(|column| (column, row.cell(column.index)))
    }

    fn read_row(&self, row: &Row, sink: Sink<'_>) -> Result<()> {
        if let Some(width) = self.chosen_from
            && row.cells.iter().skip(width).any(|cell| throw_in(cell).is_some())
        {
            refuse!(
                "there is a throw past column {width}, where the first rows end; name the columns with {}",
                Setting::Column
            );
        }
        let name = self.player.map(|column| row.cell(column)).filter(|name| !name.is_empty());
        for (column, cell) in self.cells(row).filter(|(_, cell)| !cell.is_empty()) {
            if may_be_decimal(cell) && !column.has_comma_lists {
                refuse!("`{cell}` could be two throws or a decimal; part throws with a space, or correct it");
            }
            for die in read_throws(cell, Grouping::Joined)? {
                sink(name.or(column.owner.as_deref()), die)?;
            }
        }
        Ok(())
    }
}

pub fn read(
    file: &mut TextFile<'_>,
    preview: &Preview,
    wanted: &LogColumns,
    sink: Sink<'_>,
) -> Result<Reading> {
    let (path, headings, first_line) = (file.path, &preview.headings, preview.rows[0].line);
    let columns = Columns::choose(preview, wanted).map_err(|error| error.at(path.display()))?;
    file.leave_out(preview.heading_line.unwrap_or(first_line) - 1, notes::kind_of)?;
    let mut sheet = Sheet::new(file, preview.separator);
    if preview.heading_line.is_some() {
        sheet.read_headings()?;
    }
    let begins_with_game = names_games(headings.get(0));
    let mut empty_cells = 0;
    while let Some(row) = sheet.next_row()? {
        // A game may be called `# 2`, and then its throws are not comments.
        let is_throw_of_game = begins_with_game
            && row.text.starts_with('#')
            && columns.cells(&row).any(|(_, cell)| holds_throws(cell));
        if !is_throw_of_game && let Some(kind) = notes::kind_of(&row.text) {
            sheet.leave_out(&row, kind);
            continue;
        }
        columns.read_row(&row, sink).map_err(|error| error.at(location(path, row.line)))?;
        empty_cells += columns.cells(&row).filter(|(_, cell)| cell.is_empty()).count();
    }

    let indices: Vec<usize> = columns.throws.iter().map(|column| column.index).collect();
    let is_read = |column| indices.contains(&column) || columns.player == Some(column);
    let columns_read = headings.columns_read(preview.width, is_read);
    let mut source =
        format!("{} from line {first_line}, column {}", path.display(), headings.listed(indices));
    if let Some(player) = columns.player {
        source += &format!(", with players in column {}", headings.listed([player]));
    }
    if empty_cells > 0 {
        source += &format!(", leaving out {empty_cells} empty cells");
    }
    Ok(Reading { source, columns: columns_read, ..Reading::default() })
}
