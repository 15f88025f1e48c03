//! Who has won: by finishing pieces, or on points; the twin of `game/goal.rs`.

use fearless_simd::prelude::*;
use ludolab_core::game::{MAX_PIECES, USUAL_ARMS as MAX_PLAYERS};

use crate::score::widened;
use crate::standing::{Totals, narrowed};
use crate::vector::Mask;
use crate::view::{Pieces, View};

impl<S: Simd> View<'_, S> {
    /// Whether every one of a seat's own pieces is finished.
    #[inline(always)]
    pub fn is_all_home(&self, pieces: &Pieces<S>) -> Mask<S> {
        pieces[0].min(pieces[1]).min(pieces[2].min(pieces[3])).gt(self.board.first_finished - 1)
    }

    /// Whether the mover, whose pieces are now `mine`, has with any partner finished enough of them.
    #[inline(always)]
    pub fn has_finished(&self, mine: &Pieces<S>) -> Mask<S> {
        let options = self.options;
        if !options.teams && options.win_with == 0 {
            return self.is_all_home(mine);
        }
        let mut finished = self.zero;
        for pieces in [mine, self.theirs(1)].into_iter().take(options.side_size().into()) {
            for piece in pieces {
                finished = finished.count(piece.gt(self.board.first_finished - 1));
            }
        }
        let absent = (MAX_PIECES as u8 - options.pieces) * options.side_size();
        finished.gt((options.pieces_to_win() + absent) as i8 - 1)
    }

    /// For each side, from the mover's on, whether it has more points than any other.
    #[inline(always)]
    pub fn leaders(&self) -> [Mask<S>; MAX_PLAYERS] {
        let zero = S::i16s::splat(self.simd, 0);
        let mut points: Totals<S> = [[zero - 1; 2]; MAX_PLAYERS];
        for (points, pieces) in points.iter_mut().zip(self.table()).take(self.shape.players) {
            *points = [zero; 2];
            for (part, points) in points.iter_mut().enumerate() {
                for piece in &pieces[..self.options.pieces.into()] {
                    let square = widened::<S, S::i16s>(piece.0, part as u32).max(zero);
                    let is_finished = square.simd_gt(zero + i16::from(self.board.first_finished - 1));
                    *points += is_finished.select(square + self.options.finish_bonus as i16, square);
                }
            }
        }
        self.join_partners(&mut points);
        let mut leaders = [self.none(); MAX_PLAYERS];
        for (leader, own) in leaders.iter_mut().zip(&points) {
            let mut beaten = [zero; 2];
            for other in &points {
                for (part, beaten) in beaten.iter_mut().enumerate() {
                    *beaten = own[part].simd_gt(other[part]).select(*beaten + 1, *beaten);
                }
            }
            *leader = narrowed::<S>(beaten[0], beaten[1]).eq(MAX_PLAYERS as i8 - 1);
        }
        leaders
    }
}
