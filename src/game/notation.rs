//! A position on one line, such as `y,y,0,14/y,y,y,56 turn=1 sixes=1`.

use super::{MAX_PLAYERS, Pair, Position, Rules, Safe, Square, YARD};
use crate::error::{Result, refuse};
use crate::input::{excerpt, find_name};

/// Five times the longest position that anyone would type.
const MAX_LENGTH: usize = 1000;

#[derive(Clone, Copy)]
enum Field {
    Turn,
    Sixes,
    Tries,
}

impl Rules {
    /// Writes a position in the notation that [`parse_position`](Self::parse_position) reads.
    pub fn notation(&self, position: &Position) -> String {
        let piece = |&square: &Square| if square == YARD { "y".to_owned() } else { square.to_string() };
        let seat = |seat| position.pieces(seat).iter().map(piece).collect::<Vec<_>>().join(",");
        let mut text = (0..position.players()).map(seat).collect::<Vec<_>>().join("/");
        for (name, value) in
            [("turn", position.mover), ("sixes", position.sixes), ("tries", position.tries_used)]
        {
            if value != 0 {
                text += &format!(" {name}={value}");
            }
        }
        text
    }

    /// Reads a position: each seat's pieces, with `/` between seats and `y` or `-1` for the yard,
    /// then any of `turn=SEAT`, `sixes=N` and `tries=N`, which are 0 if left out.
    pub fn parse_position(&self, text: &str) -> Result<Position> {
        self.read_position(text).map_err(|error| error.at(format!("position `{}`", excerpt(text))))
    }

    fn read_position(&self, text: &str) -> Result<Position> {
        if text.len() > MAX_LENGTH {
            refuse!("it is over {MAX_LENGTH} characters long");
        }
        let spaced = text.to_lowercase().replace(['/', '|'], " / ").replace([',', ';'], " ");
        let spaced = spaced.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let (fields, board): (Vec<&str>, Vec<&str>) =
            spaced.split_whitespace().partition(|word| word.contains('='));
        let seats: Vec<&[&str]> = board.split(|&word| word == "/").collect();
        if !(2..=MAX_PLAYERS).contains(&seats.len()) {
            refuse!("give the pieces of 2 to 4 seats with / between them, as in y,y,0,14/y,y,y,9 turn=1");
        }
        let mut position = self.start(seats.len(), 0);
        for (seat, words) in seats.iter().enumerate() {
            if words.len() != self.pieces() {
                refuse!(
                    "seat {seat} needs {} pieces, not {}; write y for each one in the yard",
                    self.pieces(),
                    words.len()
                );
            }
            for (piece, word) in words.iter().enumerate() {
                position.squares[seat][piece] = self.read_square(word)?;
            }
        }
        for (name, value) in fields.iter().filter_map(|field| field.split_once('=')) {
            self.read_field(&mut position, name, value)?;
        }
        self.check_sharing(&position)?;
        Ok(position)
    }

    fn read_square(&self, word: &str) -> Result<Square> {
        match word.parse() {
            _ if word == "y" || word == "yard" => Ok(YARD),
            Ok(square) if (YARD..=self.board.end).contains(&square) => Ok(square),
            _ => refuse!("`{}` is not on the board; write y or 0 to {}", excerpt(word), self.board.end),
        }
    }

    fn read_field(&self, position: &mut Position, name: &str, value: &str) -> Result<()> {
        let fields = [("turn", Field::Turn), ("sixes", Field::Sixes), ("tries", Field::Tries)];
        let (field, most) = match find_name("field", name, &fields)? {
            Field::Turn => (&mut position.mover, position.players - 1),
            Field::Sixes => (&mut position.sixes, if self.options.third_six_lost { 2 } else { 0 }),
            Field::Tries => (&mut position.tries_used, self.options.tries - 1),
        };
        match value.parse() {
            Ok(value) if value <= most => *field = value,
            _ => refuse!("`{name}` must be from 0 to {most} here, not `{}`", excerpt(value)),
        }
        Ok(())
    }

    /// Refuses pieces that these rules never leave on one square.
    fn check_sharing(&self, position: &Position) -> Result<()> {
        let options = &self.options;
        for seat in 0..position.players() {
            let view = Position { mover: seat as u8, ..*position };
            for &square in position.pieces(seat) {
                if !self.options.may_stack(square) && position.count_at(seat, square) > 1 {
                    refuse!("seat {seat} has two pieces at {square}, which these rules do not allow");
                }
                for other in view.opponents() {
                    let Some((theirs, _)) = self.occupants(&view, other, square) else { continue };
                    let is_shelter =
                        options.safe == Safe::Share && (self.is_safe(square) || self.is_safe(theirs));
                    if !is_shelter && options.pair != Pair::Share {
                        refuse!(
                            "seat {seat}'s {square} and seat {other}'s {theirs} are one square, which they cannot share; \
                             count each piece from its owner's start"
                        );
                    }
                }
            }
        }
        Ok(())
    }
}
