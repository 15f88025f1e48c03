//! Which moves a throw allows; the twin of `game/ludo/moves.rs`.

use fearless_simd::Simd;
use ludolab_core::game::{Home, MAX_PIECES, NumberSet, Overshoot, OwnSquare, Pair, YARD};

use crate::shape::{WIDE, for_opponents};
use crate::vector::{Bytes, Mask, out_of_line, per_piece};
use crate::view::{NOWHERE, Pieces, View};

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
    pub forbidden: PerPiece<S>,
    pub to: Pieces<S>,
}

impl<S: Simd> Moves<S> {
    /// A bit for each piece that may move.
    #[inline(always)]
    pub fn legal(&self) -> Bytes<S> {
        let [a, b, c, d] = per_piece!(piece => self.forbidden[piece].select(0, 1 << piece));
        a.bit_or(b).bit_or(c.bit_or(d))
    }

    #[inline(always)]
    fn forbid(&mut self, moves: PerPiece<S>) {
        self.forbidden = per_piece!(piece => self.forbidden[piece] | moves[piece]);
    }

    /// Keeps only the `wanted` moves, in the lanes where one of them is legal.
    #[inline(always)]
    fn prefer(&mut self, wanted: PerPiece<S>) {
        let has_one = any(&per_piece!(piece => wanted[piece] & !self.forbidden[piece]));
        self.forbid(per_piece!(piece => has_one & !wanted[piece]));
    }
}

