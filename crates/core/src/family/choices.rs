//! What a throw or card can do.

use crate::game::{MAX_PIECES, MAX_PLAYERS, PieceSet, Relative, Square};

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
    /// Where it lands.
    pub landing: Square,
    /// Where it ends, after any slide.
    pub to: Square,
}

impl Leg {
    #[inline(always)]
    pub(super) const fn new(seat: usize, piece: usize, from: Square, to: Square) -> Self {
        Self { seat: seat as u8, piece: piece as u8, from, landing: to, to }
    }

    /// Whether it slides.
    #[inline(always)]
    pub fn slides(&self) -> bool {
        self.landing != self.to
    }

    /// Its piece's index at the table.
    #[inline(always)]
    pub(super) fn index(&self) -> usize {
        (MAX_PIECES * usize::from(self.seat) + usize::from(self.piece)) % (MAX_PIECES * MAX_PLAYERS)
    }
}

/// One way to play a throw or card. Two that lead to the same position are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub struct Choice {
    legs: [Leg; 2],
    len: u8,
}

impl Choice {
    pub(super) const PASS: Self = Self { legs: [Leg::new(0, 0, 0, 0); 2], len: 0 };

    #[inline(always)]
    pub(super) fn of(leg: Leg) -> Self {
        Self { legs: [leg, Self::PASS.legs[1]], len: 1 }
    }

    #[inline(always)]
    pub(super) fn of_two(first: Leg, second: Leg) -> Self {
        Self { legs: [first, second], len: 2 }
    }

    /// The pieces that move, in order. A pass has none, and a split or a swap has two.
    #[inline]
    pub fn legs(&self) -> &[Leg] {
        &self.legs[..self.len.into()]
    }
}

/// The index at the table of each piece of a set.
#[inline(always)]
pub(super) fn members(mut left: PieceSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (left != 0).then_some(left.trailing_zeros() as usize % (MAX_PIECES * MAX_PLAYERS))?;
        left &= left - 1;
        Some(index)
    })
}

/// The choices of one throw or card. It dereferences to a slice.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    /// With room for one that is written and not kept.
    all: [Choice; MAX_CHOICES + 1],
    len: usize,
    /// For each that was pushed as distinct, the position that it leads to.
    positions: [u128; MAX_CHOICES],
    /// A bit for a hash of each of those, which spares most of the searches among them.
    hashes: u64,
}

impl Choices {
    pub const NONE: Self = Self { all: [Choice::PASS; _], len: 0, positions: [0; _], hashes: 0 };

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
        self.hashes = 0;
    }

    /// It has no branch, since whether a move is legal cannot be predicted.
    #[inline(always)]
    pub(super) fn push_if(&mut self, choice: Choice, is_legal: bool) {
        self.all[self.len] = choice;
        self.len += usize::from(is_legal);
    }

    /// Adds it unless an earlier one leads to the same `position`, which is any number that tells them apart.
    #[inline(always)]
    pub(super) fn push_distinct(&mut self, choice: Choice, position: u128) {
        let hash =
            1 << ((position as u64 ^ (position >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58);
        let is_known = self.hashes & hash != 0 && self.positions[..self.len].contains(&position);
        self.hashes |= hash;
        self.positions[self.len] = position;
        self.push_if(choice, !is_known);
    }
}

impl std::ops::Deref for Choices {
    type Target = [Choice];

    #[inline]
    fn deref(&self) -> &[Choice] {
        &self.all[..self.len]
    }
}
