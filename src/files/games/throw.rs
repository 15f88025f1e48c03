//! One throw of a logged game, read in the same way from a row of a sheet and from a line of JSON.

use std::ops::RangeInclusive;

use ludolab_core::game::{BEHIND, LETTERS, MAX_PLAYERS, Square, YARD};
use ludolab_core::input::excerpt;
use ludolab_core::{Result, refuse};

/// How people and data frames write that there was no move.
const NOTHING: [&str; 9] = ["", "-", "–", "none", "null", "na", "nan", "pass", "no move"];

/// One throw, as the log tells it.
#[derive(Clone, Debug)]
pub struct LoggedThrow {
    pub line: u64,
    pub seat: usize,
    /// Who sat there, if the log says.
    pub player: Option<String>,
    pub die: u8,
    /// `None` if no move was made.
    pub from: Option<Square>,
    /// Where the piece ended, if the log says.
    pub to: Option<Square>,
    /// Where every seat's pieces were afterwards, if the log says.
    pub pieces: Option<Vec<Vec<Square>>>,
}

impl LoggedThrow {
    /// Reads the cells of a row. One that the log does not have is empty.
    pub(super) fn read(line: u64, [seat, die, from, to, player]: [&str; 5]) -> Result<Self> {
        if seat.is_empty() || die.is_empty() {
            refuse!(
                "the `seat` or the `die` is missing; give both for every throw, or in a sheet begin a note with #"
            );
        }
        let Some(seat) = seat_in(seat) else {
            refuse!("`{}` is not a seat; write 0 to 5, or A to F, in the order of play", excerpt(seat));
        };
        let Some(die) = whole(die, 1..=6) else {
            refuse!("`{}` is not a throw from 1 to 6; write each throw in a row of its own", excerpt(die));
        };
        let player = Some(player.to_owned()).filter(|name| !name.is_empty());
        Ok(Self { line, seat, player, die: die as u8, from: square(from)?, to: square(to)?, pieces: None })
    }
}

pub fn seat_in(cell: &str) -> Option<usize> {
    let lettered =
        LETTERS.iter().position(|&letter| cell.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4])));
    lettered.or(whole(cell, 0..=MAX_PLAYERS as Square - 1).map(|seat| seat as usize))
}

/// A whole number in `range`. A spreadsheet or a data frame may write 14 as `14.0`, `14,0` or `1.4E+01`.
pub fn whole(cell: &str, range: RangeInclusive<Square>) -> Option<Square> {
    let number: f64 = cell.replace('−', "-").replace(',', ".").parse().ok()?;
    Some(number as Square).filter(|&whole| f64::from(whole) == number && range.contains(&whole))
}

pub fn square(cell: &str) -> Result<Option<Square>> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    match whole(cell, BEHIND..=Square::MAX) {
        Some(square) => Ok(Some(square)),
        None if is_among(&["y", "yard"]) => Ok(Some(YARD)),
        None if is_among(&["b"]) => Ok(Some(BEHIND)),
        None if is_among(&NOTHING) => Ok(None),
        None => refuse!(
            "`{}` is not a square; write its number counted from the piece's own start, y for the yard, or nothing for no move",
            excerpt(cell)
        ),
    }
}
