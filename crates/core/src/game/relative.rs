//! Ludo's relatives, as rule sets: their names, keys, boards and throws. The module `family` plays them.

use super::{Board, NumberSet, Square};

/// A game that differs from Ludo in its chance and in what a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relative {
    /// Ludo's ancestor, played with six cowries.
    Pachisi(Pachisi),
    /// Its cousin, played with cards.
    Sorry,
}

/// The keys that only Pachisi has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pachisi {
    /// A player who could move may pass.
    pub may_pass: bool,
    /// The chance that one cowrie lands mouth up, in thousandths.
    pub mouth_up: u16,
}

impl Pachisi {
    pub(super) const USUAL: Self = Self { may_pass: true, mouth_up: 500 };
}

/// The number that stands for the Sorry! card.
pub const SORRY_CARD: u8 = 0;

/// The positions that a relative's pieces go through.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub board: Board,
    /// The first position on the ring.
    pub first_track: Square,
    /// Offsets within each arm where nobody is captured.
    pub castles: NumberSet,
    /// How far forward one throw or card can take a piece.
    pub reach: NumberSet,
}

impl Course {
    pub const PACHISI: Self = Self {
        board: Board { track: 68, last_track: 76, first_finished: 84, end: 84 },
        first_track: 8,
        castles: NumberSet::of(&[0, 4, 13]),
        reach: NumberSet::of(&[2, 3, 4, 5, 6, 10, 25]),
    };

    pub const SORRY: Self = Self {
        board: Board { track: 60, last_track: 59, first_finished: 65, end: 65 },
        first_track: 0,
        castles: NumberSet::of(&[]),
        reach: NumberSet::of(&[1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12]),
    };

    /// Where a pawn of Sorry! enters.
    pub const SORRY_ENTRY: Square = 1;

    /// The first and last positions of the two slides on each side of Sorry!'s board, from the first side.
    pub const SORRY_SLIDES: [(Square, Square); 2] = [(6, 10), (13, 16)];

    #[inline]
    pub const fn on_ring(&self, square: Square) -> bool {
        square >= self.first_track && square <= self.board.last_track
    }

    #[inline]
    pub const fn is_castle(&self, square: Square) -> bool {
        self.on_ring(square) && self.castles.contains(((square - self.first_track) % self.board.arm()) as u8)
    }

    /// `seat`'s `square` as a position of `viewer`, if it is on the ring. Of two names for it, the lower.
    #[inline]
    pub fn seen_by(&self, seats: usize, seat: usize, square: Square, viewer: usize) -> Option<Square> {
        let ahead = (square - self.first_track).wrapping_add(self.board.shift(seats, seat, viewer)) as u8;
        let seen = ahead.min(ahead.wrapping_sub(self.board.track as u8)) as Square;
        self.on_ring(square).then_some(seen.wrapping_add(self.first_track))
    }
}

impl Relative {
    /// Each with its usual keys.
    pub const ALL: &[Self] = &[Self::Pachisi(Pachisi::USUAL), Self::Sorry];

    /// The name that it is asked for by.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pachisi(_) => "pachisi",
            Self::Sorry => "sorry",
        }
    }

    /// What game it is.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Pachisi(_) => {
                "Ludo's ancestor: six cowries, castles, two against two, and the right to pass."
            }
            Self::Sorry => "Sorry!, Ludo's cousin: cards in place of a die, with slides, splits and swaps.",
        }
    }

    #[inline]
    #[doc(hidden)]
    pub const fn course(self) -> &'static Course {
        match self {
            Self::Pachisi(_) => &Course::PACHISI,
            Self::Sorry => &Course::SORRY,
        }
    }

    /// What a throw can be worth, or which cards there are.
    pub const fn throws(self) -> &'static [u8] {
        match self {
            Self::Pachisi(_) => &[2, 3, 4, 5, 6, 10, 25],
            Self::Sorry => &[1, 2, 3, 4, 5, 7, 8, 10, 11, 12, SORRY_CARD],
        }
    }

    /// The most choices that one throw or card can give.
    pub const fn most_choices(self) -> usize {
        match self {
            Self::Pachisi(_) => 5,
            // A 7: one of four pawns, or two of them in either order and in six ways.
            Self::Sorry => 4 + 4 * 3 * 6,
        }
    }
}
