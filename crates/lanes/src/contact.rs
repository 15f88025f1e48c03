//! What happens when a piece meets opponents; the twin of `game/ludo/contact.rs`.

use fearless_simd::Simd;
use ludolab_core::game::{Pair, Safe, YARD};

use crate::shape::{WIDE, for_opponents};
use crate::vector::{Bytes, Mask};
use crate::view::{NOWHERE, View};

/// What arriving on a square does, by opponent.
pub struct Strike<S: Simd, const ROOM: usize> {
    /// The position whose pieces are captured, as their owner counts it.
    pub squares: [Bytes<S>; ROOM],

    /// The arriving piece goes to its yard.
    pub repelled: Mask<S>,
}

impl<S: Simd, const ROOM: usize> View<'_, S, ROOM> {
    /// Whether a track square is safe for everyone, whoever counts it.
    #[inline(always)]
    fn is_safe_square(&self, square: Bytes<S>) -> Mask<S> {
        match self.options.safe_squares.is_empty() {
            true => self.none(),
            false => self.by_offset(&self.shape.safe_squares, square).gt(0),
        }
    }

    #[inline(always)]
    fn is_safe_start(&self, square: Bytes<S>) -> Mask<S> {
        if self.options.safe_start { square.eq(0) } else { self.none() }
    }

    /// Whether a player's own track position is safe for that player.
    #[inline(always)]
    pub fn is_safe(&self, square: Bytes<S>) -> Mask<S> {
        self.is_safe_square(square) | self.is_safe_start(square)
    }

    /// Whether `count` pieces of one colour cannot be captured, on a square that may be `safe` for them.
    #[inline(always)]
    pub fn protects(&self, safe: Mask<S>, count: Bytes<S>) -> Mask<S> {
        match self.options.pair {
            Pair::Captured => safe,
            _ => safe | count.gt(1),
        }
    }

    #[inline(always)]
    fn repels(&self, safe: Mask<S>, count: Bytes<S>) -> Mask<S> {
        let mut repels = self.none();
        if self.options.safe == Safe::Repel {
            repels |= safe & count.gt(0);
        }
        if self.options.pair == Pair::Repel {
            repels |= !safe & count.gt(1);
        }
        repels
    }

    /// Whether `count` pieces on their own track `square` are captured by one that lands there, or `enters` there.
    #[inline(always)]
    pub fn is_exposed(&self, square: Bytes<S>, count: Bytes<S>, enters: Mask<S>) -> Mask<S> {
        let safe = self.is_safe(square);
        match self.options.enter_captures {
            true => !self.protects(safe, count) | enters & self.repels(safe, count),
            false => !self.protects(safe, count) & !enters,
        }
    }

    /// Whether a move leaves the yard. Only a snake or a second lap brings any other to 0.
    #[inline(always)]
    pub fn enters(&self, from: Bytes<S>, to: Bytes<S>) -> Mask<S> {
        if ROOM == WIDE { from.eq(YARD) } else { to.eq(0) }
    }

    /// Where the piece ends that makes a `strike` by arriving at `to`.
    #[inline(always)]
    pub fn ending(&self, strike: &Strike<S, ROOM>, to: Bytes<S>) -> Bytes<S> {
        let to = strike.repelled.select(YARD, to);
        match ROOM == WIDE && self.options.capture_finishes {
            true => self.captures(strike).gt(0).select(self.board.end, to),
            false => to,
        }
    }

    /// What a piece of the mover's does by arriving at `to`.
    #[inline(always)]
    pub fn strike(&self, from: Bytes<S>, to: Bytes<S>) -> Strike<S, ROOM> {
        let mut strike = Strike { squares: [self.all(NOWHERE); ROOM], repelled: self.none() };
        for_opponents!(nth in self.shape => {
            strike.squares[nth] = self.seen_by(nth, to);
        });
        if self.options.has_protection() {
            self.spare_the_protected(&mut strike, to, self.enters(from, to));
        }
        strike
    }

    /// How many pieces the `nth` opponent loses.
    #[inline(always)]
    pub fn victims(&self, strike: &Strike<S, ROOM>, nth: usize) -> Bytes<S> {
        strike.squares[nth].count_among(self.theirs(nth))
    }

    #[inline(always)]
    pub fn captures(&self, strike: &Strike<S, ROOM>) -> Bytes<S> {
        let mut captures = self.all(0);
        for_opponents!(nth in self.shape => {
            captures = captures + self.victims(strike, nth);
        });
        captures
    }

    #[inline(always)]
    fn spare_the_protected(&self, strike: &mut Strike<S, ROOM>, to: Bytes<S>, entering: Mask<S>) {
        let is_safe_square = self.is_safe_square(to);
        let mut spared = [self.none(); ROOM];
        for_opponents!(nth in self.shape => {
            let safe = is_safe_square | self.is_safe_start(strike.squares[nth]);
            let count = self.victims(strike, nth);
            spared[nth] = self.protects(safe, count);
            if self.options.can_repel() {
                let repels = self.repels(safe, count);
                spared[nth] &= !(repels & entering);
                strike.repelled |= repels & !entering;
            }
        });
        for_opponents!(nth in self.shape => {
            let spared = spared[nth] | strike.repelled;
            strike.squares[nth] = spared.select(NOWHERE, strike.squares[nth]);
        });
    }
}
