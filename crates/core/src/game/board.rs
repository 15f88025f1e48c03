//! The geometry of the board.

/// Where a piece is, counted from its owner's start square.
pub type Square = i8;

/// The position of a piece that has not entered.
pub const YARD: Square = -1;
/// The ring square just behind a player's start, which only a piece that goes round again uses. It is written `b`.
pub const BEHIND: Square = -2;
/// The most players at a table, which takes a board of as many arms.
pub const MAX_PLAYERS: usize = 6;
/// The arms of the usual board, and so the seats of a game in teams.
pub const USUAL_ARMS: usize = 4;
/// The most pieces that a player has.
pub const MAX_PIECES: usize = 4;
/// The most squares in a ring.
pub const MAX_TRACK: usize = 17 * MAX_PLAYERS;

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
    /// The equal parts of the ring. Each has room for one player.
    pub arms: u8,
    /// Players take neighbouring arms, and do not spread out.
    pub adjacent: bool,
    /// A piece may have to go round again, on past its start.
    pub has_laps: bool,
    pub(super) arm: Square,
}

impl Board {
    /// Four arms, and a course that is on the ring at these positions and finishes at `end`.
    pub(super) const fn usual(track: Square, first_track: Square, last_track: Square, end: Square) -> Self {
        Self {
            track,
            first_track,
            last_track,
            first_finished: end,
            end,
            arms: USUAL_ARMS as u8,
            adjacent: false,
            has_laps: false,
            arm: track / USUAL_ARMS as Square,
        }
    }

    /// Squares in each arm.
    #[inline]
    pub const fn arm(self) -> Square {
        self.arm
    }

    /// Whether a position is on the shared ring, or on the way out to it.
    #[inline]
    pub const fn on_track(self, square: Square) -> bool {
        (square as u8 <= self.last_track as u8) | (square == BEHIND)
    }

    /// How far round the ring a track position lies from its owner's start.
    #[inline]
    pub const fn along(self, square: Square) -> Square {
        if square == BEHIND { self.track - 1 } else { square }
    }

    /// The position that lies so far round the ring, for a piece that does not turn for home.
    #[inline]
    pub(super) const fn round_again(self, along: u8) -> Square {
        let square = (along % self.track as u8) as Square;
        if square > self.last_track { BEHIND } else { square }
    }

    /// The arm, from 0, where a seat starts.
    #[inline]
    pub const fn arm_of(self, players: usize, seat: usize) -> usize {
        if self.adjacent { seat } else { (seat as u8 * self.arms / players as u8) as usize }
    }

    /// What to add to `seat`'s track positions, round the ring, to count them from `viewer`'s start.
    #[inline]
    #[doc(hidden)]
    pub const fn shift(self, players: usize, seat: usize, viewer: usize) -> Square {
        let arms = self.arm_of(players, seat) as Square - self.arm_of(players, viewer) as Square;
        self.arm * if arms < 0 { arms + self.arms as Square } else { arms }
    }

    /// `seat`'s `square` as a position of `viewer`, if it is on the track for both.
    #[inline]
    pub fn seen_by(self, players: usize, seat: usize, square: Square, viewer: usize) -> Option<Square> {
        let ahead = self.along(square).wrapping_add(self.shift(players, seat, viewer));
        let seen = self.round_again(ahead as u8);
        (self.on_track(square) & (self.has_laps | (seen != BEHIND))).then_some(seen)
    }
}
