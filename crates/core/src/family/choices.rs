//! What a throw or card can do.

use crate::game::{MAX_PIECES, Relative, Square, YARD};

/// The most choices that a throw or card of any game can give.
pub const MAX_CHOICES: usize = Relative::Sorry.most_choices();

/// The journey of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// Whose piece it is: the mover's, or that of the opponent in a swap.
    pub seat: u8,
    /// Its index; of several on one square, the lowest.
    pub piece: u8,
    /// Where it is, as its owner counts.
    pub from: Square,
    /// Where it ends, after any slide.
    pub to: Square,
    /// Whether it slides.
    pub slides: bool,
}

impl Leg {
    #[inline]
    pub(super) const fn new(seat: usize, piece: usize, from: Square, to: Square) -> Self {
        Self { seat: seat as u8, piece: piece as u8, from, to, slides: false }
    }
}

/// One way to play a throw or card. Two that lead to the same position are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    legs: [Leg; 2],
    len: u8,
    /// A bit for each piece, seat by seat, that is sent back once the legs are made.
    pub(super) bumped: u16,
}

impl Choice {
    pub(super) const PASS: Self = Self { legs: [Leg::new(0, 0, YARD, YARD); 2], len: 0, bumped: 0 };

    /// The same, and then one more leg that bumps these pieces.
    #[inline]
    pub(super) fn then(self, leg: Leg, bumped: u16) -> Self {
        let legs = if self.len == 0 { [leg, self.legs[1]] } else { [self.legs[0], leg] };
        Self { legs, len: self.len + 1, bumped: self.bumped | bumped }
    }

    /// The pieces that move, in order. A pass has none, and a split or a swap has two.
    #[inline]
    pub fn legs(&self) -> &[Leg] {
        &self.legs[..self.len.into()]
    }

    /// The seat and the index of each piece that is sent back, the mover's own too.
    #[inline]
    pub fn bumped(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let mut left = self.bumped;
        std::iter::from_fn(move || {
            let index = (left != 0).then_some(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some((index / MAX_PIECES, index % MAX_PIECES))
        })
    }
}

/// The choices of one throw or card. It dereferences to a slice.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    all: [Choice; MAX_CHOICES],
    len: usize,
}

impl Choices {
    pub const NONE: Self = Self { all: [Choice::PASS; MAX_CHOICES], len: 0 };

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub(super) fn push(&mut self, choice: Choice) {
        self.all[self.len] = choice;
        self.len += 1;
    }
}

impl std::ops::Deref for Choices {
    type Target = [Choice];

    #[inline]
    fn deref(&self) -> &[Choice] {
        &self.all[..self.len]
    }
}
