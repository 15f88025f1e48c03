//! From a game's number to how it begins.

use super::outcome::Outcome;
use super::playthrough::Playthrough;
use super::setup::{Order, Setup, SetupError};
use crate::game::Position;

/// The numbered games of a [`Setup`] at one size of table.
#[derive(Clone, Debug)]
pub struct Schedule {
    setup: Setup,
    players: usize,
    /// The cycle of seatings: game `g` uses the order at `g % len`.
    orders: Vec<Order>,
}

impl Schedule {
    /// For a table of `players`.
    pub fn new(setup: Setup, players: usize) -> Result<Self, SetupError> {
        setup.suits(players)?;
        Ok(Self { orders: setup.seating.cycle(players), setup, players })
    }

    /// What is played.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How many are playing.
    #[inline]
    pub fn players(&self) -> usize {
        self.players
    }

    /// The outcome of a game before its first throw: who sits where, and who begins.
    #[inline]
    pub fn opening(&self, game: u64) -> Outcome {
        let order = self.orders[(game % self.orders.len() as u64) as usize];
        Outcome::opening(game, order, self.players, self.setup.first_seat(game, self.players))
    }

    /// Begins a game.
    #[inline]
    pub fn begin(&self, game: u64) -> Playthrough {
        let opening = self.opening(game);
        self.begin_with(opening, self.setup.start(self.players, opening.first.into()))
    }

    /// Begins a game's dice and seating from an unfinished position of this many players.
    pub fn begin_at(&self, game: u64, position: Position) -> Playthrough {
        let mut opening = self.opening(game);
        opening.first = position.mover() as u8;
        self.begin_with(opening, position)
    }

    #[inline]
    fn begin_with(&self, opening: Outcome, position: Position) -> Playthrough {
        let Setup { rules, finish, throw_limit, .. } = &self.setup;
        Playthrough::new(rules, position, opening, self.setup.game_seed(opening.game), *finish, *throw_limit)
    }
}
