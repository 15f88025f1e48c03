//! The geometry of the board.

/// Where a piece is, counted from its owner's start square.
pub type Square = i8;

/// The position of a piece that has not entered.
pub const YARD: Square = -1;
/// The most players at a table.
pub const MAX_PLAYERS: usize = 4;
/// The most pieces that a player has.
pub const MAX_PIECES: usize = 4;

/// The landmarks of a board, as positions on any one player's course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// Squares in the ring.
    pub track: Square,
    /// The first position on the ring.
    pub first_track: Square,
    /// The last position on the ring.
    pub last_track: Square,
    /// The first position where a piece is finished: the centre, or the first slot.
    pub first_finished: Square,
    /// The last position of all: the centre, or the last slot.
    pub end: Square,
}

impl Board {
    /// Squares in each of the four arms.
    #[inline]
    pub const fn arm(self) -> Square {
        self.track / 4
    }

    /// Whether a position is on the shared ring, or on the way out to it.
    #[inline]
    pub const fn on_track(self, square: Square) -> bool {
        square as u8 <= self.last_track as u8
    }

    /// The arm, 0 to 3, where a seat starts. Two players sit opposite each other.
    #[inline]
    pub const fn arm_of(players: usize, seat: usize) -> usize {
        if players == 2 { 2 * seat } else { seat }
    }

    /// What to add to `seat`'s track positions, round the ring, to count them from `viewer`'s start.
    #[inline]
    pub(crate) const fn shift(self, players: usize, seat: usize, viewer: usize) -> Square {
        ((Self::arm_of(players, seat) + 4 - Self::arm_of(players, viewer)) % 4) as Square * self.arm()
    }

    /// `seat`'s `square` as a position of `viewer`, if it is on the track for both.
    #[inline]
    pub fn seen_by(self, players: usize, seat: usize, square: Square, viewer: usize) -> Option<Square> {
        let ahead = square.wrapping_add(self.shift(players, seat, viewer));
        let seen = if ahead >= self.track { ahead - self.track } else { ahead };
        (self.on_track(square) & self.on_track(seen)).then_some(seen)
    }
}
