//! Everything that the rest of a game depends on.

use super::{MAX_PIECES, MAX_PLAYERS, Rules, Square, YARD};

/// The place of a piece that is not in the game. It lies past every board, so it counts as
/// finished and never moves or meets anything.
#[doc(hidden)]
pub const ABSENT: Square = 100;

/// Where every piece is, whose throw it is, and how far their turn has got.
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
}

impl Position {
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
    pub(crate) fn turned_to(self, seat: usize) -> Self {
        Self { mover: seat as u8, owner: seat as u8, ..self }
    }

    /// The positions of a seat's pieces. Each piece keeps its index for the whole game.
    #[inline]
    pub fn pieces(&self, seat: usize) -> &[Square] {
        &self.squares[..self.players()][seat][..self.pieces.into()]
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

    /// How many of a seat's pieces are at one of its positions.
    #[inline]
    pub fn count_at(&self, seat: usize, square: Square) -> usize {
        self.squares[seat].iter().map(|&piece| usize::from(piece == square)).sum()
    }
}

impl Rules {
    /// The same pieces at another turn. Nothing checks it.
    #[doc(hidden)]
    #[inline]
    pub fn at_turn(&self, position: Position, mover: usize, turns_left: u16) -> Position {
        Position { mover: mover as u8, owner: self.moved_by(&position, mover) as u8, turns_left, ..position }
    }

    /// The position before the first throw, which `first` makes. With teams it has four [`seats`](Self::seats).
    ///
    /// # Panics
    /// Unless the game is Ludo, there are 2 to 4 players, and `first` is one of their seats.
    #[inline]
    pub fn start(&self, players: usize, first: usize) -> Position {
        let players = self.seats(players);
        assert!(self.relative.is_none(), "a `Position` is of Ludo; use `start_any`");
        assert!((2..=MAX_PLAYERS).contains(&players) && first < players, "seat {first} of {players} players");
        let mut squares = [[ABSENT; MAX_PIECES]; MAX_PLAYERS];
        for pieces in &mut squares[..players] {
            pieces[..self.pieces()].fill(YARD);
            pieces[..self.options.start_out.into()].fill(0);
        }
        Position {
            squares,
            players: players as u8,
            pieces: self.options.pieces,
            mover: first as u8,
            owner: first as u8,
            sixes: 0,
            tries_used: 0,
            has_teams: self.options.teams,
            turns_left: self.options.turns * players as u16,
        }
    }
}
