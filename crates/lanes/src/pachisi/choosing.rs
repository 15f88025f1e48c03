//! Choosing among up to four moves and a pass.

use fearless_simd::prelude::*;
use ludolab_core::choice::Feature;
use ludolab_core::game::MAX_PIECES;

use crate::features::Columns;
use crate::machine::{Slots, preferred};
use crate::moves::PerPiece;
use crate::score::keep_best;
use crate::scoring::{Column, Scoring};
use crate::vector::{Bytes as LaneBytes, Mask, out_of_line, per_piece};
use crate::view::Pieces;

/// 1 for each choice that is still in the running, and otherwise 0.
#[derive(Clone, Copy)]
pub struct Tied<S: Simd> {
    pub moves: Pieces<S>,
    pub pass: LaneBytes<S>,
}

impl<S: Simd> Tied<S> {
    /// In the `lanes` that throw, the one numbered `tie_break % count`. No piece is chosen for a pass.
    #[inline(always)]
    pub fn break_tie(&self, tie_break: LaneBytes<S>, lanes: Mask<S>) -> PerPiece<S> {
        let [a, b, c, d] = self.moves;
        let count = a + b + (c + d) + self.pass;
        let of_twelve = tie_break.wrap(48).wrap(24).wrap(12);
        let of_three = of_twelve.wrap(6).wrap(3);
        let of_five = tie_break.wrap(40).wrap(20).wrap(10).wrap(5);
        // A count of 1, 2 or 4 needs only a mask.
        let number = count.eq(5).select(of_five, count.eq(3).select(of_three, of_twelve.bit_and(count - 1)));
        let through = [a, a + b, a + b + c, a + b + (c + d)];
        per_piece!(piece => lanes & self.moves[piece].gt(0) & through[piece].eq(number + 1))
    }
}

/// Room for scoring.
pub struct Chooser<S: Simd> {
    pub columns: Columns<S>,
    /// The best move in the place of the first piece, and the pass in that of the second.
    finalists: Columns<S>,
    slots: Slots<S>,
}

impl<S: Simd> Chooser<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let columns = [[LaneBytes::splat(simd, 0); MAX_PIECES]; Column::COUNT];
        Self { columns, finalists: columns, slots: [[S::u8s::splat(simd, 0); MAX_PIECES]; _] }
    }

    /// The scoring compares four at a time, so the best move meets the pass in a second round.
    #[inline(always)]
    pub fn keep_best(&mut self, scoring: &Scoring, tied: Tied<S>, may_pass: bool) -> Tied<S> {
        let moves = best_of_four(scoring, &self.columns, &mut self.slots, tied.moves);
        if !may_pass {
            return Tied { moves, ..tied };
        }
        let zero = LaneBytes::splat(tied.pass.simd(), 0);
        for column in scoring.columns() {
            let values = &self.columns[column.0];
            let mut best = values[0];
            for (is_best, &value) in moves.iter().zip(values).skip(1) {
                best = is_best.gt(0).select(value, best);
            }
            let of_pass = match column {
                _ if column == Column::of(Feature::Waits) => zero + 1,
                _ if column.is_of_position() => values[0],
                _ => zero,
            };
            self.finalists[column.0] = [best, of_pass, zero, zero];
        }
        let can_move = moves[0].bit_or(moves[1]).bit_or(moves[2]).bit_or(moves[3]);
        let [moving, pass, ..] =
            best_of_four(scoring, &self.finalists, &mut self.slots, [can_move, tied.pass, zero, zero]);
        Tied { moves: per_piece!(piece => moves[piece].bit_and(moving)), pass }
    }
}

/// Not inlined, so that both rounds share one copy.
fn best_of_four<S: Simd>(
    scoring: &Scoring,
    columns: &Columns<S>,
    slots: &mut Slots<S>,
    mut legal: Pieces<S>,
) -> Pieces<S> {
    let simd = legal[0].simd();
    out_of_line!(simd => match scoring.routine.is_empty() {
        true => keep_best(simd, scoring, columns, &mut legal),
        false => legal = preferred(scoring, columns, slots, &legal),
    });
    legal
}
