//! Which moves a throw allows.

use super::{Home, MAX_PIECES, OwnSquare, Pair, Position, Rules, Square, YARD};

/// One legal move. Only [`Rules::legal_moves`] makes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The index of the piece; of several on one square, the lowest.
    pub piece: u8,
    /// Where the piece is now, which is also the move's name.
    pub from: Square,
    /// Where it ends, after any star, bounce or shunt; the yard if it is sent back.
    pub to: Square,
}

/// The legal moves of one throw, in the order of their pieces. It dereferences to a slice.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    moves: [Move; MAX_PIECES],
    len: u8,
}

impl Moves {
    /// No moves.
    pub const NONE: Self = Self { moves: [Move { piece: 0, from: YARD, to: YARD }; MAX_PIECES], len: 0 };

    /// The move of the piece at `from`, if it is legal.
    pub fn named(&self, from: Square) -> Option<Move> {
        self.iter().copied().find(|candidate| candidate.from == from)
    }

    /// Adds a move if `wanted`, without a branch: legality is too random to predict.
    #[inline]
    fn push_if(&mut self, wanted: bool, candidate: Move) {
        self.moves[usize::from(self.len) % MAX_PIECES] = candidate;
        self.len += u8::from(wanted);
    }

    /// Keeps only the moves that pass `test`, if any does, and says whether any did.
    fn prefer(&mut self, test: impl Fn(Move) -> bool) -> bool {
        let mut kept = Self::NONE;
        for &candidate in self.iter() {
            kept.push_if(test(candidate), candidate);
        }
        if !kept.is_empty() {
            *self = kept;
        }
        !kept.is_empty()
    }
}

impl std::ops::Deref for Moves {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.moves[..self.len.into()]
    }
}

impl Rules {
    /// The mover's legal moves for a throw of `die`, 1 to 6. A lost six has none.
    #[inline]
    pub fn legal_moves(&self, position: &Position, die: u8) -> Moves {
        let mut moves = Moves::NONE;
        if self.is_lost(position, die) {
            return moves;
        }
        let mine = position.squares[position.mover()];
        let may_enter = self.may_enter(position, die);
        for (piece, &from) in mine.iter().enumerate() {
            let in_yard = from == YARD;
            let reach = if in_yard { 0 } else { from + die as Square };
            let landing = self.landing(reach);
            let has_twin = mine[..piece].iter().fold(false, |found, &other| found | (other == from));
            let can_leave = (may_enter | !in_yard) & (from < self.board.end) & !has_twin;
            let candidate = Move { piece: piece as u8, from, to: landing.unwrap_or(from) };
            let (is_legal, candidate) = self.among_own_pieces(position, candidate);
            moves.push_if(
                can_leave & landing.is_some() & is_legal && self.is_way_clear(position, from, reach),
                candidate,
            );
        }
        if self.options.can_repel() {
            for candidate in &mut moves.moves[..moves.len.into()] {
                if candidate.from != YARD && self.is_repelled(position, candidate.to) {
                    candidate.to = YARD;
                }
            }
        }
        if self.options.must_enter && mine.contains(&YARD) {
            let _ = moves.prefer(|candidate| candidate.from == 0)
                || moves.prefer(|candidate| candidate.from == YARD);
        }
        if self.options.must_capture {
            moves.prefer(|candidate| self.captures(position, candidate) > 0);
        }
        moves
    }

    /// Whether `die` is a third six in a row that the rules take away.
    #[inline]
    pub fn is_lost(&self, position: &Position, die: u8) -> bool {
        (die == 6) & (position.sixes == 2)
    }

    #[inline]
    fn may_enter(&self, position: &Position, die: u8) -> bool {
        let options = &self.options;
        let none_in_play = || {
            let mine = position.squares[position.mover()];
            mine.iter().all(|&piece| piece == YARD || piece >= self.board.first_finished)
        };
        let is_entering_throw =
            options.enter_on.contains(die) | (options.enter_on_one && die == 1 && none_in_play());
        is_entering_throw & (options.enter_captures || !self.is_held(position, 0, 1))
    }

    /// Applies `own_square`: whether the move may be made, and where it then ends.
    #[inline]
    fn among_own_pieces(&self, position: &Position, candidate: Move) -> (bool, Move) {
        let Move { from, to, .. } = candidate;
        let is_centre = (self.options.home == Home::Centre) & (to == self.board.end);
        let clashes = (position.count_at(position.mover(), to) > 0) & (to != from) & !is_centre;
        match self.options.own_square {
            OwnSquare::Stack => (!(clashes & (to >= self.board.first_finished)), candidate),
            OwnSquare::Shunt if clashes && from != YARD && self.board.on_track(to) => {
                let next = to + 1;
                let is_taken =
                    position.count_at(position.mover(), next) > 0 || self.is_held(position, next, 1);
                (true, Move { to: if is_taken { YARD } else { next }, ..candidate })
            }
            OwnSquare::Shunt | OwnSquare::Forbid => (!clashes, candidate),
        }
    }

    /// Whether no block, and no piece at home that may not be jumped, is on the way up to `reach`.
    #[inline]
    fn is_way_clear(&self, position: &Position, from: Square, reach: Square) -> bool {
        let meets_block = || (from + 1..=reach).any(|square| self.is_held(position, square, 2));
        let jumps_own = || {
            let passed = from.max(self.board.last_track) + 1..reach.min(self.board.end);
            position.squares[position.mover()].iter().any(|piece| passed.contains(piece))
        };
        !(self.options.pair == Pair::Block && meets_block()) && (self.options.jump_in_home || !jumps_own())
    }
}
