//! Which moves a throw allows.

use super::Ludo;
use super::strides::Stride;
use crate::game::{Leg, MAX_PIECES, Move, Moves, OwnSquare, Pair, Position, Square, YARD};

/// No throw of Ludo has more moves than pieces, and a short list is quicker to copy.
pub type LudoMoves = Moves<MAX_PIECES>;

/// Whether any of the four pieces is at `square`, by the test for a zero byte in a word.
#[inline(always)]
fn includes(pieces: [Square; MAX_PIECES], square: Square) -> bool {
    const ONES: u32 = 0x0101_0101;
    let differences = bytemuck::cast::<_, u32>(pieces) ^ (ONES * u32::from(square as u8));
    differences.wrapping_sub(ONES) & !differences & ONES << 7 != 0
}

impl Ludo {
    /// The mover's legal moves for a throw of `die`, 1 to 6. A lost six has none.
    #[inline(always)]
    pub fn legal_moves(&self, position: &Position, die: u8) -> LudoMoves {
        let mut moves = Moves::NONE;
        self.find::<true, _>(position, die, &mut moves);
        moves
    }

    /// Those that would be legal if capturing were not compulsory.
    pub(super) fn moves_before_compulsory_capture(&self, position: &Position, die: u8) -> LudoMoves {
        let mut moves = Moves::NONE;
        self.find::<false, _>(position, die, &mut moves);
        moves
    }

    #[inline(always)]
    pub(super) fn find<const COMPELS_CAPTURE: bool, const ROOM: usize>(
        &self,
        position: &Position,
        die: u8,
        moves: &mut Moves<ROOM>,
    ) {
        moves.len = 0;
        let Some(strides) = self.strides.get(usize::from(die).wrapping_sub(1)) else { return };
        if self.is_lost(position, die) {
            return;
        }
        let strides = &strides[usize::from(self.may_enter(position, die))];
        let mine = position.movers_pieces();
        let mut count = 0;
        for piece in 0..MAX_PIECES {
            let from = mine[piece];
            let Stride { to, obstacle } = strides[usize::from(mine[piece] as u8)];
            let has_twin = mine[..piece].iter().fold(false, |found, &other| found | (other == from));
            // There is no branch, since legality is too random to predict.
            moves.list[count % MAX_PIECES] = Move::of(Leg::new(position.owner(), piece, from, to)).whole();
            count += usize::from(!has_twin & !includes(mine, obstacle));
        }
        moves.len = count;
        if self.has_refinements {
            self.refine::<COMPELS_CAPTURE, _>(position, die, moves);
        }
    }

    /// Applies the rules by which other pieces stop, divert or compel a move.
    fn refine<const COMPELS_CAPTURE: bool, const ROOM: usize>(
        &self,
        position: &Position,
        die: u8,
        moves: &mut Moves<ROOM>,
    ) {
        let mine = position.movers_pieces();
        if self.options.pair == Pair::Block || !self.options.jump_in_home {
            moves.retain(|Move { from, .. }| {
                self.is_way_clear(position, from, if from == YARD { 0 } else { from + die as Square })
            });
        }
        if self.options.own_square == OwnSquare::Shunt || self.options.can_repel() {
            for legal in &mut moves.list[..moves.len] {
                let Move { piece, from, mut to, .. } = *legal;
                if self.options.own_square == OwnSquare::Shunt
                    && self.board.on_track(to)
                    && includes(mine, to)
                    && to != from
                {
                    let is_taken = includes(mine, to + 1) || self.is_held(position, to + 1, 1);
                    to = if is_taken { YARD } else { to + 1 };
                }
                if self.options.can_repel() && from != YARD && self.is_repelled(position, to) {
                    to = YARD;
                }
                if to != legal.to {
                    *legal = Move::of(Leg::new(position.owner(), piece.into(), from, to));
                }
            }
        }
        if self.options.must_enter && includes(mine, YARD) {
            let _ = moves.prefer(|candidate| candidate.from == 0)
                || moves.prefer(|candidate| candidate.from == YARD);
        }
        if COMPELS_CAPTURE && self.options.must_capture {
            moves.prefer(|candidate| self.captures(position, candidate) > 0);
        }
    }

    /// Whether `die` is a third six in a row that the rules take away.
    #[inline]
    pub fn is_lost(&self, position: &Position, die: u8) -> bool {
        (die == 6) & (position.sixes == 2)
    }

    #[inline(always)]
    fn may_enter(&self, position: &Position, die: u8) -> bool {
        let options = &self.options;
        let enters_on_one = || {
            die == 1
                && position
                    .movers_pieces()
                    .iter()
                    .all(|&piece| piece == YARD || piece >= self.board.first_finished)
        };
        let is_entering_throw = options.enter_on.contains(die) | (options.enter_on_one && enters_on_one());
        is_entering_throw & (options.enter_captures || !self.is_held(position, 0, 1))
    }

    /// Whether no block, and no piece at home that may not be jumped, is on the way up to `reach`.
    #[inline]
    fn is_way_clear(&self, position: &Position, from: Square, reach: Square) -> bool {
        let is_own_block =
            |square| self.board.on_track(square) && position.count_at(position.owner(), square) >= 2;
        let meets_block = || {
            (from + 1..=reach).any(|square| self.is_held(position, square, 2))
                || self.options.block_owner && (from + 1..reach).any(is_own_block)
        };
        let jumps_own = || {
            let passed = from.max(self.board.last_track) + 1..reach.min(self.board.end);
            position.movers_pieces().iter().any(|piece| passed.contains(piece))
        };
        !(self.options.pair == Pair::Block && meets_block()) && (self.options.jump_in_home || !jumps_own())
    }
}