impl<S: Simd, const ROOM: usize> View<'_, S, ROOM> {
    /// The legal moves for `die`, whether or not it is the mover's turn.
    #[inline(always)]
    pub fn legal_moves(&self, die: Bytes<S>) -> Moves<S> {
        let mut moves = self.moves_before_compulsory_capture(die);
        if self.options.must_capture {
            let mut captures = [self.none(); MAX_PIECES];
            for (piece, captures) in captures.iter_mut().enumerate() {
                *captures = self.captures(&self.strike(self.mine[piece], moves.to[piece])).gt(0);
            }
            moves.prefer(captures);
        }
        moves
    }

    #[inline(always)]
    pub fn moves_before_compulsory_capture(&self, die: Bytes<S>) -> Moves<S> {
        let options = self.options;
        let mine = self.mine;
        let in_yard = per_piece!(piece => mine[piece].eq(YARD));
        let mut reach = per_piece!(piece => in_yard[piece].select(0, mine[piece] + die));
        if ROOM == WIDE && self.board.has_laps {
            reach = per_piece!(piece => self.counted_round(mine[piece], die, reach[piece]));
        }
        let mut moves = Moves { forbidden: in_yard, to: reach };

        // Only the first piece in the yard makes the move that enters.
        let mut may_enter = self.may_enter(die);
        for (forbidden, in_yard) in moves.forbidden.iter_mut().zip(in_yard) {
            *forbidden &= !may_enter;
            may_enter &= !in_yard;
        }
        self.apply_overshoot(&mut moves);
        if !options.stars.is_empty() {
            self.jump_stars(&mut moves, &reach);
        }
        if ROOM == WIDE && self.shape.jumps.is_some() {
            let jumps = self.jumps(&reach);
            moves.to = per_piece!(piece => moves.to[piece] + jumps[piece]);
        }
        match options.own_square {
            OwnSquare::Forbid => moves.forbid(per_piece!(piece => self.clashes(piece, moves.to[piece]))),
            OwnSquare::Stack => self.stack(&mut moves),
            OwnSquare::Shunt => self.shunt(&mut moves),
        }
        if options.pair == Pair::Block {
            match ROOM == WIDE && self.board.has_laps {
                true => self.stop_at_blocks_on_laps(&mut moves, die),
                false => self.stop_at_blocks(&mut moves, &reach),
            }
        }
        if !options.jump_in_home {
            self.stop_at_own_pieces(&mut moves, &reach);
        }
        if options.must_enter {
            let has_reserve = any(&in_yard);
            moves.prefer(per_piece!(piece => has_reserve & mine[piece].eq(0)));
            moves.prefer(in_yard);
        }
        moves
    }

    /// How far along the mover's last piece outside the yard is; negative if there is none.
    #[inline(always)]
    pub fn rearmost(&self) -> Bytes<S> {
        let [a, b, c, d] = per_piece!(piece => self.along(self.mine[piece]));
        a.min_unsigned(b).min_unsigned(c.min_unsigned(d))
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
            Overshoot::Forbid => moves.forbid(per_piece!(piece => moves.to[piece].gt(end))),
            Overshoot::Bounce => {
                let mirror = self.all(end.wrapping_mul(2));
                moves.forbid(per_piece!(piece => self.mine[piece].gt(end - 1)));
                let to = moves.to;
                moves.to = match ROOM {
                    // The square behind the start is negative.
                    WIDE => per_piece!(piece => to[piece].gt(end).select(mirror - to[piece], to[piece])),
                    _ => per_piece!(piece => to[piece].min_unsigned(mirror - to[piece])),
                };
            }
        }
    }

    #[inline(always)]
    fn jump_stars(&self, moves: &mut Moves<S>, reach: &Pieces<S>) {
        moves.to = per_piece!(piece => {
            let jump = self.star_jump(reach[piece]);
            let next = reach[piece] + jump;
            jump.gt(0).select(next.gt(self.board.last_track).select(self.board.end, next), moves.to[piece])
        });
    }

    /// How far a piece jumps on from `square`; 0 if that is no star.
    #[inline(always)]
    pub fn star_jump(&self, square: Bytes<S>) -> Bytes<S> {
        self.on_track(square).select(self.by_offset(&self.shape.star_jumps, square), 0)
    }

    /// How far a ladder or a snake takes a piece on from each of the `squares`; 0 where there is none.
    #[inline(always)]
    pub fn jumps(&self, squares: &Pieces<S>) -> Pieces<S> {
        let mut jumps = [self.zero; MAX_PIECES];
        let Some(tables) = &self.shape.jumps else { return jumps };
        for (first, &table) in (0..self.board.track).step_by(16).zip(tables) {
            jumps = per_piece!(piece => {
                let square = squares[piece];
                square.bit_and(!15).eq(first).select(square.bit_and(15).look_up(table), jumps[piece])
            });
        }
        jumps
    }

    /// Whether another piece of the mover's is at `to`, and that is not the centre.
    #[inline(always)]
    fn clashes(&self, piece: usize, to: Bytes<S>) -> Mask<S> {
        let meets = per_piece!(ahead => to.eq(self.mine[(piece + ahead) % MAX_PIECES]));
        let meets_another = meets[1] | meets[2] | meets[3];
        match self.options.home {
            Home::Centre => meets_another & !to.eq(self.board.end),
            Home::Slots => meets_another,
        }
    }

    #[inline(always)]
    fn stack(&self, moves: &mut Moves<S>) {
        // Of several pieces on one square, the first makes the move.
        let [a, b, c, d] = *self.mine;
        moves.forbid([self.none(), b.eq(a), c.eq(a) | c.eq(b), d.eq(a) | d.eq(b) | d.eq(c)]);
        if self.options.home == Home::Slots {
            let to = moves.to;
            moves.forbid(
                per_piece!(piece => self.clashes(piece, to[piece]) & to[piece].gt(self.board.last_track)),
            );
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
        let clashes = per_piece!(piece => self.clashes(piece, to[piece]));
        let is_shunted =
            per_piece!(piece => self.on_track(to[piece]) & !self.enters(self.mine[piece], to[piece]));
        moves.forbid(per_piece!(piece => clashes[piece] & !is_shunted[piece]));
        moves.to =
            per_piece!(piece => clashes[piece].select(is_taken[piece].select(YARD, next[piece]), to[piece]));
    }

    #[inline(always)]
    fn stop_at_blocks(&self, moves: &mut Moves<S>, reach: &Pieces<S>) {
        for nth in 0..self.shape.seats() - 1 {
            if self.shape.is_partner(nth) {
                continue;
            }
            for block in blocks(self.on_my_course(nth)) {
                moves.forbid(per_piece!(piece => block.gt(self.mine[piece]) & !block.gt(reach[piece])));
            }
        }
        if self.options.block_owner {
            for block in self.own_blocks() {
                moves.forbid(per_piece!(piece => block.gt(self.mine[piece]) & block.lt(reach[piece])));
            }
        }
    }

    #[inline(always)]
    fn own_blocks(&self) -> [Bytes<S>; 2] {
        blocks(per_piece!(piece => self.on_track(self.mine[piece]).select(self.mine[piece], NOWHERE)))
    }

    #[inline(always)]
    fn stop_at_blocks_on_laps(&self, moves: &mut Moves<S>, die: Bytes<S>) {
        let stops = self.blocked_on_laps(die);
        moves.forbid(per_piece!(piece => stops[piece].gt(0)));
    }

    /// Above 0 for each piece that has a block in its way.
    #[inline(never)]
    fn blocked_on_laps(self, die: Bytes<S>) -> Pieces<S> {
        out_of_line!(self.simd => {
            let mut theirs = [[self.all(NOWHERE); MAX_PIECES]; ROOM];
            let mut is_start_blocked = self.none();
            for (nth, theirs) in theirs.iter_mut().enumerate().take(self.shape.seats() - 1) {
                if !self.shape.is_partner(nth) {
                    theirs[..2].copy_from_slice(&blocks(self.on_my_course(nth)));
                    is_start_blocked |= self.all(0).is_among(theirs);
                }
            }
            let mut stops = self.count_ahead(&theirs[..self.shape.seats() - 1], *self.mine, [die; _]);
            if self.options.block_owner {
                let [first, second] = self.own_blocks();
                let passed = self.count_ahead(&[[first, second, first, second]], *self.mine, [die - 1; _]);
                stops = per_piece!(piece => stops[piece] + passed[piece]);
            }
            per_piece!(piece => stops[piece].count(self.mine[piece].eq(YARD) & is_start_blocked))
        })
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
