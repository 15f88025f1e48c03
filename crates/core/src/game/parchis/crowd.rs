//! Which squares are full, and which are barriers.

use super::GOAL;
use crate::game::ring::{Ring, pieces_of};
use crate::game::squares::{Squares, members};
use crate::game::{Barriers, MAX_PIECES, PieceSet, Position, PositionError, Square, YARD};

/// The pieces that stand on the mover's course, short of the goal.
pub struct Crowd {
    own: PieceSet,
    opposing: PieceSet,
    barriers: PieceSet,
    as_owners_count: Squares,
    as_mover_counts: Squares,
}

impl Crowd {
    #[inline(always)]
    pub fn new(ring: &Ring, position: &Position, where_barriers: Barriers) -> Self {
        let as_owners_count = Squares::of(&position.squares);
        let own = as_owners_count.between(0, GOAL - 1) & pieces_of(position.mover());
        let (opposing, as_mover_counts) = ring.opposing_on_track(position);
        let mut barriers = as_owners_count.paired() & (own | opposing);
        if where_barriers == Barriers::Safe {
            let safe =
                members(barriers).filter(|&index| ring.shelter.is_safe(as_owners_count.of_piece(index)));
            barriers = safe.map(|index| 1 << index).sum();
        }
        Self { own, opposing, barriers, as_owners_count, as_mover_counts }
    }

    /// Those from the mover's position `first` to `last`.
    #[inline(always)]
    fn between(&self, first: Square, last: Square) -> PieceSet {
        self.as_owners_count.between(first, last) & self.own
            | self.as_mover_counts.between(first, last) & self.opposing
    }

    #[inline(always)]
    pub fn is_full(&self, square: Square) -> bool {
        let there = self.between(square, square);
        there & there.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub fn has_opponent(&self, square: Square) -> bool {
        self.between(square, square) & self.opposing != 0
    }

    /// Whether a piece of the mover's is part of a barrier.
    #[inline(always)]
    pub fn is_in_barrier(&self, position: &Position, piece: u8) -> bool {
        self.barriers >> (MAX_PIECES * position.mover() + usize::from(piece)) & 1 == 1
    }

    /// Where a `value` takes a piece that is out of the yard, if it meets no barrier and finds room.
    #[inline(always)]
    pub fn destination(&self, from: Square, value: u8) -> Option<Square> {
        let to = from + value as Square;
        let is_free = (self.between(from + 1, to) & self.barriers == 0) & !self.is_full(to);
        ((from != YARD) & (to <= GOAL) & is_free).then_some(to)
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
