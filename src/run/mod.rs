//! A run: many numbered games between the same players, spread over threads and tallied.

mod coverage;
mod game_log;
mod report;
mod runner;
mod summary;
mod tally;
mod work;

pub(crate) use coverage::check_games;
pub use coverage::{Coverage, MAX_GAMES, Shard};
pub use game_log::GameColumns;
pub(crate) use game_log::{GameLog, RowsFile};
use ludolab_core::{Result, refuse};
pub(crate) use report::{player_rows, whereabouts};
pub(crate) use runner::Pace;
pub use runner::{Detail, Runner};
use serde::{Deserialize, Serialize};
pub use summary::{OrderSummary, PlayerSummary, Summary, ThrowsSummary};
pub(crate) use tally::Spread;
pub use tally::{NotableGame, PlayerTally, Tally};
pub(crate) use work::check_same;
pub use work::{Divisible, Work};

use crate::engine::{Contest, Outcome, Setup};
use crate::formats::record::Recorded;
use crate::player::Player;

/// What is to be played, and the tally of what has been.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    setup: Setup,
    players: Vec<Player>,
    coverage: Coverage,
    tally: Tally,
}

impl Run {
    /// A run of games `0..games`, none of them played yet.
    pub fn new(setup: Setup, players: Vec<Player>, games: u64) -> Result<Self> {
        setup.check(players.len())?;
        Ok(Self { coverage: Coverage::new(games)?, tally: Tally::new(players.len()), setup, players })
    }

    /// Like [`Work::advance`], but `watch` can also be given the new games' outcomes.
    pub fn play_watched(
        &mut self,
        runner: &Runner,
        detail: Detail,
        mut watch: impl FnMut(&Self, &[Outcome]) -> Result<()>,
    ) -> Result<()> {
        for games in self.coverage.missing() {
            runner.play(&runner.seat(&self.setup, &self.players)?, games, detail, |chunk| {
                self.coverage.add(chunk.games);
                self.tally.merge(&chunk.tally);
                watch(self, &chunk.outcomes)
            })?;
        }
        Ok(())
    }

    /// The players, in the order given.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The counts from the games played so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Makes sure that a run read from a record is sound.
    fn check(&self) -> Result<()> {
        self.setup.check(self.players.len())?;
        let played = self.coverage.clone().checked()?.played();
        if self.tally.games != played || !self.tally.is_consistent(self.players.len(), &self.setup) {
            refuse!("its tallies do not add up");
        }
        Ok(())
    }
}

impl Work for Run {
    fn advance(&mut self, runner: &Runner, watch: &mut dyn FnMut(&Self) -> Result<()>) -> Result<()> {
        self.play_watched(runner, Detail::Tally, |run, _| watch(run))
    }

    fn contests(&self, runner: &Runner) -> Result<Vec<Contest>> {
        Ok(vec![runner.seat(&self.setup, &self.players)?])
    }

    fn progress(&self) -> (u64, u64) {
        self.coverage.progress()
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn players_mut(&mut self) -> &mut [Player] {
        &mut self.players
    }
}

impl Divisible for Run {
    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn restrict(&mut self, shard: Option<Shard>) -> Result<()> {
        self.coverage.restrict(shard)
    }

    fn merge(&mut self, other: &Self) -> Result<()> {
        check_same(
            (&self.setup, &self.players, self.coverage.games()),
            (&other.setup, &other.players, other.coverage.games()),
        )?;
        self.coverage.merge(&other.coverage)?;
        self.tally.merge(&other.tally);
        Ok(())
    }
}

impl Recorded for Run {
    const KIND: &'static str = "run";
    const PROGRESS: &'static [&'static str] = &["/coverage/played", "/tally"];

    fn validate(&self) -> Result<()> {
        self.check()
    }
}
