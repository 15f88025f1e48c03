//! What follows the search, on dice that it never saw: sifting new terms, and measuring the result.

use ludolab_core::Result;

use super::Tuning;
use crate::engine::{Contest, Setup};
use crate::player::Player;
use crate::run::Runner;
use crate::study::compare::{Pairs, play_pairs};
use crate::study::duel::{Duel, alone, fresh};

/// The fewest games of any measurement.
const LEAST_GAMES: u64 = 960;

/// One measurement of the strategy found.
pub(super) struct Trial<'a> {
    without: Option<String>,
    against: &'a Player,
    pub games: u64,
}

impl Tuning {
    /// The games against each opponent that make one of so many `parts` of the budget.
    fn share(&self, parts: u64) -> u64 {
        (self.budget / parts / self.opponents().len() as u64).max(LEAST_GAMES).next_multiple_of(24)
    }

    /// The games behind the result's win rate against each opponent that it was tuned on.
    pub(super) fn games_against_each(&self) -> u64 {
        self.share(20)
    }

    pub(super) fn dice_of_trial(&self, index: usize) -> Setup {
        fresh(&self.setup, 2 * index as u64 + 1)
    }

    /// A table for each of a `pair`, alone against the same opponent.
    pub(super) fn seat_both(
        &self,
        runner: &Runner,
        setup: &Setup,
        pair: &[Player; 2],
        against: &Player,
    ) -> Result<[Contest; 2]> {
        let [first, second] =
            pair.each_ref().map(|one| runner.seat(setup, &alone(one, against, self.table_size)));
        Ok([first?, second?])
    }

    /// The terms of the strategy found, each of which is also measured by leaving it out.
    pub(super) fn terms(&self) -> Vec<(String, f64)> {
        let found = self.heuristic();
        found.weights().filter(|term| term.1 != 0.0).map(|(key, weight)| (key.to_owned(), weight)).collect()
    }

    /// The pool, the others, and the pool again without each term in turn.
    pub(super) fn trials(&self) -> Vec<Trial<'_>> {
        let trial = |without: Option<&String>, games| {
            let without = without.cloned();
            move |against| Trial { without: without.clone(), against, games }
        };
        let mut trials: Vec<_> =
            self.opponents().iter().map(trial(None, self.games_against_each())).collect();
        trials.extend(self.others.iter().map(trial(None, self.share(200))));
        for (key, _) in &self.terms() {
            trials.extend(self.opponents().iter().map(trial(Some(key), self.share(100))));
        }
        trials
    }

    fn found_without(&self, key: &str) -> Result<Player> {
        Player::from_heuristic(key, self.heuristic().without(key)?)
    }

    pub(super) fn run_trial(&self, runner: &Runner, trial: &Trial<'_>) -> Result<Duel> {
        let player = trial.without.as_ref().map_or_else(|| self.found(), |key| self.found_without(key))?;
        let setup = self.dice_of_trial(self.results.len());
        Duel::play(runner, setup, alone(&player, trial.against, self.table_size), trial.games)
    }

    /// The next new term that has yet to prove itself. The last to be proposed goes first.
    pub(super) fn unsifted(&self) -> Option<String> {
        let discovery = &self.extension.discovery;
        discovery.proposed.iter().rev().nth(discovery.wins.len()).cloned()
    }

    /// Whether the strategy wins clearly more often with a term than without it.
    pub(super) fn wins_with(&self, runner: &Runner, key: &str) -> Result<bool> {
        let setup = fresh(&self.setup, u64::MAX - 1 - self.extension.discovery.wins.len() as u64);
        let pair = [self.found()?, self.found_without(key)?];
        let games = self.share(100);
        let mut all = Pairs::default();
        for (index, against) in (0..).zip(self.opponents()) {
            let tables = self.seat_both(runner, &setup, &pair, against)?;
            all.merge(play_pairs(runner, &tables, index * games..(index + 1) * games)?);
        }
        Ok(all.is_a_better())
    }
}
