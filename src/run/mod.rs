//! A run: many numbered games between the same players, spread over threads and tallied.

mod runner;
mod summary;
mod tally;

use serde::{Deserialize, Serialize};

pub use runner::Runner;
pub use summary::{OrderSummary, PlayerSummary, Summary, ThrowsSummary};
pub use tally::{NotableGame, PlayerTally, Tally};

use crate::engine::{Outcome, Setup};
use crate::error::{Result, refuse};
use crate::player::Player;

/// The most games in one run: over a week of a fast core. No 64-bit counter overflows below it.
pub const MAX_GAMES: u64 = 1_000_000_000_000;

/// What is to be played, and the tally of what has been.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    setup: Setup,
    players: Vec<Player>,
    games: u64,
    tally: Tally,
}

impl Run {
    /// A run of games `0..games`, none of them played yet.
    pub fn new(setup: Setup, players: Vec<Player>, games: u64) -> Result<Self> {
        setup.check(players.len())?;
        check_games(games)?;
        Ok(Self { tally: Tally::new(players.len()), setup, players, games })
    }

    /// Plays the games.
    pub fn play(&mut self, runner: &Runner) -> Result<()> {
        self.play_watched(runner, Detail::Tally, |_, _| Ok(()))
    }

    /// Plays the games, and shows the run to `watch` each time that its tally has grown.
    pub fn play_watched(
        &mut self,
        runner: &Runner,
        detail: Detail,
        mut watch: impl FnMut(&Self, &[Outcome]) -> Result<()>,
    ) -> Result<()> {
        let contest = runner.seat(&self.setup, &self.players)?;
        runner.play(&contest, self.tally.games..self.games, detail, |chunk| {
            self.tally.merge(&chunk.tally);
            watch(self, &chunk.outcomes)
        })
    }

    /// Makes sure that a run read from a record is sound.
    pub(crate) fn check(&self) -> Result<()> {
        self.setup.check(self.players.len())?;
        check_games(self.games)?;
        if self.tally.games > self.games
            || !self.tally.is_consistent(self.players.len(), self.setup.throw_limit)
        {
            refuse!("its tallies do not add up");
        }
        Ok(())
    }

    /// The rules, the seed and the seating.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The players, in the order given.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// How many games the whole run has.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The counts from the games played so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}

/// How much is kept of each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only its part in the tally.
    Tally,
    /// Its outcome too, in game order.
    Outcomes,
}

pub(crate) fn check_games(games: u64) -> Result<()> {
    if !(1..=MAX_GAMES).contains(&games) {
        refuse!("the number of games must be from 1 to 1e12, not {games}; try --games 1M");
    }
    Ok(())
}
