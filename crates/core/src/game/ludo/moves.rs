//! Which moves a throw allows.

use super::Ludo;
use super::strides::{Stride, counted_out};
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
        self.find(position, die, &mut moves);
        moves
    }

    /// Those that would be legal if capturing were not compulsory.
    pub(super) fn moves_before_compulsory_capture(&self, position: &Position, die: u8) -> LudoMoves {
        let mut moves = Moves::NONE;
        self.list_moves(position, die, &mut moves);
        self.compel_entering(position, &mut moves);
        moves
    }

    #[inline(always)]
    pub(super) fn find<const ROOM: usize>(&self, position: &Position, die: u8, moves: &mut Moves<ROOM>) {
        if !self.is_lost(position, die) {
            self.list_moves(position, die, moves);
            self.compel(position, moves);
        }
    }

    /// Fills an empty list with each piece's move by `value`, before any is made compulsory.
    #[inline(always)]
    pub(super) fn list_moves<const ROOM: usize>(
        &self,
        position: &Position,
        value: u8,
        moves: &mut Moves<ROOM>,
    ) {
        let Some(strides) = self.strides.get(usize::from(value).wrapping_sub(1)) else { return };
        let goes_round = self.ring.goes_round(position, position.owner());
        let strides = &strides[usize::from(goes_round)][usize::from(self.may_enter(position, value))];
        let mine = position.movers_pieces();
        let mut count = 0;
        for piece in 0..MAX_PIECES {
            let from = mine[piece];
            let Stride { to, obstacle } = strides[usize::from(mine[piece] as u8)];
            let has_twin = mine[..piece].iter().fold(false, |found, &other| found | (other == from));
            // There is no branch, since legality is too random to predict.
            moves.list[count % MAX_PIECES] =
                Move::by(value, Leg::new(position.owner(), piece, from, to)).whole();
            count += usize::from(!has_twin & !includes(mine, obstacle));
        }
        moves.len = count;
        if self.has_refinements {
            self.refine(position, moves);
        }
    }

    /// Applies the rules by which other pieces stop or divert a move.
    fn refine<const ROOM: usize>(&self, position: &Position, moves: &mut Moves<ROOM>) {
        let options = &self.options;
        if options.pair == Pair::Block || !options.jump_in_home {
            moves.retain(|candidate| self.is_way_clear(position, candidate));
        }
        for legal in &mut moves.list[..moves.len] {
            let to = self.diverted(position, *legal);
            if to != legal.to {
                *legal =
                    Move::by(legal.value(), Leg::new(position.owner(), legal.piece.into(), legal.from, to));
            }
            if options.capture_finishes && self.captured_pieces(position, *legal) != 0 {
                legal.to = self.board.end;
            }
        }
    }

    /// Where a move lands, after it is shunted or repelled.
    #[inline]
    fn diverted(&self, position: &Position, Move { from, mut to, .. }: Move) -> Square {
        let mine = position.movers_pieces();
        let shunts = self.options.own_square == OwnSquare::Shunt && self.board.on_track(to) && to != from;
        if shunts && includes(mine, to) {
            let is_taken = includes(mine, to + 1) || self.meets_anyone(position, to + 1);
            to = if is_taken { YARD } else { to + 1 };
        }
        if self.options.can_repel() && from != YARD && self.is_repelled(position, to) { YARD } else { to }
    }

    /// Keeps only the moves that `must_enter` and `must_capture` allow.
    #[inline(always)]
    pub(super) fn compel<const ROOM: usize>(&self, position: &Position, moves: &mut Moves<ROOM>) {
        self.compel_entering(position, moves);
        if self.options.must_capture {
            moves.prefer(|candidate| self.captured_pieces(position, candidate) != 0);
        }
    }

    #[inline(always)]
    fn compel_entering<const ROOM: usize>(&self, position: &Position, moves: &mut Moves<ROOM>) {
        if self.options.must_enter && includes(position.movers_pieces(), YARD) {
            let _ = moves.prefer(|candidate| candidate.from == 0)
                || moves.prefer(|candidate| candidate.from == YARD);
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
        is_entering_throw & (options.enter_captures || !self.meets_anyone(position, 0))
    }

    /// Whether no block, and no piece at home that may not be jumped, is on the way that a move counts out.
    #[inline]
    fn is_way_clear(&self, position: &Position, candidate: Move) -> bool {
        let (options, board) = (&self.options, self.board);
        let goes_round = self.ring.goes_round(position, position.owner());
        let steps = if candidate.from == YARD { 1 } else { candidate.value() };
        let way = (1..=steps).map(|steps| counted_out(board, candidate.from, steps, goes_round));
        let mut passed = way.clone().take(usize::from(steps) - 1);
        let own_at = |square| position.count_at(position.owner(), square);
        let is_in_the_way = |square| match board.on_track(square) {
            true => options.block_owner && own_at(square) >= 2,
            false => !options.jump_in_home && square < board.end && own_at(square) > 0,
        };
        let meets_block =
            options.pair == Pair::Block && { way }.any(|square| self.meets_pair(position, square));
        !meets_block && !passed.any(is_in_the_way)
    }
}
