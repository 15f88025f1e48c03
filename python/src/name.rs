//! The name of a move, as Python has it: a number, or with a hand a tuple of two.

use ludolab::game::{MoveName, Square};
use pyo3::prelude::*;

#[derive(IntoPyObject)]
pub enum Name {
    Number(i8),
    Pair(Square, u8),
}

impl From<MoveName> for Name {
    fn from(name: MoveName) -> Self {
        match name {
            MoveName::Number(number) => Self::Number(number),
            MoveName::Pair(from, value) => Self::Pair(from, value),
        }
    }
}

/// A pair may be any sequence, such as the list that a replay gives.
pub fn read_name(answer: &Bound<'_, PyAny>) -> Option<MoveName> {
    let pair = || MoveName::of(&answer.extract::<[i8; 2]>().ok()?.map(f64::from));
    answer.extract().map(MoveName::Number).ok().or_else(pair)
}
