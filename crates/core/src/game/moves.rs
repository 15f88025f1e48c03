//! A move, a list of them, and what playing one did.

use super::{MAX_PIECES, MAX_PLAYERS, Square, YARD};

/// The most moves that a throw or card of any game can give. A 7 of Sorry! has that many.
pub const MAX_MOVES: usize = 76;

/// The journey of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// Whose piece it is.
    pub seat: u8,
    /// Its index; of several on one square, the lowest.
    pub piece: u8,
    /// Where it is, as its owner counts.
    pub from: Square,
    /// Where it lands.
    pub landing: Square,
    /// Where it ends, after any slide.
    pub to: Square,
}

impl Leg {
    #[doc(hidden)]
    #[inline(always)]
    pub const fn new(seat: usize, piece: usize, from: Square, to: Square) -> Self {
        Self { seat: seat as u8, piece: piece as u8, from, landing: to, to }
    }

    /// Whether it slides.
    #[inline(always)]
    pub fn slides(&self) -> bool {
        self.landing != self.to
    }

    /// Its piece's index among all those at the table.
    #[inline(always)]
    pub(super) fn index(&self) -> usize {
        (MAX_PIECES * usize::from(self.seat) + usize::from(self.piece)) % (MAX_PIECES * MAX_PLAYERS)
    }
}

/// One legal way to play a throw or card. Most move one piece; a pass moves none, and a split or a swap two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Move {
    /// The number by which a batch or an environment chooses it: see [`Naming`](super::Naming).
    pub action: u8,
    /// The index of the piece that moves first; of several on one square, the lowest.
    pub piece: u8,
    /// Where that piece is now; the yard for a pass.
    pub from: Square,
    /// Where it ends, after any star, slide, bounce or shunt; the yard if it is sent back, and for a pass.
    pub to: Square,
    seat: u8,
    landing: Square,
    second: Option<Leg>,
}

/// The legs of a [`Move`]. It dereferences to a slice.
#[derive(Clone, Copy)]
pub struct Legs([Leg; 2], usize);

impl std::ops::Deref for Legs {
    type Target = [Leg];

    #[inline(always)]
    fn deref(&self) -> &[Leg] {
        &self.0[..self.1]
    }
}

impl Move {
    #[doc(hidden)]
    pub const PASS: Self = Self::of(Leg::new(0, 0, YARD, YARD));

    #[doc(hidden)]
    #[inline(always)]
    pub const fn of(Leg { seat, piece, from, landing, to }: Leg) -> Self {
        Self { action: piece, piece, from, to, seat, landing, second: None }
    }

    #[inline(always)]
    pub(super) fn of_two(first: Leg, second: Leg) -> Self {
        Self { second: Some(second), ..Self::of(first) }
    }

    /// Whether it moves nothing.
    #[inline(always)]
    pub fn is_pass(self) -> bool {
        (self.from == YARD) & (self.to == YARD)
    }

    /// The pieces that move, in order.
    #[inline(always)]
    pub fn legs(self) -> Legs {
        let Self { seat, piece, from, landing, to, second, .. } = self;
        let first = Leg { seat, piece, from, landing, to };
        Legs([first, second.unwrap_or(first)], usize::from(!self.is_pass()) + usize::from(second.is_some()))
    }
}

/// The legal moves of one throw, in the order of their actions. It dereferences to a slice.
#[derive(Clone, Copy, Debug)]
pub struct Moves<const ROOM: usize = { MAX_MOVES + 1 }> {
    /// A move is written before it is known to be legal, so there is room for one more than can be.
    pub(super) list: [Move; ROOM],
    pub(super) len: usize,
}

impl<const ROOM: usize> Moves<ROOM> {
    /// No moves.
    pub const NONE: Self = Self { list: [Move::PASS; ROOM], len: 0 };

    /// The move of the piece at `from`, if it is legal.
    pub fn named(&self, from: Square) -> Option<Move> {
        self.iter().copied().find(|candidate| candidate.from == from)
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds a move, with its place in the list as its action. It has no branch, since legality cannot be predicted.
    #[doc(hidden)]
    #[inline(always)]
    pub fn push_if(&mut self, candidate: Move, is_legal: bool) {
        self.list[self.len] = Move { action: self.len as u8, ..candidate };
        self.len += usize::from(is_legal);
    }

    pub(super) fn retain(&mut self, test: impl Fn(Move) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            self.list[self.len] = self.list[index];
            self.len += usize::from(test(self.list[index]));
        }
    }

    /// Keeps only the moves that pass `test`, if any does, and says whether any did.
    pub(super) fn prefer(&mut self, test: impl Fn(Move) -> bool) -> bool {
        let any_passes = self.iter().any(|&candidate| test(candidate));
        if any_passes {
            self.retain(test);
        }
        any_passes
    }
}

impl<const ROOM: usize> std::ops::Deref for Moves<ROOM> {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.list[..self.len]
    }
}

/// What one throw did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects {
    /// Pieces captured from each seat.
    pub captured: [u8; MAX_PLAYERS],
    /// The mover, with any partner, finished the last piece that was needed.
    pub mover_finished: bool,
    /// The turns ran out, and this side had the most points.
    pub won_on_points: Option<u8>,
}

impl Effects {
    /// The seat that a throw of `mover` made a winner, or gave its place.
    #[inline]
    pub fn finisher(&self, mover: usize) -> Option<usize> {
        if self.mover_finished { Some(mover) } else { self.won_on_points.map(usize::from) }
    }

    /// Pieces captured in all.
    #[inline]
    pub fn captures(&self) -> u8 {
        if self.captured == [0; MAX_PLAYERS] { 0 } else { self.captured.iter().sum() }
    }
}
