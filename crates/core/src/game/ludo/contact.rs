//! What happens when a piece meets opponents.

use super::Ludo;
use crate::game::{
    MAX_PIECES, MAX_PLAYERS, Move, Pair, PieceSet, Position, PositionError, Safe, Square, YARD,
};

/// What one opposing colour does to a piece that arrives on its square.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meeting {
    Captured,
    Shares,
    Repels,
}

/// The pieces of one seat that a move sends to the yard.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Victims {
    /// Their position, as their owner counts it.
    pub square: Square,
    pub count: u8,
}

impl Ludo {
    /// The pieces that `seat` has on the mover's `square`: where, as they count it, and how many.
    #[inline]
    pub(super) fn occupants(
        &self,
        position: &Position,
        seat: usize,
        square: Square,
    ) -> Option<(Square, usize)> {
        let theirs = self.board.seen_by(position.players(), position.owner(), square, seat)?;
        let count = position.count_at(seat, theirs);
        (count > 0).then_some((theirs, count))
    }

    /// Whether some opponent has at least `least` pieces on the mover's `square`.
    pub(super) fn is_held(&self, position: &Position, square: Square, least: usize) -> bool {
        self.opponents_at(position, square) != 0
            && position
                .opponents()
                .any(|seat| self.occupants(position, seat, square).is_some_and(|(_, count)| count >= least))
    }

    /// Whether a piece that moves along the track to `square` is sent to its yard.
    pub(super) fn is_repelled(&self, position: &Position, square: Square) -> bool {
        self.opponents_at(position, square) != 0
            && position
                .opponents()
                .filter_map(|seat| self.occupants(position, seat, square))
                .any(|(theirs, count)| self.meeting(theirs, count) == Meeting::Repels)
    }

    /// The pieces that a legal move captures, by seat.
    #[inline(always)]
    pub(crate) fn victims(&self, position: &Position, chosen: Move) -> [Victims; MAX_PLAYERS] {
        // Few moves meet anyone, and that is quick to rule out.
        match self.opponents_at(position, chosen.to) {
            0 => Default::default(),
            _ => self.victims_of_meeting(position, chosen),
        }
    }

    fn victims_of_meeting(&self, position: &Position, chosen: Move) -> [Victims; MAX_PLAYERS] {
        let mut victims = [Victims::default(); MAX_PLAYERS];
        for seat in position.opponents() {
            if let Some((square, count)) = self.occupants(position, seat, chosen.to) {
                let captured = match self.meeting(square, count) {
                    Meeting::Captured => true,
                    Meeting::Shares => false,
                    Meeting::Repels => chosen.from == YARD,
                };
                if captured {
                    victims[seat] = Victims { square, count: count as u8 };
                }
            }
        }
        victims
    }

    pub(super) fn captured_pieces(&self, position: &Position, chosen: Move) -> PieceSet {
        let victims = self.victims(position, chosen);
        let losers = (0..MAX_PLAYERS).filter(|&seat| victims[seat].count > 0);
        self.opponents_at(position, chosen.to)
            & losers.map(|seat| 0xf << (MAX_PIECES * seat)).sum::<PieceSet>()
    }

    /// How many opposing pieces a legal move sends to their yards.
    #[inline]
    pub fn captures(&self, position: &Position, chosen: Move) -> usize {
        self.victims(position, chosen).iter().map(|victims| usize::from(victims.count)).sum()
    }

    /// Whether `count` pieces on their own track `square` are captured by one that lands there, or `enters` there.
    pub(crate) fn is_exposed(&self, square: Square, count: usize, enters: bool) -> bool {
        match self.meeting(square, count) {
            Meeting::Captured => !enters || self.options.enter_captures,
            Meeting::Repels => enters && self.options.enter_captures,
            Meeting::Shares => false,
        }
    }

    fn meeting(&self, theirs: Square, count: usize) -> Meeting {
        if self.shelter.is_safe(theirs) {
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
                for other in view.opponents() {
                    let Some((theirs, _)) = self.occupants(&view, other, square) else { continue };
                    let is_shelter = options.safe == Safe::Share
                        && (self.shelter.is_safe(square) || self.shelter.is_safe(theirs));
                    if !is_shelter && options.pair != Pair::Share {
                        return Err(PositionError::Shared { seat, square, other, theirs });
                    }
                }
            }
        }
        Ok(())
    }
}
