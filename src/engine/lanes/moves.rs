//! Which moves a throw allows; the twin of `game/moves.rs`.

use fearless_simd::Simd;

use super::vector::{Bytes, Mask, per_piece};
use super::view::{NOWHERE, Pieces, View, for_opponents};
use crate::game::{Home, MAX_PIECES, NumberSet, Overshoot, OwnSquare, Pair, YARD};

/// A truth value for each of the mover's pieces.
pub type PerPiece<S> = [Mask<S>; MAX_PIECES];

#[inline(always)]
pub fn any<S: Simd>(masks: &PerPiece<S>) -> Mask<S> {
    masks[0] | masks[1] | masks[2] | masks[3]
}

/// For each piece, whether it may move and where it would arrive, before being repelled.
pub struct Moves<S: Simd> {
    pub legal: PerPiece<S>,
    pub to: Pieces<S>,
}

impl<S: Simd> Moves<S> {
    /// Keeps only the `wanted` moves, in the lanes where one of them is legal.
    #[inline(always)]
    fn prefer(&mut self, wanted: PerPiece<S>) {
        let has_none = !any(&per_piece!(piece => self.legal[piece] & wanted[piece]));
        self.legal = per_piece!(piece => self.legal[piece] & (wanted[piece] | has_none));
    }
}

impl<S: Simd> View<'_, S> {
    /// The legal moves for `die` in the `live` lanes; elsewhere there are none.
    #[inline(always)]
    pub fn legal_moves(&self, live: Mask<S>, die: Bytes<S>) -> Moves<S> {
        let (options, mine) = (self.options, self.mine);
        let in_yard = per_piece!(piece => mine[piece].eq(YARD));
        let reach = per_piece!(piece => in_yard[piece].select(0, mine[piece] + die));
        let mut moves = Moves { legal: [live; MAX_PIECES], to: reach };

        // Only the first piece in the yard makes the move that enters.
        let mut may_enter = self.may_enter(die);
        for (legal, in_yard) in moves.legal.iter_mut().zip(in_yard) {
            *legal &= may_enter | !in_yard;
            may_enter &= !in_yard;
        }
        self.apply_overshoot(&mut moves);
        if !options.stars.is_empty() {
            self.jump_stars(&mut moves, &reach);
        }
        match options.own_square {
            OwnSquare::Forbid => self.forbid_clashes(&mut moves),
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
            let has_reserve = any(&in_yard);
            moves.prefer(per_piece!(piece => has_reserve & mine[piece].eq(0)));
            moves.prefer(in_yard);
        }
        if options.must_capture {
            let mut captures = moves.legal;
            for (captures, &to) in captures.iter_mut().zip(&moves.to) {
                *captures = self.captures(&self.strike(to)).gt(0);
            }
            moves.prefer(captures);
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
                moves.legal = per_piece!(piece => moves.legal[piece] & moves.to[piece].lt(end + 1))
            }
            Overshoot::Bounce => {
                let mirror = self.all(end.wrapping_mul(2));
                moves.legal = per_piece!(piece => moves.legal[piece] & self.mine[piece].lt(end));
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

    #[inline(always)]
    fn centre(&self) -> i8 {
        if self.options.home == Home::Centre { self.board.end } else { NOWHERE }
    }

    /// Whether another of the mover's pieces is at `to`, the centre aside.
    #[inline(always)]
    fn clashes(&self, piece: usize, to: Bytes<S>) -> Mask<S> {
        let others = per_piece!(ahead => self.mine[(piece + ahead) % MAX_PIECES]);
        (to.eq(others[1]) | to.eq(others[2]) | to.eq(others[3])) & to.ne(self.centre())
    }

    #[inline(always)]
    fn forbid_clashes(&self, moves: &mut Moves<S>) {
        let obstacles =
            per_piece!(piece => self.mine[piece].eq(self.centre()).select(NOWHERE, self.mine[piece]));
        moves.legal = per_piece!(piece => {
            let (to, others) = (moves.to[piece], per_piece!(ahead => obstacles[(piece + ahead) % MAX_PIECES]));
            moves.legal[piece] & to.ne(others[1]) & to.ne(others[2]) & to.ne(others[3])
        });
    }

    #[inline(always)]
    fn stack(&self, moves: &mut Moves<S>) {
        let [first, second, third, fourth] = *self.mine;
        moves.legal[1] &= !second.eq(first);
        moves.legal[2] &= !(third.eq(first) | third.eq(second));
        moves.legal[3] &= !(fourth.eq(first) | fourth.eq(second) | fourth.eq(third));
        if self.options.home == Home::Slots {
            moves.legal = per_piece!(piece => {
                let to = moves.to[piece];
                moves.legal[piece] & !(self.clashes(piece, to) & to.gt(self.board.last_track))
            });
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
        moves.to = per_piece!(piece => {
            let to = moves.to[piece];
            let clashes = self.clashes(piece, to);
            moves.legal[piece] &= !clashes | (to.gt(0) & self.on_track(to));
            clashes.select(is_taken[piece].select(YARD, next[piece]), to)
        });
    }

    #[inline(always)]
    fn stop_at_blocks(&self, moves: &mut Moves<S>, reach: &Pieces<S>) {
        for nth in 0..self.shape.players - 1 {
            let [first, second, third, fourth] = self.on_my_course(nth);
            // Four pieces make at most two blocks, and one of them includes the first piece.
            let with_first = first.eq(second) | first.eq(third) | first.eq(fourth);
            let other = third.eq(fourth).select(third, NOWHERE);
            let other = (second.eq(third) | second.eq(fourth)).select(second, other);
            for block in [with_first.select(first, NOWHERE), other] {
                moves.legal = per_piece!(piece => {
                    moves.legal[piece] & !(block.gt(self.mine[piece]) & !block.gt(reach[piece]))
                });
            }
        }
    }

    #[inline(always)]
    fn stop_at_own_pieces(&self, moves: &mut Moves<S>, reach: &Pieces<S>) {
        for &other in self.mine {
            let is_private = other.gt(self.board.last_track) & other.lt(self.board.end);
            moves.legal = per_piece!(piece => {
                moves.legal[piece] & !(is_private & other.gt(self.mine[piece]) & other.lt(reach[piece]))
            });
        }
    }
}
