//! Ladders, snakes and flights.

use super::{MAX_TRACK, Square, YARD};

/// Ring positions from which a piece goes on to another, each counted from the mover's start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Jumps([Square; MAX_TRACK]);

impl Jumps {
    /// A board without any.
    pub const NONE: Self = Self([YARD; _]);

    /// These, and one more in place of any other from that square.
    ///
    /// # Panics
    /// If `from` is past the longest ring.
    #[must_use]
    pub const fn with(mut self, from: u8, to: u8) -> Self {
        self.0[from as usize] = to as Square;
        self
    }

    /// Where a throw that ends on `square` goes on to.
    #[inline]
    pub fn from(&self, square: Square) -> Option<Square> {
        self.0.get(square as usize).copied().filter(|&to| to != YARD)
    }

    /// Each one's two ends, in the order of the first.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Square)> {
        (0..MAX_TRACK as Square).filter_map(|from| Some((from, self.from(from)?)))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }
}

impl std::fmt::Debug for Jumps {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}
