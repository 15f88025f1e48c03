//! The games as the seat that is stepping sees them.

use std::array::from_fn;

use fearless_simd::Simd;
pub(crate) use ludolab_core::game::NOWHERE;
use ludolab_core::game::{Board, MAX_PIECES, NumberSet, Options, Square, USUAL_ARMS as MAX_PLAYERS};
use ludolab_core::play::Finish;

use crate::vector::{Bytes, Mask, per_piece};

pub const MAX_OPPONENTS: usize = MAX_PLAYERS - 1;

/// One seat's pieces in every lane.
pub type Pieces<S> = [Bytes<S>; MAX_PIECES];

/// What is the same in every lane. Where it is a constant, the compiler drops unused rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub options: Options,
    pub players: usize,
    pub finish: Finish,
    /// 1 for each safe square.
    pub safe_squares: ByOffset,
    /// How far each star jumps.
    pub star_jumps: ByOffset,
}

/// A byte for each square of the longest arm.
pub type ByOffset = [i8; 17];

impl Shape {
    pub const CLASSIC_FOUR: Self = Self {
        options: Options::CLASSIC,
        players: 4,
        finish: Finish::Winner,
        safe_squares: [0; _],
        star_jumps: [0; _],
    };

    pub fn new(options: Options, players: usize, finish: Finish) -> Self {
        let safe_squares = from_fn(|offset| options.safe_squares.contains(offset as u8).into());
        let jump = |offset| if options.stars.contains(offset) { options.star_jump(offset) } else { 0 };
        Self { options, players, finish, safe_squares, star_jumps: from_fn(|offset| jump(offset as u8)) }
    }

    /// The seat of the `nth` opponent of `seat`, in throwing order.
    #[inline(always)]
    pub fn opponent(&self, seat: usize, nth: usize) -> usize {
        let ahead = seat + 1 + nth;
        (if ahead >= self.players { ahead - self.players } else { ahead }) % MAX_PLAYERS
    }

    /// Whether a partner sits where the `nth` opponent would.
    #[inline(always)]
    pub fn is_partner(&self, nth: usize) -> bool {
        self.options.teams && nth == 1
    }
}

/// Runs `$body` for each opponent. Unrolled, so that what it indexes can stay in registers.
macro_rules! for_opponents {
    ($nth:ident in $shape:expr => $body:block) => {{
        {
            let $nth = 0;
            $body
        }
        if $shape.players > 2 && !$shape.is_partner(1) {
            let $nth = 1;
            $body
        }
        if $shape.players > 3 {
            let $nth = 2;
            $body
        }
    }};
}
pub(crate) use for_opponents;

#[derive(Clone, Copy)]
pub struct View<'a, S: Simd> {
    pub simd: S,
    pub shape: &'a Shape,
    pub options: &'a Options,
    pub board: Board,
    pub seat: usize,
    pub mine: &'a Pieces<S>,
    /// Where counts start. If the compiler knew that it was 0, it would turn single instructions
    /// on small numbers into slower pairs.
    pub zero: Bytes<S>,
    all: &'a [Pieces<S>; MAX_PLAYERS],
}

impl<'a, S: Simd> View<'a, S> {
    /// `all` begins with the pieces of `seat`.
    #[inline(always)]
    pub fn new(zero: Bytes<S>, shape: &'a Shape, all: &'a [Pieces<S>; MAX_PLAYERS], seat: usize) -> Self {
        Self {
            simd: zero.simd(),
            zero,
            shape,
            options: &shape.options,
            board: shape.options.board(),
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
        square.le_unsigned(self.board.last_track)
    }

    /// Arms from the mover's start to the `nth` opponent's.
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
        self.arms_to(nth) * self.board.arm()
    }

    #[inline(always)]
    fn shifted(&self, square: Bytes<S>, arms: Square) -> Bytes<S> {
        let seen = (square + arms * self.board.arm()).wrap(self.board.track);
        // The sign bit comes on past the last square. The result is then -22 or less, so as good as `NOWHERE`.
        let is_off = square.max_unsigned(seen).saturating_add(i8::MAX - self.board.last_track);
        seen.bit_or(is_off.bit_and(i8::MIN))
    }

    /// The mover's `square` as the `nth` opponent counts it; negative if that is off either's track.
    #[inline(always)]
    pub fn seen_by(&self, nth: usize, square: Bytes<S>) -> Bytes<S> {
        self.shifted(square, 4 - self.arms_to(nth))
    }

    /// The `nth` opponent's pieces as the mover counts them; negative for those off either's track.
    #[inline(always)]
    pub fn on_my_course(&self, nth: usize) -> Pieces<S> {
        per_piece!(piece => self.shifted(self.theirs(nth)[piece], self.arms_to(nth)))
    }

    /// A track square's offset within its arm.
    #[inline(always)]
    pub fn offset(&self, square: Bytes<S>) -> Bytes<S> {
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
