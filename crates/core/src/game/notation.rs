//! A position on one line, such as `y,y,0,14/y,y,y,56 turn=1 sixes=1`.

use super::{ABSENT, MAX_PIECES, MAX_PLAYERS, Pair, Position, Rules, Safe, Square, YARD};
use crate::error::{Error, Result};
use crate::input::{UnknownName, excerpt, find_name};

/// Five times the longest position that anyone would type.
const MAX_LENGTH: usize = 1000;

/// Why text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant")]
pub enum PositionError {
    #[error("it is over {MAX_LENGTH} characters long")]
    TooLong,
    #[error("give the pieces of 2 to 4 seats with / between them, as in y,y,0,14/y,y,y,9 turn=1")]
    Seats,
    #[error("seat {seat} needs {wanted} pieces, not {found}; write y for each one in the yard")]
    Pieces { seat: usize, wanted: usize, found: usize },
    #[error("`{typed}` is not on the board; write y or 0 to {end}")]
    OffTheBoard { typed: String, end: Square },
    #[error(transparent)]
    UnknownField(#[from] UnknownName),
    #[error("`{field}` must be from 0 to {most} here, not `{typed}`")]
    FieldValue { field: String, most: u8, typed: String },
    #[error("seat {seat} has two pieces at {square}, which these rules do not allow")]
    Stacked { seat: usize, square: Square },
    #[error(
        "seat {seat}'s {square} and seat {other}'s {theirs} are one square, which they cannot share; \
         count each piece from its owner's start"
    )]
    Shared { seat: usize, square: Square, other: usize, theirs: Square },
    #[error("with teams there are four seats, not {0}; give the pieces of each")]
    TeamSeats(usize),
    #[error(
        "`left` must be from 0 to {most} here, not `{typed}`; it counts the turns of all the seats together"
    )]
    TurnsLeft { most: u16, typed: String },
    #[error("these rules are not Ludo's; read it with `parse_any_position`")]
    NotLudo,
    #[error(
        "`deck` must be 11 digits, none above those of 54444444444 and not all 0, not `{0}`; \
         they count the cards left: 1, 2, 3, 4, 5, 7, 8, 10, 11, 12 and Sorry!"
    )]
    Deck(String),
    #[error("seat {0} has finished, and so is skipped; give another with turn=SEAT")]
    MoverFinished(usize),
}

crate::input_errors!(PositionError);

/// What the notations of all the games have in common.
pub(crate) struct Written {
    pub squares: [[Square; MAX_PIECES]; MAX_PLAYERS],
    pub seats: usize,
    /// Names and values.
    pub fields: Vec<(String, String)>,
}

/// The pieces of each seat, in notation.
pub(crate) fn write_seats<'a>(seats: impl Iterator<Item = &'a [Square]>) -> String {
    let piece = |&square: &Square| if square == YARD { "y".to_owned() } else { square.to_string() };
    let seat = |pieces: &[Square]| pieces.iter().map(piece).collect::<Vec<_>>().join(",");
    seats.map(seat).collect::<Vec<_>>().join("/")
}

/// The value of a field that is a number up to `most`.
pub(crate) fn read_count(name: &str, value: &str, most: u8) -> Result<u8, PositionError> {
    let count = value.parse().ok().filter(|&count| count <= most);
    count.ok_or_else(|| PositionError::FieldValue { field: name.to_owned(), most, typed: excerpt(value) })
}

#[derive(Clone, Copy)]
enum Field {
    Turn,
    Sixes,
    Tries,
    Left,
}

impl Rules {
    /// Writes a position in the notation that [`parse_position`](Self::parse_position) reads.
    pub fn notation(&self, position: &Position) -> String {
        let mut text = write_seats((0..position.players()).map(|seat| position.pieces(seat)));
        for (name, value) in
            [("turn", position.mover), ("sixes", position.sixes), ("tries", position.tries_used)]
        {
            if value != 0 {
                text += &format!(" {name}={value}");
            }
        }
        if position.turns_left != self.all_turns(position) {
            text += &format!(" left={}", position.turns_left);
        }
        text
    }

    fn all_turns(&self, position: &Position) -> u16 {
        self.options.turns * u16::from(position.players)
    }

