//! One strategy alone against a table of another: the measurement that most studies are made of.

use ludolab_core::dice::derive_seed;
use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};

use crate::engine::Setup;
use crate::player::Player;
use crate::report::text::{WORDS_THEN_NUMBERS, opponents, percent, percent_interval, table, thousands};
use crate::run::{Run, Runner, Work};
use crate::stats::Estimate;

/// One strategy's results, alone against a table of another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Duel {
    /// The one.
    pub strategy: String,
    /// The strategy in every other seat.
    pub against: String,
    /// Games played.
    pub games: u64,
    /// Games that the one won.
    pub wins: u64,
    /// Wins over games.
    pub win_rate: f64,
    /// The low end of its 95% interval.
    pub ci_low: f64,
    /// The high end.
    pub ci_high: f64,
}

/// `one`, and then `against` in the other seats of a table of `size`.
pub(super) fn alone(one: &Player, against: &Player, size: usize) -> Vec<Player> {
    std::iter::once(one).chain(std::iter::repeat_n(against, size.saturating_sub(1))).cloned().collect()
}

/// The same setup with dice of its own, for the `part`th piece of a study.
pub(super) fn fresh(setup: &Setup, part: u64) -> Setup {
    setup.with_seed(derive_seed(!setup.seed, part))
}

impl Duel {
    pub(super) fn new(strategy: &str, against: &str, wins: u64, games: u64) -> Self {
        let Estimate { value: win_rate, ci_low, ci_high } = Estimate::rate(wins, games);
        Self {
            strategy: strategy.to_owned(),
            against: against.to_owned(),
            games,
            wins,
            win_rate,
            ci_low,
            ci_high,
        }
    }

    /// Plays at least `games` games, in whole cycles of seatings, between players seated by [`alone`].
    pub(super) fn play(runner: &Runner, setup: Setup, table: Vec<Player>, games: u64) -> Result<Self> {
        setup.check(table.len())?;
        let games = games.next_multiple_of(setup.seating.cycle_length(table.len()));
        let mut run = Run::new(setup, table, games)?;
        run.play(runner)?;
        Ok(Self::new(run.players()[0].name(), run.players()[1].name(), run.tally().players[0].wins(), games))
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.wins > self.games || *self != Self::new(&self.strategy, &self.against, self.wins, self.games)
        {
            refuse!("its tallies do not add up");
        }
        Ok(())
    }

    /// The win rate with its interval.
    pub fn estimate(&self) -> Estimate {
        Estimate { value: self.win_rate, ci_low: self.ci_low, ci_high: self.ci_high }
    }

    pub(super) fn variance(&self) -> f64 {
        self.win_rate * (1.0 - self.win_rate) / self.games.max(1) as f64
    }
}

/// A row for each duel, which is given with the size of its table.
pub(super) fn duel_table(title: &str, duels: impl Iterator<Item = (usize, Duel)>) -> String {
    let row = |(players, duel): (usize, Duel)| {
        vec![
            opponents(players, &duel.against),
            percent(duel.win_rate),
            percent_interval(duel.ci_low, duel.ci_high),
            thousands(duel.games),
        ]
    };
    table(&[title, "win rate", "95% interval", "games"], &WORDS_THEN_NUMBERS, duels.map(row))
}
