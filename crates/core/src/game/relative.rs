//! Ludo's relatives, as rule sets: their names, keys, boards and throws. The module `family` plays them.

use super::{Board, MAX_PIECES, MAX_PLAYERS, NumberSet, Square, partner_of};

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
    /// For every piece: the first position on the ring, how far it is to the last, and the ring's length.
    pub(crate) ring: [[u8; MAX_PIECES * MAX_PLAYERS]; 3],
    /// What takes each opposing piece round the ring to where the mover counts it, and -1 for any other. It is by whether
    /// there are teams, the number of seats (with 0 for four), and the mover.
    pub(crate) shifts: [[[[[Square; MAX_PIECES]; MAX_PLAYERS]; MAX_PLAYERS]; MAX_PLAYERS]; 2],
}

impl Course {
    pub const PACHISI: Self = Self::new(
        Board { track: 68, last_track: 76, first_finished: 84, end: 84 },
        8,
        &[0, 4, 13],
        &[2, 3, 4, 5, 6, 10, 25],
    );

    pub const SORRY: Self = Self::new(
        Board { track: 60, last_track: 59, first_finished: 65, end: 65 },
        0,
        &[],
        &[1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12],
    );

    /// Where a pawn of Sorry! enters.
    pub const SORRY_ENTRY: Square = 1;

    /// The first and last positions of the two slides on each side of Sorry!'s board, from the first side.
    pub const SORRY_SLIDES: [(Square, Square); 2] = [(6, 10), (13, 16)];

    const fn new(board: Board, first_track: Square, castles: &[u8], reach: &[u8]) -> Self {
        let mut shifts = [[[[[-1; _]; _]; _]; _]; _];
        let mut entry = 0;
        while entry < 2 * 4 * 4 * 4 {
            let [teams, seats, mover, seat] = [entry / 64, entry / 16 % 4, entry / 4 % 4, entry % 4];
            if seat != mover && (teams == 0 || seat != partner_of(mover)) && (seats != 2 || seat | mover < 2)
            {
                shifts[teams][seats][mover][seat] = [board.shift(seats, seat, mover); _];
            }
            entry += 1;
        }
        let ring =
            [[first_track as u8; _], [(board.last_track - first_track) as u8; _], [board.track as u8; _]];
        Self {
            board,
            first_track,
            castles: NumberSet::of(castles),
            reach: NumberSet::of(reach),
            ring,
            shifts,
        }
    }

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