    /// Reads a position: each seat's pieces, with `/` between seats and `y` or `-1` for the yard,
    /// then any of `turn=SEAT`, `sixes=N` and `tries=N`, which are 0 if left out. Where points
    /// are counted, `left=N` is [`Position::turns_left`], and all of them if left out.
    pub fn parse_position(&self, text: &str) -> Result<Position> {
        self.read_position(text)
            .map_err(|cause| Error::from(cause).at(format!("position `{}`", excerpt(text))))
    }

    /// [`parse_position`](Self::parse_position), with the cause of a failure as a value.
    pub fn read_position(&self, text: &str) -> Result<Position, PositionError> {
        if self.relative.is_some() {
            return Err(PositionError::NotLudo);
        }
        let Written { squares, seats, fields } = self.read_written(text)?;
        let mut position = Position { squares, ..self.start(seats, 0) };
        for (name, value) in &fields {
            self.read_field(&mut position, name, value)?;
        }
        self.check_sharing(&position)?;
        position.owner = self.moved_by(&position, position.mover()) as u8;
        if self.is_out_of_turns(&position) {
            self.count_points(&mut position);
        }
        Ok(position)
    }

    pub(crate) fn read_written(&self, text: &str) -> Result<Written, PositionError> {
        if text.len() > MAX_LENGTH {
            return Err(PositionError::TooLong);
        }
        let spaced = text.to_lowercase().replace(['/', '|'], " / ").replace([',', ';'], " ");
        let spaced = spaced.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let (fields, board): (Vec<&str>, Vec<&str>) =
            spaced.split_whitespace().partition(|word| word.contains('='));
        let seats: Vec<&[&str]> = board.split(|&word| word == "/").collect();
        if !(2..=MAX_PLAYERS).contains(&seats.len()) {
            return Err(PositionError::Seats);
        }
        if self.options.teams && seats.len() != MAX_PLAYERS {
            return Err(PositionError::TeamSeats(seats.len()));
        }
        let mut squares = [[ABSENT; MAX_PIECES]; MAX_PLAYERS];
        for (seat, words) in seats.iter().enumerate() {
            if words.len() != self.pieces() {
                return Err(PositionError::Pieces { seat, wanted: self.pieces(), found: words.len() });
            }
            for (piece, word) in words.iter().enumerate() {
                squares[seat][piece] = self.read_square(word)?;
            }
        }
        let fields = fields.iter().filter_map(|field| field.split_once('='));
        let fields = fields.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        Ok(Written { squares, seats: seats.len(), fields })
    }

    fn read_square(&self, word: &str) -> Result<Square, PositionError> {
        match word.parse() {
            _ if word == "y" || word == "yard" => Ok(YARD),
            Ok(square) if (YARD..=self.board.end).contains(&square) => Ok(square),
            _ => Err(PositionError::OffTheBoard { typed: excerpt(word), end: self.board.end }),
        }
    }

    fn read_field(&self, position: &mut Position, name: &str, value: &str) -> Result<(), PositionError> {
        let fields =
            [("turn", Field::Turn), ("sixes", Field::Sixes), ("tries", Field::Tries), ("left", Field::Left)];
        let (field, most) = match find_name("field", name, &fields)? {
            Field::Turn => (&mut position.mover, position.players - 1),
            Field::Sixes => (&mut position.sixes, if self.options.third_six_lost { 2 } else { 0 }),
            Field::Tries => (&mut position.tries_used, self.options.tries - 1),
            Field::Left => {
                let most = self.all_turns(position);
                let left = value.parse().ok().filter(|&left| left <= most);
                position.turns_left = left.ok_or(PositionError::TurnsLeft { most, typed: excerpt(value) })?;
                return Ok(());
            }
        };
        *field = read_count(name, value, most)?;
        Ok(())
    }

    /// Refuses pieces that these rules never leave on one square.
    fn check_sharing(&self, position: &Position) -> Result<(), PositionError> {
        let options = &self.options;
        for seat in 0..position.players() {
            let view = position.turned_to(seat);
            for &square in position.pieces(seat) {
                if !self.options.may_stack(square) && position.count_at(seat, square) > 1 {
                    return Err(PositionError::Stacked { seat, square });
                }
                for other in view.opponents() {
                    let Some((theirs, _)) = self.occupants(&view, other, square) else { continue };
                    let is_shelter =
                        options.safe == Safe::Share && (self.is_safe(square) || self.is_safe(theirs));
                    if !is_shelter && options.pair != Pair::Share {
                        return Err(PositionError::Shared { seat, square, other, theirs });
                    }
                }
            }
        }
        Ok(())
    }
}
