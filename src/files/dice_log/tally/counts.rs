//! Which columns of a tally hold its counts, and reading them.

use ludolab_core::input::excerpt;
use ludolab_core::{Result, refuse};

use crate::files::dice_log::cells::{is_among, is_digits, mostly, number_in};
use crate::files::dice_log::headings;
use crate::files::dice_log::preview::Preview;

const MOST_COUNTED: f64 = 1e12;
/// A plain count shows that its neighbours are in thousands if none is more than this many times as large.
/// It lies about midway, by ratio, between the two readings of `14.100`.
const WIDEST_RATIO: u64 = 32;

/// A whole number, perhaps written as `12.0` or `1,234`. `12,000` is none, since it may be twelve.
fn count_in(cell: &str) -> Option<u64> {
    let groups: Vec<&str> = cell.split([',', '.', ' ', '\'']).collect();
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

/// Whether a count such as `14.100` or `14,100` may as well be a percentage with three decimals.
fn may_be_share(cell: &str) -> bool {
    cell.split_once([',', '.']).is_some_and(|(_, rest)| rest.len() == 3) && count_in(cell) >= Some(1000)
}

/// Refuses such a count, unless a plain one in its column shows that it is in thousands.
pub fn refuse_shares(table: &Preview, column: usize) -> Result<()> {
    let plain_counts = table.column(column).filter(|cell| !may_be_share(cell)).filter_map(count_in);
    let largest_likely = WIDEST_RATIO * plain_counts.max().unwrap_or(0);
    for (index, row) in table.rows.iter().enumerate() {
        let cell = row.cell(column);
        if let Some(count) = count_in(cell).filter(|&count| may_be_share(cell) && count > largest_likely) {
            refuse!(
                "line {}: `{cell}` could be {count} throws, or a share with decimals; write how often each face \
                 came up, in plain digits",
                table.line_of(index, column)
            );
        }
    }
    Ok(())
}

pub fn read_count(table: &Preview, row: usize, column: usize) -> Result<u64> {
    let (line, cell) = (table.line_of(row, column), table.rows[row].cell(column));
    match count_in(cell) {
        Some(count) => Ok(count),
        None => {
            refuse!("line {line}: `{}` is not a count; write plain digits, and 0 for none", excerpt(cell))
        }
    }
}

/// The columns that hold counts, if the faces are in column `faces`.
pub fn count_columns(table: &Preview, faces: usize) -> Vec<usize> {
    let heading = |column: usize| table.headings.get(column);
    let has_counts = |column: usize| mostly(table.column(column), |cell| count_in(cell).is_some());
    let is_headed = |column: usize| headings::is_counts(heading(column));
    let is_ruled_out = |column: usize| {
        headings::numbers_events(heading(column))
            || headings::is_derived(heading(column))
            || is_among("die roll throw", heading(column))
            || table.numbers_rows(column)
    };
    // A column that is headed `count` is taken even if it cannot be read, so that the fault in it is refused.
    let may_be_counts = |column| has_counts(column) || is_headed(column) && table.rows.len() == 6;
    let mut columns: Vec<usize> = (0..table.width)
        .filter(|&column| column != faces && !is_ruled_out(column) && may_be_counts(column))
        .collect();
    let mut prefer = |is_better: &dyn Fn(usize) -> bool| {
        if columns.iter().any(|&column| is_better(column)) {
            columns.retain(|&column| is_better(column));
        }
    };
    prefer(&has_counts);
    prefer(&|column| !headings::is_total(heading(column)));
    prefer(&is_headed);
    if let [parts @ .., last] = &columns[..]
        && parts.len() > 1
        && table
            .rows
            .iter()
            .all(|row| count_in(row.cell(*last)) == parts.iter().map(|&part| count_in(row.cell(part))).sum())
    {
        // The last column is a total under some other heading.
        columns.pop();
    }
    columns
}
