//! What people and bots call a move.

use std::fmt;

use serde::Serialize;

use super::{Move, Naming, Rules, Square};

/// The name of a move, in the [`Naming`] of its game. It is written as a number, or as `[from, value]`.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum MoveName {
    /// The square of its piece, or its index in the list of moves.
    Number(i8),
    /// The square of its piece, and the value of the hand that it plays.
    Pair(Square, u8),
}

impl MoveName {
    /// Reads one number or two, if they are whole and in range.
    pub fn of(numbers: &[f64]) -> Option<Self> {
        let whole = |number: f64| Some(number as i8).filter(|&whole| f64::from(whole) == number);
        match *numbers {
            [number] => whole(number).map(Self::Number),
            [from, value] => Some(Self::Pair(whole(from)?, whole(value)?.try_into().ok()?)),
            _ => None,
        }
    }
}

impl fmt::Display for MoveName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Pair(from, value) => write!(out, "[{from}, {value}]"),
        }
    }
}

/// The same, so that a list of names reads as it is typed.
impl fmt::Debug for MoveName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Rules {
    /// What people and bots call a move.
    pub fn name_of(&self, legal: Move) -> MoveName {
        match self.naming() {
            Naming::BySquare => MoveName::Number(legal.from),
            Naming::ByNumber { .. } => MoveName::Number(legal.action as i8),
            Naming::ByValue { .. } => MoveName::Pair(legal.from, legal.value()),
        }
    }

    /// The same for each of several.
    pub fn names_of(&self, moves: &[Move]) -> Vec<MoveName> {
        moves.iter().map(|&legal| self.name_of(legal)).collect()
    }
}
