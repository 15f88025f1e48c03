//! How one game went.

use super::setup::{AS_LISTED, Order};
use crate::game::{MAX_PLAYERS, partner_of};

/// How one game went. Arrays are indexed by seat, and hold 0 past the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The game's number.
    pub game: u64,
    /// The seat that threw first.
    pub first: u8,
    /// Each seat's place, from 1; 0 if it was not decided. In an unfinished game none is.
    /// Partners share a place, and so do players with equal points.
    pub places: [u8; MAX_PLAYERS],
    /// Casts of the die or dice, lost ones included.
    pub throws: u32,
    /// Opposing pieces that each seat captured.
    pub captures_made: [u32; MAX_PLAYERS],
    /// Pieces that each seat lost to captures.
    pub captures_suffered: [u32; MAX_PLAYERS],
    order: Order,
    players: u8,
}

impl Outcome {
    #[inline]
    pub(super) fn opening(game: u64, order: Order, players: usize, first: usize) -> Self {
        Self {
            game,
            first: first as u8,
            places: [0; MAX_PLAYERS],
            throws: 0,
            captures_made: [0; MAX_PLAYERS],
            captures_suffered: [0; MAX_PLAYERS],
            order,
            players: players as u8,
        }
    }

    /// The opening of a game outside any run.
    #[inline]
    #[doc(hidden)]
    pub fn casual(seats: usize, first: usize) -> Self {
        Self::opening(0, AS_LISTED, seats, first)
    }

    /// The player in each seat, by their index in the list of players.
    #[inline]
    pub fn seating(&self) -> &[u8] {
        &self.order[..self.players.into()]
    }

    #[inline]
    pub(super) fn player_in(&self, seat: usize) -> usize {
        self.order[seat].into()
    }

    /// The seat that won, or `None` if the game reached the limit on throws. Of partners, the lower.
    #[inline]
    pub fn winning_seat(&self) -> Option<usize> {
        // Found without a branch per seat, since the winner cannot be predicted.
        let winners =
            (0..MAX_PLAYERS).fold(0u32, |seats, seat| seats | u32::from(self.has_won(seat)) << seat);
        (winners != 0).then_some(winners.trailing_zeros() as usize)
    }

    /// Whether a seat won, alone or with its partner.
    #[inline]
    pub fn has_won(&self, seat: usize) -> bool {
        self.places[seat] == 1
    }

    /// The player who won, by their index in the list of players. Of partners, the first listed.
    #[inline]
    pub fn winner(&self) -> Option<usize> {
        let seat = self.winning_seat()?;
        let sharer = if self.places.get(partner_of(seat)) == Some(&1) { partner_of(seat) } else { seat };
        Some(self.player_in(seat).min(self.player_in(sharer)))
    }

    /// The same game with a seat for each of `players`. Where two play four seats, partners count as one.
    #[inline]
    #[must_use]
    pub fn among(mut self, players: usize) -> Self {
        if players < self.players.into() {
            let by_side = |[a, b, c, d, ..]: [u32; MAX_PLAYERS]| [a + c, b + d, 0, 0, 0, 0];
            self.captures_made = by_side(self.captures_made);
            self.captures_suffered = by_side(self.captures_suffered);
            self.places[2..].fill(0);
            self.first %= 2;
            self.players = 2;
        }
        self
    }

    /// Gives a winner's place to the partner too.
    #[inline]
    #[doc(hidden)]
    pub fn credit_partners(&mut self) {
        let [a, b, c, d, ..] = self.places;
        self.places = [a.max(c), b.max(d), a.max(c), b.max(d), 0, 0];
    }

    /// Gives the last place to the one seat left, in a game played on for places.
    #[inline]
    #[doc(hidden)]
    pub fn place_the_last(&mut self) {
        for place in self.places[..self.players.into()].iter_mut().filter(|place| **place == 0) {
            *place = self.players;
        }
    }
}
