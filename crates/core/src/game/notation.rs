//! A position on one line, such as `y,y,0,14/y,y,y,56 turn=1 sixes=1`.

use super::{MAX_PLAYERS, Position, Rules, Square, YARD};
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
    #[error(
        "`deck` must be {} digits, none above those of {full} and not all 0, not `{typed}`; \
         they count the cards left: {cards}",
        full.len()
    )]
    Deck { typed: String, full: String, cards: String },
    #[error("seat {0} has finished, and so is skipped; give another with turn=SEAT")]
    MoverFinished(usize),
}

crate::input_errors!(PositionError);

/// What a position's notation can have after the pieces. A field that is as at the start is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The mover's seat.
    Turn,
    /// [`Position::sixes`].
    Sixes,
    /// [`Position::tries_used`].
    Tries,
    /// [`Position::turns_left`].
    Left,
    /// [`Rules::deck`], a digit for each card.
    Deck,
}

impl Field {
    fn name(self) -> &'static str {
        match self {
            Self::Turn => "turn",
            Self::Sixes => "sixes",
            Self::Tries => "tries",
            Self::Left => "left",
            Self::Deck => "deck",
        }
    }
}

impl Rules {
    /// Writes a position in the notation that [`parse_position`](Self::parse_position) reads.
    pub fn notation(&self, position: &Position) -> String {
        let piece = |&square: &Square| if square == YARD { "y".to_owned() } else { square.to_string() };
        let seat = |pieces: &[Square]| pieces.iter().map(piece).collect::<Vec<_>>().join(",");
        let mut text = position.all_pieces().into_iter().map(seat).collect::<Vec<_>>().join("/");
        let start = self.start(position.players(), 0);
        for &field in self.kind.fields {
            let value = self.write_field(position, field);
            if value != self.write_field(&start, field) {
                text += &format!(" {}={value}", field.name());
            }
        }
        text
    }

    fn write_field(&self, position: &Position, field: Field) -> String {
        match field {
            Field::Turn => position.mover.to_string(),
            Field::Sixes => position.sixes.to_string(),
            Field::Tries => position.tries_used.to_string(),
            Field::Left => position.turns_left.to_string(),
            Field::Deck => {
                position.stock[..self.throws().len()].iter().map(|&left| char::from(b'0' + left)).collect()
            }
        }
    }

    /// Reads a position: each seat's pieces, with `/` between seats and `y` or `-1` for the yard,
    /// then any of `turn=SEAT`, `sixes=N` and `tries=N`, which are 0 if left out. Where points
    /// are counted, `left=N` is [`Position::turns_left`], and all of them if left out.
    /// Pachisi has only `turn`, and Sorry! also `deck`.
    pub fn parse_position(&self, text: &str) -> Result<Position> {
        self.read_position(text)
            .map_err(|cause| Error::from(cause).at(format!("position `{}`", excerpt(text))))
    }

    /// [`parse_position`](Self::parse_position), with the cause of a failure as a value.
    pub fn read_position(&self, text: &str) -> Result<Position, PositionError> {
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
        let mut position = self.start(seats.len(), 0);
        for (seat, words) in seats.iter().enumerate() {
            if words.len() != self.pieces() {
                return Err(PositionError::Pieces { seat, wanted: self.pieces(), found: words.len() });
            }
            for (piece, word) in words.iter().enumerate() {
                position.squares[seat][piece] = self.read_square(word)?;
            }
        }
        for (name, value) in fields.iter().filter_map(|field| field.split_once('=')) {
            self.read_field(&mut position, name, value)?;
        }
        position.owner = position.mover;
        self.game().settle(&mut position).map(|()| position)
    }

    fn read_square(&self, word: &str) -> Result<Square, PositionError> {
        match word.parse() {
            _ if word == "y" || word == "yard" => Ok(YARD),
            Ok(square) if (YARD..=self.board().end).contains(&square) => Ok(square),
            _ => Err(PositionError::OffTheBoard { typed: excerpt(word), end: self.board().end }),
        }
    }

    fn read_field(&self, position: &mut Position, name: &str, value: &str) -> Result<(), PositionError> {
        let start = self.start(position.players(), 0);
        let count = |most: u8| {
            let count = value.parse().ok().filter(|&count| count <= most);
            count.ok_or_else(|| PositionError::FieldValue {
                field: name.to_owned(),
                most,
                typed: excerpt(value),
            })
        };
        let fields: Vec<_> = self.kind.fields.iter().map(|&field| (field.name(), field)).collect();
        match find_name("field", name, &fields)? {
            Field::Turn => position.mover = count(position.players - 1)?,
            Field::Sixes => position.sixes = count(if self.options.third_six_lost { 2 } else { 0 })?,
            Field::Tries => position.tries_used = count(self.options.tries - 1)?,
            Field::Left => {
                let most = start.turns_left;
                let left = value.parse().ok().filter(|&left| left <= most);
                position.turns_left = left.ok_or(PositionError::TurnsLeft { most, typed: excerpt(value) })?;
            }
            Field::Deck => position.stock = self.read_deck(&start, value)?,
        }
        Ok(())
    }

    fn read_deck(&self, start: &Position, typed: &str) -> Result<[u8; 16], PositionError> {
        let mut counts: Vec<u8> = typed.bytes().map(|digit| digit.wrapping_sub(b'0')).collect();
        counts.extend(&start.stock[self.throws().len()..]);
        let is_possible = |deck: &[u8; 16]| {
            deck.iter().zip(start.stock).all(|(&left, most)| left <= most) && *deck != [0; _]
        };
        counts.try_into().ok().filter(is_possible).ok_or_else(|| {
            let mut cards: Vec<_> = self.throws().iter().map(|&card| self.throw_title(card)).collect();
            let last = cards.pop().unwrap_or_default();
            let cards = format!("{} and {last}", cards.join(", "));
            PositionError::Deck { typed: excerpt(typed), full: self.write_field(start, Field::Deck), cards }
        })
    }
}
