//! Which squares are full, and which are barriers.

use super::{BOARD, GOAL, SHARED};
use crate::game::ring::Ring;
use crate::game::squares::members;
use crate::game::{Barriers, MAX_PIECES, Position, PositionError, Square, YARD};

/// A bit for each position of the mover's course.
type SquareSet = u128;

const SAFE: SquareSet = {
    let mut safe = 0;
    let mut square = 0;
    while square <= BOARD.last_track {
        safe |= (SHARED.safe_squares.contains((square % BOARD.arm()) as u8) as SquareSet) << square;
        square += 1;
    }
    safe
};

/// The pieces that stand on the mover's course, short of the goal.
pub struct Crowd {
    full: SquareSet,
    barriers: SquareSet,
    foreign: SquareSet,
}

impl Crowd {
    #[inline]
    pub fn new(position: &Position, barriers: Barriers) -> Self {
        let (players, mover) = (position.players(), position.mover());
        let mut crowd = Self { full: 0, barriers: 0, foreign: 0 };
        let mut taken = 0;
        for seat in 0..players {
            let shift = BOARD.shift(players, seat, mover) as u8;
            let last = if seat == mover { GOAL - 1 } else { BOARD.last_track } as u8;
            let mut own: SquareSet = 0;
            for square in position.squares[seat].map(|square| square as u8) {
                let ahead = square.wrapping_add(shift);
                let seen =
                    if seat == mover { square } else { ahead.min(ahead.wrapping_sub(BOARD.track as u8)) };
                let bit = SquareSet::from(square.max(seen) <= last) << (seen % 128);
                crowd.barriers |= own & bit;
                own |= bit;
            }
            crowd.full |= taken & own;
            crowd.foreign |= if seat == mover { 0 } else { own };
            taken |= own;
        }
        crowd.full |= crowd.barriers;
        crowd.barriers &= if barriers == Barriers::Safe { SAFE } else { !0 };
        crowd
    }

    #[inline]
    pub fn is_full(&self, square: Square) -> bool {
        self.full >> square & 1 == 1
    }

    #[inline]
    pub fn is_barrier(&self, square: Square) -> bool {
        square != YARD && self.barriers >> square & 1 == 1
    }

    #[inline]
    pub fn has_safe_opponent(&self, square: Square) -> bool {
        (self.foreign & SAFE) >> square & 1 == 1
    }

    /// Where a `value` takes a piece that is out of the yard, if it passes no barrier and finds room.
    #[inline]
    pub fn destination(&self, from: Square, value: u8) -> Option<Square> {
        let to = from.checked_add(value as Square).filter(|&to| from != YARD && to <= GOAL)?;
        let passed = self.barriers >> (from + 1) & ((1 << (value - 1)) - 1);
        (passed == 0 && !self.is_full(to)).then_some(to)
    }
}

/// Refuses three pieces on a square, and opponents on one unless it is safe and they `may_share` it.
pub fn check(position: &Position, ring: &Ring, may_share: bool) -> Result<(), PositionError> {
    for seat in 0..position.players() {
        for &square in position.pieces(seat).iter().filter(|&&square| square != YARD && square != GOAL) {
            let opposing = ring.opponents_at(&position.turned_to(seat), square);
            if position.count_at(seat, square) + opposing.count_ones() as usize > 2 {
                return Err(PositionError::Crowded { seat, square });
            }
            if let Some(index) =
                members(opposing).next().filter(|_| !(may_share && ring.shelter.is_safe(square)))
            {
                let theirs = position.squares.as_flattened()[index];
                return Err(PositionError::Shared { seat, square, other: index / MAX_PIECES, theirs });
            }
        }
    }
    Ok(())
}
