//! From a game's number to how it begins.

use super::outcome::Outcome;
use super::playthrough::Playthrough;
use super::progress::Progress;
use super::setup::{Order, Setup, SetupError};
use crate::game::Position;

/// The numbered games of a [`Setup`] at one size of table.
#[derive(Clone, Debug)]
pub struct Schedule {
    setup: Setup,
    players: usize,
    seats: usize,
    /// The cycle of seatings: game `g` uses the order at `g % len`.
    orders: Vec<Order>,
}

impl Schedule {
    /// For a table of `players`.
    pub fn new(setup: Setup, players: usize) -> Result<Self, SetupError> {
        setup.suits(players)?;
        let orders = match setup.rules.options().teams {
            true => setup.seating.cycle_of_teams(players),
            false => setup.seating.cycle(players),
        };
        Ok(Self { orders, seats: setup.rules.seats(players), setup, players })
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

    /// How many seats they fill.
    #[inline]
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The outcome of a game before its first throw: who sits where, and who begins.
    #[inline]
    pub fn opening(&self, game: u64) -> Outcome {
        let order = self.orders[(game % self.orders.len() as u64) as usize];
        Outcome::opening(game, order, self.seats, self.setup.first_seat(game, self.seats))
    }

    fn progress(&self, opening: Outcome) -> Progress {
        let Setup { finish, rules, throw_limit, .. } = &self.setup;
        Progress::new(opening, *finish, finish.finishers(rules.options(), self.seats), *throw_limit)
    }

    /// Begins a game.
    #[inline]
    pub fn begin(&self, game: u64) -> Playthrough {
        let opening = self.opening(game);
        let start = self.setup.start(self.seats, opening.first.into());
        Playthrough::new(&self.setup.rules, start, self.progress(opening), self.setup.game_seed(game))
    }

    /// Begins a game's dice and seating from an unfinished position with this many seats.
    pub fn begin_at(&self, game: u64, position: Position) -> Playthrough {
        let mut opening = self.opening(game);
        opening.first = position.mover() as u8;
        Playthrough::new(&self.setup.rules, position, self.progress(opening), self.setup.game_seed(game))
    }
}
