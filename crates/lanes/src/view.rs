//! The games as the seat that is stepping sees them.

use fearless_simd::Simd;
pub(crate) use ludolab_core::game::NOWHERE;
use ludolab_core::game::{BEHIND, Board, MAX_PIECES, MAX_PLAYERS, NumberSet, Options, Square};

use crate::shape::{ByOffset, Shape, WIDE};
use crate::vector::{Bytes, Mask, per_piece};

/// One seat's pieces in every lane.
pub type Pieces<S> = [Bytes<S>; MAX_PIECES];

#[derive(Clone, Copy)]
pub struct View<'a, S: Simd, const ROOM: usize> {
    pub simd: S,
    pub shape: Shape<'a, ROOM>,
    pub options: &'a Options,
    pub board: Board,
    pub seat: usize,
    pub mine: &'a Pieces<S>,
    /// Where counts start. If the compiler knew that it was 0, it would turn single instructions
    /// on small numbers into slower pairs.
    pub zero: Bytes<S>,
    /// A bit for each seat whose pieces go round again.
    pub lapping: Bytes<S>,
    all: &'a [Pieces<S>; MAX_PLAYERS],
}

impl<'a, S: Simd, const ROOM: usize> View<'a, S, ROOM> {
    /// `all` begins with the pieces of `seat`.
    #[inline(always)]
    pub fn new(
        zero: Bytes<S>,
        shape: Shape<'a, ROOM>,
        all: &'a [Pieces<S>; MAX_PLAYERS],
        lapping: Bytes<S>,
        seat: usize,
    ) -> Self {
        Self {
            simd: zero.simd(),
            zero,
            shape,
            options: &shape.0.options,
            board: shape.board,
            lapping,
            seat,
            mine: &all[0],
            all,
        }
    }

    /// The same on a board that is not Ludo's.
    #[inline(always)]
    pub fn on(self, board: Board) -> Self {
        Self { board, ..self }
    }

    #[inline(always)]
    pub fn all(&self, value: i8) -> Bytes<S> {
        Bytes::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn none(&self) -> Mask<S> {
        Mask::splat(self.simd, false)
    }

    /// Everyone's pieces, from the mover's on.
    #[inline(always)]
    pub fn table(&self) -> &'a [Pieces<S>; MAX_PLAYERS] {
        self.all
    }

    /// The pieces of the `nth` opponent, as their owner counts them.
    #[inline(always)]
    pub fn theirs(&self, nth: usize) -> &'a Pieces<S> {
        &self.all[1 + nth]
    }

    #[inline(always)]
    pub fn on_track(&self, square: Bytes<S>) -> Mask<S> {
        let is_on_course = square.le_unsigned(self.board.last_track);
        if ROOM == WIDE { is_on_course | square.eq(BEHIND) } else { is_on_course }
    }

    /// Arms from the mover's start to the `nth` opponent's, on the usual board.
    #[inline(always)]
    fn arms_to(&self, nth: usize) -> Square {
        match self.shape.players {
            2 => 2,
            // The empty arm comes after the last seat.
            3 if self.seat + nth >= 2 => nth as Square + 2,
            _ => nth as Square + 1,
        }
    }

    /// The `nth` opponent's start square, as the mover counts it.
    #[inline(always)]
    pub fn start_of(&self, nth: usize) -> Square {
        match ROOM {
            WIDE => self.shape.starts[self.shape.index(self.seat)][nth],
            _ => self.arms_to(nth) * self.board.arm(),
        }
    }

    /// A position as it is counted from a start that lies `ahead` squares earlier.
    #[inline(always)]
    fn shifted(&self, square: Bytes<S>, ahead: Square) -> Bytes<S> {
        let seen = (self.along(square) + ahead).wrap(self.board.track);
        if ROOM == WIDE {
            let past_last = if self.board.has_laps { BEHIND } else { NOWHERE };
            return self
                .on_track(square)
                .select(seen.gt(self.board.last_track).select(past_last, seen), NOWHERE);
        }
        // The sign bit comes on past the last square. The result is then -22 or less, so as good as `NOWHERE`.
        let is_off = square.max_unsigned(seen).saturating_add(i8::MAX - self.board.last_track);
        seen.bit_or(is_off.bit_and(i8::MIN))
    }

    /// The mover's `square` as the `nth` opponent counts it; [`NOWHERE`] or less if that is off either's track.
    #[inline(always)]
    pub fn seen_by(&self, nth: usize, square: Bytes<S>) -> Bytes<S> {
        self.shifted(square, self.board.track - self.start_of(nth))
    }

    /// The `nth` opponent's pieces as the mover counts them; [`NOWHERE`] or less for those off either's track.
    #[inline(always)]
    pub fn on_my_course(&self, nth: usize) -> Pieces<S> {
        per_piece!(piece => self.shifted(self.theirs(nth)[piece], self.start_of(nth)))
    }

    /// A track square's offset within its arm.
    #[inline(always)]
    pub fn offset(&self, square: Bytes<S>) -> Bytes<S> {
        let square = if ROOM == WIDE { self.along(square).wrap(4 * self.board.arm()) } else { square };
        square.wrap(2 * self.board.arm()).wrap(self.board.arm())
    }

    /// The entry of `table` for a track square.
    #[inline(always)]
    pub fn by_offset(&self, table: &ByOffset, square: Bytes<S>) -> Bytes<S> {
        let [ref first @ .., last] = *table;
        let offset = self.offset(square);
        let entry = offset.bit_and(15).look_up(*first);
        if self.board.arm() > 16 { offset.eq(16).select(last, entry) } else { entry }
    }

    #[inline(always)]
    pub fn is_in(&self, numbers: NumberSet, value: Bytes<S>) -> Mask<S> {
        let mut found = self.none();
        for number in numbers.iter() {
            found |= value.eq(number as i8);
        }
        found
    }
}
