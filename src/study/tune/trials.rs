//! Measuring the result, and what each of its terms is worth, on dice that the search never saw.

use ludolab_core::Result;
use ludolab_core::game::USUAL_ARMS;

use super::Tuning;
use crate::engine::{Seating, Setup};
use crate::player::Player;
use crate::run::Runner;
use crate::study::duel::{Duel, alone, fresh_dice};

/// The fewest games of any measurement.
pub(super) const LEAST_GAMES: u64 = 960;

/// One measurement of the strategy found.
pub(super) struct Trial<'a> {
    /// The term that is left out, if any.
    without: Option<String>,
    against: &'a Player,
    pub games: u64,
}

impl Tuning {
    /// The games against each opponent that make one of so many `parts` of the budget.
    pub(super) fn budget_share(&self, parts: u64) -> u64 {
        self.in_whole_rounds((self.budget / parts / self.opponents().len() as u64).max(LEAST_GAMES))
    }

    /// At least so many `games`, in whole rounds of seatings. Tables of two to four all count in the 24 of the largest.
    pub(super) fn in_whole_rounds(&self, games: u64) -> u64 {
        games.next_multiple_of(Seating::Mixed.round_length(self.table_size.max(USUAL_ARMS)))
    }

    /// The games behind the result's win rate against each opponent that it was tuned on.
    pub(super) fn games_against_each(&self) -> u64 {
        self.budget_share(20)
    }

    pub(super) fn dice_of_trial(&self, index: usize) -> Setup {
        fresh_dice(&self.setup, 2 * index as u64 + 1)
    }

    /// The terms of the strategy found, each of which is also measured by leaving it out.
    pub(super) fn terms(&self) -> Vec<(String, f64)> {
        let found = self.heuristic();
        found.weights().filter(|term| term.1 != 0.0).map(|(key, weight)| (key.to_owned(), weight)).collect()
    }

    /// Against the opponents, against the others, and against the opponents again without each term in turn.
    pub(super) fn trials(&self) -> Vec<Trial<'_>> {
        let trial = |without: Option<&String>, games| {
            let without = without.cloned();
            move |against| Trial { without: without.clone(), against, games }
        };
        let mut trials: Vec<_> =
            self.opponents().iter().map(trial(None, self.games_against_each())).collect();
        trials.extend(self.others.iter().map(trial(None, self.budget_share(200))));
        for (key, _) in &self.terms() {
            trials.extend(self.opponents().iter().map(trial(Some(key), self.budget_share(100))));
        }
        trials
    }

    pub(super) fn found_without(&self, key: &str) -> Result<Player> {
        Player::from_heuristic(key, self.heuristic().without(key)?)
    }

    pub(super) fn run_trial(&self, runner: &Runner, trial: &Trial<'_>) -> Result<Duel> {
        let player = trial.without.as_ref().map_or_else(|| self.found(), |key| self.found_without(key))?;
        let setup = self.dice_of_trial(self.results.len());
        Duel::play(runner, setup, alone(&player, trial.against, self.table_size), trial.games)
    }
}
