//! Telling from the start of a log what kind it is.

use ludolab_core::{Result, refuse};

use super::grid::Grid;
use super::list::Spacing;
use super::replay::{self, Owner};
use super::sheet::Sheet;
use super::tally::Tally;
use super::words::{is_digits, is_number, is_separator, is_throw, mostly};
use super::{LineKind, LogColumns, LogOptions};
use crate::files::ColumnsRead;

pub enum LogShape {
    List(Spacing),
    Sheet(Sheet),
    Replay(Owner),
    Tally(Tally),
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

/// Or a date with no marks, such as `20250301`.
fn is_year(word: &str) -> bool {
    word.len() > 3 && (word.starts_with("19") || word.starts_with("20"))
}

fn is_list(words: &[&str]) -> bool {
    mostly(words, |word| is_number(word))
}

/// Short groups such as `34` are packed throws only if they are the rule, and slips if not.
fn spacing_of(filled: &[&Vec<&str>]) -> Spacing {
    let is_group = |word: &str, least: usize| {
        let digits = word.trim_end_matches('.');
        digits.len() >= least && is_digits(digits) && !is_throw(digits)
    };
    let later = filled[filled.len() / 2..].iter().copied().flatten();
    let listed: Vec<&str> =
        filled.iter().copied().filter(|words| is_list(words)).flatten().copied().collect();
    let are_long = mostly(later, |word| is_group(word, 4)) && !mostly(&listed, |word| is_throw(word));
    let are_groups = match listed[..] {
        [] | [_] => false,
        [first, last] => is_group(first, 4) && !is_year(first) || is_group(first, 3) && is_group(last, 3),
        _ => mostly(&listed, |word| is_group(word, 2)),
    };
    if are_long || are_groups { Spacing::Packed } else { Spacing::Apart }
}

impl LogShape {
    /// The number of lines that are not streamed, and the shape. `is_cut` if the log goes on past `sample`.
    pub fn of(sample: &str, is_cut: bool, options: &LogOptions) -> Result<(usize, Self)> {
        if replay::is_json(sample) {
            return Ok((0, Self::Replay(Owner::asked_for(options)?)));
        }
        let mut lines: Vec<&str> = sample.split('\n').collect();
        if is_cut && lines.len() > 2 {
            lines.pop();
        }
        match Tally::find(&lines, options)? {
            Some(_) if is_cut => refuse!("a tally may be up to 64 KiB; add up its rows, or split it"),
            Some(tally) => Ok((lines.len(), Self::Tally(tally))),
            None => {
                lines.iter_mut().filter(|line| LineKind::of(line).is_some()).for_each(|line| *line = "");
                Self::of_throws(&lines, &options.columns)
            }
        }
    }

    fn of_throws(lines: &[&str], wanted: &LogColumns) -> Result<(usize, Self)> {
        let by_line: Vec<Vec<&str>> = lines.iter().map(|line| words(line)).collect();
        let filled: Vec<_> = by_line.iter().filter(|words| !words.is_empty()).collect();
        let grid = Grid::new(lines);
        let later = &filled[filled.len() / 2..];
        let has_names =
            mostly(lines.iter().filter(|line| !line.trim().is_empty()), |line| after_name(line).is_some());
        let is_joined = |cell: &str| !is_throw(cell) && cell.contains(['-', '+', '/']);
        let has_cell_lists = grid.width == 1 && grid.holds_throws(0) && mostly(grid.column(0), is_joined);
        let is_sheet = grid.has_columns() && !has_names
            || grid.width > 1 && !mostly(later, |words| is_list(words))
            || has_cell_lists;
        if !grid.rows.is_empty() && (wanted.names_throws() || wanted.player.is_some() || is_sheet) {
            return Ok((grid.start, Self::Sheet(grid.sheet(wanted)?)));
        }
        let spacing = spacing_of(&filled);
        // A year alone on a line above the throws is a title.
        let may_be_throws = |word: &&str| {
            !is_year(word) && (word.len() < 4 || is_digits(word.trim_end_matches('.')) || is_throw(word))
        };
        match by_line.iter().position(|words| is_list(words) && words.iter().any(may_be_throws)) {
            Some(start) => Ok((start, Self::List(spacing))),
            None => refuse!("no throws were found; write them as numbers from 1 to 6, in a list or a column"),
        }
    }

    /// Those that it reads and those that it passes over, in a log that begins with `sample`.
    pub fn columns(&self, sample: &str) -> ColumnsRead {
        match self {
            Self::List(_) => ColumnsRead::default(),
            Self::Sheet(sheet) => sheet.columns.clone(),
            Self::Replay(owner) => owner.fields(sample),
            Self::Tally(tally) => tally.columns.clone(),
        }
    }

    /// Whether a line that is not streamed was read all the same.
    pub fn uses_line(&self, index: usize) -> bool {
        match self {
            Self::Sheet(sheet) => sheet.heading_line == Some(index),
            Self::Tally(tally) => tally.lines.contains(&index),
            Self::List(_) | Self::Replay(_) => false,
        }
    }
}
