//! Which moves a throw allows; the twin of `game/moves.rs`.

use fearless_simd::Simd;
use ludolab_core::game::{Home, MAX_PIECES, NumberSet, Overshoot, OwnSquare, Pair, YARD};

use crate::vector::{Bytes, Mask, per_piece};
use crate::view::{NOWHERE, Pieces, View, for_opponents};

/// A truth value for each of the mover's pieces.
pub type PerPiece<S> = [Mask<S>; MAX_PIECES];

#[inline(always)]
pub fn any<S: Simd>(masks: &PerPiece<S>) -> Mask<S> {
    masks[0] | masks[1] | masks[2] | masks[3]
}

/// Where two or more of a seat's pieces stand together. Four make at most two blocks, and one includes the first piece.
#[inline(always)]
fn blocks<S: Simd>([first, second, third, fourth]: Pieces<S>) -> [Bytes<S>; 2] {
    let with_first = first.eq(second) | first.eq(third) | first.eq(fourth);
    let other = third.eq(fourth).select(third, NOWHERE);
    [with_first.select(first, NOWHERE), (second.eq(third) | second.eq(fourth)).select(second, other)]
}

/// For each piece, whether it may move and where it would arrive, before being repelled.
pub struct Moves<S: Simd> {
    /// 1 or 0. The commonest rules are applied by arithmetic, in which a condition holds where a
    /// byte is not 0 and the minimum is "and": a comparison takes five times as long with AVX-512.
    pub legal: Pieces<S>,
    pub to: Pieces<S>,
}

impl<S: Simd> Moves<S> {
    /// Keeps the moves whose byte is not 0.
    #[inline(always)]
    fn require(&mut self, conditions: Pieces<S>) {
        self.legal = per_piece!(piece => self.legal[piece].min_unsigned(conditions[piece]));
    }

    #[inline(always)]
    fn forbid(&mut self, moves: PerPiece<S>) {
        self.legal = per_piece!(piece => moves[piece].select(0, self.legal[piece]));
    }

    /// Keeps only the `wanted` moves, in the lanes where one of them is legal.
    #[inline(always)]
    fn prefer(&mut self, wanted: PerPiece<S>) {
        let kept = per_piece!(piece => wanted[piece].select(self.legal[piece], 0));
        let has_none = kept[0].bit_or(kept[1]).bit_or(kept[2].bit_or(kept[3])).eq(0);
        self.legal = per_piece!(piece => has_none.select(self.legal[piece], kept[piece]));
    }
}

