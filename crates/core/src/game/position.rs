//! Everything that the rest of a game depends on.

use super::{MAX_PIECES, MAX_PLAYERS, Rules, Square, YARD};
use crate::{Result, refuse};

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
    /// Sixes in a row in this turn. Always 0 unless the third is lost.
    pub(crate) sixes: u8,
    pub(crate) tries_used: u8,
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

    /// The positions of a seat's pieces. Each piece keeps its index for the whole game.
    #[inline]
    pub fn pieces(&self, seat: usize) -> &[Square] {
        &self.squares[..self.players()][seat][..self.pieces.into()]
    }

    #[inline(always)]
    pub(crate) fn movers_pieces(&self) -> [Square; MAX_PIECES] {
        self.squares[self.mover() % MAX_PLAYERS]
    }

    /// The mover's opponents, in the order in which they throw.
    #[inline]
    pub fn opponents(&self) -> impl Iterator<Item = usize> + use<> {
        let mover = self.mover();
        let players = self.players();
        (mover + 1..mover + players).map(move |seat| if seat >= players { seat - players } else { seat })
    }

    /// Sixes thrown in a row in this turn, where the rules count them.
    pub fn sixes(&self) -> u8 {
        self.sixes
    }

    /// Tries that a waiting mover has used in this turn.
    pub fn tries_used(&self) -> u8 {
        self.tries_used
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
    /// The position before the first throw, which `first` makes.
    ///
    /// # Panics
    /// Unless there are 2 to 4 players and `first` is one of their seats.
    #[inline]
    pub fn start(&self, players: usize, first: usize) -> Position {
        assert!((2..=MAX_PLAYERS).contains(&players) && first < players, "seat {first} of {players} players");
        let mut squares = [[ABSENT; MAX_PIECES]; MAX_PLAYERS];
        for pieces in &mut squares[..players] {
            pieces[..self.pieces()].fill(YARD);
            if self.options.start_out {
                pieces[0] = 0;
            }
        }
        Position {
            squares,
            players: players as u8,
            pieces: self.options.pieces,
            mover: first as u8,
            sixes: 0,
            tries_used: 0,
        }
    }

    /// Whether every piece of a seat is finished.
    #[inline]
    pub fn has_finished(&self, position: &Position, seat: usize) -> bool {
        let [a, b, c, d] = position.squares[seat];
        a.min(b).min(c.min(d)) >= self.board.first_finished
    }

    /// Makes sure that a position and a throw from a user can be played.
    #[doc(hidden)]
    pub fn check_unfinished(&self, position: &Position, die: Option<u8>) -> Result<()> {
        match (die, self.winner(position)) {
            (Some(die @ (0 | 7..)), _) => refuse!("a throw is from 1 to 6, not {die}"),
            (_, Some(seat)) => {
                refuse!("seat {seat} has already won in this position; give one in which the game goes on")
            }
            _ => Ok(()),
        }
    }

    /// The lowest seat that has finished: the winner, in a game that stops at the first.
    pub fn winner(&self, position: &Position) -> Option<usize> {
        (0..position.players()).find(|&seat| self.has_finished(position, seat))
    }
}
