//! What happens when a piece meets opponents.

use super::Ludo;
use crate::game::ring::pieces_of;
use crate::game::squares::members;
use crate::game::{MAX_PIECES, Move, Pair, PieceSet, Position, PositionError, Safe, Square, YARD};

/// What one opposing colour does to a piece that arrives on its square.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meeting {
    Captured,
    Shares,
    Repels,
}

/// The pieces of one opponent on a square.
struct Occupants {
    seat: usize,
    /// The square, as they count it.
    square: Square,
    pieces: PieceSet,
}

impl Occupants {
    fn count(&self) -> usize {
        self.pieces.count_ones() as usize
    }
}

/// Pieces on one square, seat by seat.
#[inline]
fn by_seat(position: &Position, mut pieces: PieceSet) -> impl Iterator<Item = Occupants> {
    std::iter::from_fn(move || {
        let first = members(pieces).next()?;
        let seat = first / MAX_PIECES;
        let own = pieces & pieces_of(seat);
        pieces ^= own;
        Some(Occupants { seat, square: position.squares.as_flattened()[first], pieces: own })
    })
}

impl Ludo {
    /// The opponents on the mover's `square`.
    #[inline]
    fn occupants(&self, position: &Position, square: Square) -> impl Iterator<Item = Occupants> {
        by_seat(position, self.ring.opponents_at(position, square))
    }

    /// Whether any opponent stands on the mover's `square`.
    #[inline(always)]
    pub(crate) fn meets_anyone(&self, position: &Position, square: Square) -> bool {
        self.ring.opponents_at(position, square) != 0
    }

    /// Whether some opponent has two or more pieces on the mover's `square`.
    pub(super) fn meets_pair(&self, position: &Position, square: Square) -> bool {
        self.occupants(position, square).any(|met| met.count() >= 2)
    }

    /// Whether a piece that moves along the track to `square` is sent to its yard.
    pub(super) fn is_repelled(&self, position: &Position, square: Square) -> bool {
        self.occupants(position, square).any(|met| self.meeting(met.square, met.count()) == Meeting::Repels)
    }

    /// The pieces that a legal move captures.
    #[inline(always)]
    pub(super) fn captured_pieces(&self, position: &Position, chosen: Move) -> PieceSet {
        // Few moves meet anyone, and that is quick to rule out.
        match self.ring.opponents_at(position, chosen.landing()) {
            0 => 0,
            met => self.captured_among(position, met, chosen.from == YARD),
        }
    }

    /// How many they are.
    #[inline]
    pub fn captures(&self, position: &Position, chosen: Move) -> usize {
        self.captured_pieces(position, chosen).count_ones() as usize
    }

    fn captured_among(&self, position: &Position, met: PieceSet, enters: bool) -> PieceSet {
        let is_captured = |met: &Occupants| match self.meeting(met.square, met.count()) {
            Meeting::Captured => true,
            Meeting::Shares => false,
            Meeting::Repels => enters,
        };
        by_seat(position, met).filter(is_captured).map(|met| met.pieces).sum()
    }

    /// Whether `count` pieces on their own track `square` are captured by one that lands there, or `enters` there.
    pub(super) fn is_exposed(&self, square: Square, count: usize, enters: bool) -> bool {
        match self.meeting(square, count) {
            Meeting::Captured => !enters || self.options.enter_captures,
            Meeting::Repels => enters && self.options.enter_captures,
            Meeting::Shares => false,
        }
    }

    fn meeting(&self, theirs: Square, count: usize) -> Meeting {
        if self.ring.shelter.is_safe(theirs) {
            return match self.options.safe {
                Safe::Share => Meeting::Shares,
                Safe::Repel => Meeting::Repels,
            };
        }
        match (count, self.options.pair) {
            (1, _) | (_, Pair::Captured) => Meeting::Captured,
            (_, Pair::Repel) => Meeting::Repels,
            // No legal move lands on a block.
            (_, Pair::Share | Pair::Block) => Meeting::Shares,
        }
    }

    /// Refuses pieces that these rules never leave on one square.
    pub(super) fn check_sharing(&self, position: &Position) -> Result<(), PositionError> {
        let options = &self.options;
        for seat in 0..position.players() {
            let view = position.turned_to(seat);
            for &square in position.pieces(seat) {
                if !self.options.may_stack(square) && position.count_at(seat, square) > 1 {
                    return Err(PositionError::Stacked { seat, square });
                }
                for Occupants { seat: other, square: theirs, .. } in self.occupants(&view, square) {
                    let is_shelter = options.safe == Safe::Share
                        && (self.ring.shelter.is_safe(square) || self.ring.shelter.is_safe(theirs));
                    if !is_shelter && options.pair != Pair::Share {
                        return Err(PositionError::Shared { seat, square, other, theirs });
                    }
                }
            }
        }
        Ok(())
    }
}
