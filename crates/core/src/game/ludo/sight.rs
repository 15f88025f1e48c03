//! Every piece at once, counted from the mover's start or from its own.

use std::array::from_fn;

use bytemuck::cast;
use wide::u8x16;

use super::Ludo;
use crate::game::squares::Squares;
use crate::game::{Board, MAX_PIECES, MAX_PLAYERS, PieceSet, Position, Square, YARD, partner_of};

/// Stands for a square that is off the track: equal to no position, and over 6 from every one.
pub const NOWHERE: Square = -20;

/// A shift that takes every track square off the track.
const AWAY: Square = -100;

/// What to add to a track position to count it from another start, for one mover.
#[derive(Clone, Copy)]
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
    pub(super) fn every_piece(&self) -> Squares {
        Squares::of(self.squares)
    }

    #[inline(always)]
    pub(super) fn in_yards(&self) -> PieceSet {
        self.every_piece().same_as(Squares::all(YARD))
    }
}

impl Ludo {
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
    pub(super) fn seen_by_opponents(&self, position: &Position, square: Square) -> Squares {
        self.shifted(Squares::all(square), cast(self.shifts(position).from_mover))
    }

    /// Each opposing piece as the mover counts it, or [`NOWHERE`] if it is off the mover's course.
    #[inline(always)]
    pub(super) fn opponents_on_course(&self, position: &Position) -> Squares {
        self.shifted(position.every_piece(), cast(self.shifts(position).to_mover))
    }

    /// The opposing pieces that stand on the mover's `square`.
    #[inline(always)]
    pub(crate) fn opponents_at(&self, position: &Position, square: Square) -> PieceSet {
        self.seen_by_opponents(position, square).same_as(position.every_piece())
    }
}