impl<S: Simd> View<'_, S> {
    /// The legal moves for `die`, whether or not it is the mover's turn.
    #[inline(always)]
    pub fn legal_moves(&self, die: Bytes<S>) -> Moves<S> {
        let mut moves = self.moves_before_compulsory_capture(die);
        if self.options.must_capture {
            let mut captures = [self.none(); MAX_PIECES];
            for (captures, &to) in captures.iter_mut().zip(&moves.to) {
                *captures = self.captures(&self.strike(to)).gt(0);
            }
            moves.prefer(captures);
        }
        moves
    }

    #[inline(always)]
    pub fn moves_before_compulsory_capture(&self, die: Bytes<S>) -> Moves<S> {
        let options = self.options;
        let mine = self.mine;
        // 0 in the yard, and elsewhere more than any square.
        let is_out = per_piece!(piece => mine[piece].unlike(YARD));
        let reach = per_piece!(piece => (mine[piece] + die).min_unsigned(is_out[piece]));
        let mut moves = Moves { legal: [self.zero + 1; MAX_PIECES], to: reach };

        // Only the first piece in the yard makes the move that enters.
        let mut may_enter = self.may_enter(die).select(self.zero + 1, 0);
        for (legal, is_out) in moves.legal.iter_mut().zip(is_out) {
            *legal = legal.min_unsigned(may_enter.bit_or(is_out));
            may_enter = may_enter.min_unsigned(is_out);
        }
        self.apply_overshoot(&mut moves);
        if !options.stars.is_empty() {
            self.jump_stars(&mut moves, &reach);
        }
        match options.own_square {
            OwnSquare::Forbid => moves.require(per_piece!(piece => self.is_free(piece, moves.to[piece]))),
            OwnSquare::Stack => self.stack(&mut moves),
            OwnSquare::Shunt => self.shunt(&mut moves),
        }
        if options.pair == Pair::Block {
            self.stop_at_blocks(&mut moves, &reach);
        }
        if !options.jump_in_home {
            self.stop_at_own_pieces(&mut moves, &reach);
        }
        if options.must_enter {
            let in_yard = per_piece!(piece => mine[piece].eq(YARD));
            let has_reserve = any(&in_yard);
            moves.prefer(per_piece!(piece => has_reserve & mine[piece].eq(0)));
            moves.prefer(in_yard);
        }
        moves
    }

    /// The position of the mover's last piece outside the yard; negative if there is none.
    #[inline(always)]
    pub fn rearmost(&self) -> Bytes<S> {
        self.mine[0].min_unsigned(self.mine[1]).min_unsigned(self.mine[2].min_unsigned(self.mine[3]))
    }

    #[inline(always)]
    fn may_enter(&self, die: Bytes<S>) -> Mask<S> {
        let mut may_enter = match self.options.enter_on == const { NumberSet::of(&[6]) } {
            true => die.eq(6),
            false => self.is_in(self.options.enter_on, die),
        };
        if self.options.enter_on_one {
            may_enter |= die.eq(1) & !self.rearmost().le_unsigned(self.board.first_finished - 1);
        }
        if !self.options.enter_captures {
            for_opponents!(nth in self.shape => {
                may_enter &= !self.seen_by(nth, self.all(0)).is_among(self.theirs(nth));
            });
        }
        may_enter
    }

    #[inline(always)]
    fn apply_overshoot(&self, moves: &mut Moves<S>) {
        let end = self.board.end;
        match self.options.overshoot {
            Overshoot::Forbid => {
                moves.require(per_piece!(piece => self.all(end + 1).excess_over(moves.to[piece])))
            }
            Overshoot::Bounce => {
                let mirror = self.all(end.wrapping_mul(2));
                moves.forbid(per_piece!(piece => self.mine[piece].gt(end - 1)));
                moves.to = per_piece!(piece => moves.to[piece].min_unsigned(mirror - moves.to[piece]));
            }
        }
    }

    #[inline(always)]
    fn jump_stars(&self, moves: &mut Moves<S>, reach: &Pieces<S>) {
        let offsets =
            per_piece!(piece => self.on_track(reach[piece]).select(self.offset(reach[piece]), NOWHERE));
        for star in self.options.stars.iter() {
            let jump = self.options.star_jump(star);
            moves.to = per_piece!(piece => {
                let next = reach[piece] + jump;
                let next = next.gt(self.board.last_track).select(self.board.end, next);
                offsets[piece].eq(star as i8).select(next, moves.to[piece])
            });
        }
    }

    /// Not 0 if no other piece of the mover's is at `to`, or that is the centre.
    #[inline(always)]
    fn is_free(&self, piece: usize, to: Bytes<S>) -> Bytes<S> {
        let apart = per_piece!(ahead => to.unlike(self.mine[(piece + ahead) % MAX_PIECES]));
        let is_free = apart[1].min_unsigned(apart[2]).min_unsigned(apart[3]);
        if self.options.home == Home::Centre {
            is_free.bit_or(to.excess_over(self.board.end - 1))
        } else {
            is_free
        }
    }

    #[inline(always)]
    fn stack(&self, moves: &mut Moves<S>) {
        let [first, second, third, fourth] = *self.mine;
        moves.require([
            self.all(1),
            second.unlike(first),
            third.unlike(first).min_unsigned(third.unlike(second)),
            fourth.unlike(first).min_unsigned(fourth.unlike(second)).min_unsigned(fourth.unlike(third)),
        ]);
        if self.options.home == Home::Slots {
            let first_slot = self.all(self.board.first_finished);
            moves.require(per_piece!(piece => self.is_free(piece, moves.to[piece]).bit_or(first_slot.excess_over(moves.to[piece]))));
        }
    }

    #[inline(always)]
    fn shunt(&self, moves: &mut Moves<S>) {
        let next = per_piece!(piece => moves.to[piece] + 1);
        let mut is_taken = per_piece!(piece => next[piece].is_among(self.mine));
        for_opponents!(nth in self.shape => {
            let theirs = self.on_my_course(nth);
            is_taken = per_piece!(piece => is_taken[piece] | next[piece].is_among(&theirs));
        });
        let to = moves.to;
        let clashes = per_piece!(piece => self.is_free(piece, moves.to[piece]).eq(0));
        moves.forbid(per_piece!(piece => clashes[piece] & !(to[piece].gt(0) & self.on_track(to[piece]))));
        moves.to =
            per_piece!(piece => clashes[piece].select(is_taken[piece].select(YARD, next[piece]), to[piece]));
    }

    #[inline(always)]
    fn stop_at_blocks(&self, moves: &mut Moves<S>, reach: &Pieces<S>) {
        for nth in 0..self.shape.players - 1 {
            if self.shape.is_partner(nth) {
                continue;
            }
            for block in blocks(self.on_my_course(nth)) {
                moves.forbid(per_piece!(piece => block.gt(self.mine[piece]) & !block.gt(reach[piece])));
            }
        }
        if self.options.block_owner {
            for block in
                blocks(per_piece!(piece => self.on_track(self.mine[piece]).select(self.mine[piece], NOWHERE)))
            {
                moves.forbid(per_piece!(piece => block.gt(self.mine[piece]) & block.lt(reach[piece])));
            }
        }
    }

    #[inline(always)]
    fn stop_at_own_pieces(&self, moves: &mut Moves<S>, reach: &Pieces<S>) {
        for &other in self.mine {
            let is_private = other.gt(self.board.last_track) & other.lt(self.board.end);
            moves.forbid(
                per_piece!(piece => is_private & other.gt(self.mine[piece]) & other.lt(reach[piece])),
            );
        }
    }
}
