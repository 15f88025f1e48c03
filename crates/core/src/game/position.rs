//! Everything that the rest of a game depends on.

use super::{MAX_PIECES, MAX_PLAYERS, Options, Square, YARD, partner_of};

/// The place of a piece that is not in the game. It lies past every board, so it counts as
/// finished and never moves or meets anything.
#[doc(hidden)]
pub const ABSENT: Square = 100;

/// Where every piece is, whose throw it is, and the little that the rules remember.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) squares: [[Square; MAX_PIECES]; MAX_PLAYERS],
    pub(crate) players: u8,
    pub(crate) pieces: u8,
    pub(crate) mover: u8,
    pub(crate) owner: u8,
    /// Sixes in a row in this turn. Always 0 unless the third is lost.
    pub(crate) sixes: u8,
    pub(crate) tries_used: u8,
    pub(crate) has_teams: bool,
    pub(crate) turns_left: u16,
    /// How many of each value are still to be played, in the order of the game's throws: a deck, or a hand.
    #[doc(hidden)]
    pub stock: [u8; 16],
}

impl Position {
    /// Every piece in its yard.
    #[inline]
    pub(super) fn empty(options: &Options, seats: usize, first: usize) -> Self {
        assert!((2..=MAX_PLAYERS).contains(&seats) && first < seats, "seat {first} of {seats} players");
        let mut squares = [[ABSENT; MAX_PIECES]; MAX_PLAYERS];
        squares[..seats].iter_mut().for_each(|pieces| pieces[..options.pieces.into()].fill(YARD));
        Self {
            squares,
            players: seats as u8,
            pieces: options.pieces,
            mover: first as u8,
            owner: first as u8,
            sixes: 0,
            tries_used: 0,
            has_teams: options.teams,
            turns_left: options.turns * seats as u16,
            stock: [0; _],
        }
    }

    /// How many are playing.
    #[inline]
    pub fn players(&self) -> usize {
        self.players.into()
    }

    /// The seat that throws next.
    #[inline]
    pub fn mover(&self) -> usize {
        self.mover.into()
    }

    /// The seat whose pieces the throw moves: the mover, or the partner of one whose own are all finished.
    #[inline]
    pub fn owner(&self) -> usize {
        self.owner.into()
    }

    /// The same pieces, with those of `seat` to be moved by their own player.
    #[inline(always)]
    pub(crate) fn turned_to(mut self, seat: usize) -> Self {
        self.turn_to(seat);
        self
    }

    #[inline(always)]
    pub(super) fn turn_to(&mut self, seat: usize) {
        (self.mover, self.owner) = (seat as u8, seat as u8);
    }

    /// The positions of a seat's pieces. Each piece keeps its index for the whole game.
    #[inline]
    pub fn pieces(&self, seat: usize) -> &[Square] {
        &self.squares[..self.players()][seat][..self.pieces.into()]
    }

    /// The same for every seat.
    pub fn all_pieces(&self) -> Vec<&[Square]> {
        (0..self.players()).map(|seat| self.pieces(seat)).collect()
    }

    /// The pieces of a seat, and then of any partner.
    #[inline]
    pub(super) fn pieces_of_side(&self, seat: usize) -> impl Iterator<Item = Square> {
        let partners = if self.has_teams { self.pieces(partner_of(seat)) } else { &[] };
        self.pieces(seat).iter().chain(partners).copied()
    }

    #[inline(always)]
    pub(crate) fn movers_pieces(&self) -> [Square; MAX_PIECES] {
        self.squares[self.owner() % MAX_PLAYERS]
    }

    /// The mover's opponents, in the order in which they throw after the [`owner`](Self::owner).
    #[inline]
    pub fn opponents(&self) -> impl Iterator<Item = usize> + use<> {
        let owner = self.owner();
        let players = self.players();
        let partner = if self.has_teams { owner + 2 } else { owner };
        let others = (owner + 1..owner + players).filter(move |&seat| seat != partner);
        others.map(move |seat| if seat >= players { seat - players } else { seat })
    }

    /// Sixes thrown in a row in this turn, where the rules count them.
    pub fn sixes(&self) -> u8 {
        self.sixes
    }

    /// Tries that a waiting mover has used in this turn.
    pub fn tries_used(&self) -> u8 {
        self.tries_used
    }

    /// The turns of all the seats together before points are counted, this one included; 0 if they never are.
    #[inline]
    pub fn turns_left(&self) -> u16 {
        self.turns_left
    }

    /// A seat's pieces, with [`ABSENT`] for those that are not in the game. Nothing checks a change.
    #[doc(hidden)]
    #[inline]
    pub fn placing_mut(&mut self, seat: usize) -> &mut [Square; MAX_PIECES] {
        &mut self.squares[seat]
    }

    /// Every seat's pieces, with [`ABSENT`] for those that are not in the game.
    #[doc(hidden)]
    #[inline]
    pub fn placings(&self) -> &[[Square; MAX_PIECES]; MAX_PLAYERS] {
        &self.squares
    }

    /// The same position further into the mover's turn. Nothing checks the counts.
    #[doc(hidden)]
    #[inline]
    pub fn within_turn(self, sixes: u8, tries_used: u8) -> Self {
        Self { sixes, tries_used, ..self }
    }

    /// How many of the mover's pieces pass a test.
    #[inline]
    pub(super) fn count_own(&self, test: impl Fn(Square) -> bool) -> i32 {
        self.pieces(self.owner()).iter().filter(|&&piece| test(piece)).count() as i32
    }

    /// The sum of the positions of a seat's pieces and any partner's, each plus 1.
    #[inline]
    pub(super) fn total(&self, seat: usize) -> i32 {
        self.pieces_of_side(seat).map(|piece| i32::from(piece) + 1).sum()
    }

    /// The mover's [`total`](Self::total), less the highest of an opponent.
    pub(super) fn lead(&self) -> i32 {
        self.total(self.owner()) - self.opponents().map(|seat| self.total(seat)).max().unwrap_or(0)
    }

    /// 1, plus the sides whose [`total`](Self::total) is higher than that of `seat`.
    pub(super) fn rank(&self, seat: usize) -> i32 {
        1 + self.sides().filter(|&other| self.total(other) > self.total(seat)).count() as i32
    }

    /// A seat of each side.
    #[inline]
    pub(super) fn sides(&self) -> std::ops::Range<usize> {
        0..if self.has_teams { 2 } else { self.players() }
    }

    /// How many of a seat's pieces are at one of its positions.
    #[inline]
    pub fn count_at(&self, seat: usize, square: Square) -> usize {
        self.squares[seat].iter().map(|&piece| usize::from(piece == square)).sum()
    }
}
