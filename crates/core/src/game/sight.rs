//! All sixteen pieces at once, counted from the mover's start or from their own.

use std::array::from_fn;

use bytemuck::cast;
use wide::u8x16;

use super::{Board, Course, MAX_PIECES, MAX_PLAYERS, Position, Rules, Square, YARD, partner_of};

/// Stands for a square that is off the track: equal to no position, and over 6 from every one.
pub const NOWHERE: Square = -20;

/// A shift that takes every track square off the track.
const AWAY: Square = -100;

/// A square for every piece, seat by seat.
#[derive(Clone, Copy)]
pub struct Squares(u8x16);

/// A set of pieces: a bit for each, seat by seat.
pub type PieceSet = u32;

impl Squares {
    #[inline(always)]
    pub fn of(squares: [[Square; MAX_PIECES]; MAX_PLAYERS]) -> Self {
        Self(cast(squares))
    }

    #[inline(always)]
    pub fn all(square: Square) -> Self {
        Self(u8x16::splat(square as u8))
    }

    /// The pieces whose square here is from `least` to `most` on from theirs in `other`.
    #[inline(always)]
    pub fn ahead_of(self, other: Self, least: Square, most: Square) -> PieceSet {
        let past_least = self.0 - other.0 - Self::all(least).0;
        past_least.min(Self::all(most - least).0).simd_eq(past_least).to_bitmask()
    }

    /// The pieces whose square is from `first` to `last`.
    #[inline(always)]
    pub fn between(self, first: Square, last: Square) -> PieceSet {
        self.ahead_of(Self::all(first), 0, last - first)
    }

    /// The square of the piece with this index at the table.
    #[inline(always)]
    pub fn of_piece(self, index: usize) -> Square {
        self.0.as_array()[index] as Square
    }

    /// Those whose square in `keys` is `key`, with the rest in the yard.
    #[inline(always)]
    pub fn kept_where(self, keys: Self, key: Square) -> Self {
        Self(self.0 | !keys.0.simd_eq(Self::all(key).0))
    }

    /// Those on the ring of a `course`, each moved on round it by its shift if that is not negative. The rest are `otherwise`.
    #[inline(always)]
    pub fn round(self, course: &Course, shifts: Self, otherwise: Self) -> Self {
        let [first, length, track] = course.ring.map(u8x16::from_array);
        let along = self.0 - first;
        let is_seen = along.min(length).simd_eq(along) & shifts.0.min(track).simd_eq(shifts.0);
        let ahead = along + shifts.0;
        Self(is_seen.select(ahead.min(ahead - track) + first, otherwise.0))
    }

    /// The pieces whose square is the same here and in `other`.
    #[inline(always)]
    pub fn same_as(self, other: Self) -> PieceSet {
        self.0.simd_eq(other.0).to_bitmask()
    }
}

/// What to add to a track position to count it from another start, for one mover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shifts {
    from_mover: [[Square; MAX_PIECES]; MAX_PLAYERS],
    to_mover: [[Square; MAX_PIECES]; MAX_PLAYERS],
}

impl Shifts {
    /// By the number of players less 1, and then by the mover. Only opponents are seen.
    pub fn tabulate(board: Board, teams: bool) -> [[Self; MAX_PLAYERS]; MAX_PLAYERS] {
        let of = |players: usize, mover: usize| {
            let by_seat = |shift: &dyn Fn(usize) -> Square| {
                from_fn(|seat| {
                    let is_ally = seat == mover || teams && seat == partner_of(mover);
                    [if is_ally || seat.max(mover) >= players { AWAY } else { shift(seat) }; MAX_PIECES]
                })
            };
            Self {
                from_mover: by_seat(&|seat| board.shift(players, mover, seat)),
                to_mover: by_seat(&|seat| board.shift(players, seat, mover)),
            }
        };
        from_fn(|fewer| from_fn(|mover| of(fewer + 1, mover)))
    }
}

impl Position {
    /// Each piece as its owner counts it.
    #[inline(always)]
    pub(crate) fn all_pieces(&self) -> Squares {
        Squares::of(self.squares)
    }

    #[inline(always)]
    pub(crate) fn in_yards(&self) -> PieceSet {
        self.all_pieces().same_as(Squares::all(YARD))
    }
}

impl Rules {
    /// [`Board::seen_by`] for every piece.
    #[inline(always)]
    fn shifted(&self, Squares(squares): Squares, shifts: u8x16) -> Squares {
        let ahead = squares + shifts;
        let seen = ahead.min(ahead - Squares::all(self.board.track).0);
        let further = seen.max(squares);
        let is_on_track = further.min(Squares::all(self.board.last_track).0).simd_eq(further);
        Squares(is_on_track.select(seen, Squares::all(NOWHERE).0))
    }

    #[inline(always)]
    fn shifts(&self, position: &Position) -> &Shifts {
        &self.shifts[position.players().wrapping_sub(1) % MAX_PLAYERS][position.owner() % MAX_PLAYERS]
    }

    /// The mover's `square` as each opposing piece counts it, or [`NOWHERE`] if it never comes there.
    #[inline(always)]
    pub(crate) fn seen_by_opponents(&self, position: &Position, square: Square) -> Squares {
        self.shifted(Squares::all(square), cast(self.shifts(position).from_mover))
    }

    /// Each opposing piece as the mover counts it, or [`NOWHERE`] if it is off the mover's course.
    #[inline(always)]
    pub(crate) fn opponents_on_course(&self, position: &Position) -> Squares {
        self.shifted(position.all_pieces(), cast(self.shifts(position).to_mover))
    }

    /// The opposing pieces that stand on the mover's `square`.
    #[inline(always)]
    pub(crate) fn opponents_at(&self, position: &Position, square: Square) -> PieceSet {
        self.seen_by_opponents(position, square).same_as(position.all_pieces())
    }
}
