//! Playing games. The scalar engine is the definition, and the lanes engine is its accelerator.

mod batch;
mod lanes;
mod outcome;
mod scalar;
mod setup;

use std::fmt;
use std::ops::Range;

pub use crate::instruction_set::InstructionSet;
pub(crate) use lanes::can_apply;
pub use outcome::Outcome;
pub use scalar::{Playout, Step};
pub(crate) use setup::Order;
pub use setup::{Finish, First, Seating, Setup, THROW_LIMIT};

use crate::Stop;
use crate::error::{Error, Result, refuse};
use crate::strategy::Brain;

/// Which engine plays. The choice never changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Lanes when every strategy is weighted, and otherwise scalar.
    #[default]
    Auto,
    /// One game at a time, for any strategy.
    Scalar,
    /// One game per vector lane, for weighted strategies.
    Lanes(InstructionSet),
}

impl fmt::Display for Engine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => out.write_str("auto"),
            Self::Scalar => out.write_str("scalar"),
            Self::Lanes(set) => write!(out, "lanes ({set})"),
        }
    }
}

/// Two to four strategies under one [`Setup`], ready to play any game by its number.
#[derive(Clone)]
pub struct Contest {
    setup: Setup,
    brains: Vec<Brain>,
    /// The cycle of seatings: game `g` uses the order at `g % len`.
    orders: Vec<Order>,
    /// Present when every strategy is weighted.
    lanes: Option<lanes::Program>,
    stop: Stop,
    /// The players as a command line would name them, if it can.
    arguments: Option<String>,
}

impl Contest {
    pub(crate) fn new(
        setup: Setup,
        brains: Vec<Brain>,
        stop: Stop,
        arguments: Option<String>,
    ) -> Result<Self> {
        setup.check(brains.len())?;
        let orders = setup.seating.cycle(brains.len());
        let weights: Option<Vec<_>> = brains.iter().map(Brain::weights).collect();
        // The lanes pack their dice in little-endian order.
        let lanes = weights
            .filter(|_| cfg!(target_endian = "little"))
            .map(|weights| lanes::Program::new(&setup, &weights, &orders));
        Ok(Self { setup, brains, orders, lanes, stop, arguments })
    }

    /// What is played.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How many are playing.
    pub fn players(&self) -> usize {
        self.brains.len()
    }

    /// Whether some strategy takes its decisions in batches.
    pub(crate) fn has_batches(&self) -> bool {
        self.brains.iter().any(|brain| matches!(brain, Brain::Batch(_)))
    }

    /// The engine that plays when `wanted` is asked for.
    pub fn engine(&self, wanted: Engine) -> Result<Engine> {
        match (wanted, self.lanes.is_some()) {
            (Engine::Auto, true) => Ok(Engine::Lanes(InstructionSet::best())),
            (Engine::Auto, false) => Ok(Engine::Scalar),
            (Engine::Lanes(_), false) => {
                refuse!("the lanes engine plays only strategies made of weights; use --engine auto or scalar")
            }
            _ => Ok(wanted),
        }
    }

    /// Plays the numbered games on this thread, and hands over each outcome, in no set order.
    ///
    /// Nothing is allocated, except by the strategies and for batches of their decisions.
    pub fn play(&self, engine: Engine, games: Range<u64>, mut sink: impl FnMut(&Outcome)) -> Result<()> {
        match (self.engine(engine)?, &self.lanes) {
            (Engine::Lanes(set), Some(program)) => program.play(self, set, games, &mut sink),
            _ if self.has_batches() => {
                batch::play(self, games, &mut sink).map_err(|error| self.with_replay(error))
            }
            _ => {
                games.into_iter().try_for_each(|game| self.replay(game, |_| ()).map(|outcome| sink(&outcome)))
            }
        }
    }

    /// Adds to a strategy's failure the command that shows it again.
    fn with_replay(&self, error: Error) -> Error {
        match (error, &self.arguments) {
            (Error::Strategy { game, message }, Some(players)) => {
                let command = format!("ludo replay {players} {} --game {game}", self.setup.as_flags());
                Error::Strategy { game, message: format!("{message}\nTo reproduce it: {command}") }
            }
            (error, _) => error,
        }
    }

    /// The outcome of a game before its first throw: who sits where, and who begins.
    #[inline]
    pub fn opening(&self, game: u64) -> Outcome {
        let order = self.orders[(game % self.orders.len() as u64) as usize];
        Outcome::opening(game, order, self.players(), self.setup.first_seat(game, self.players()))
    }
}
