//! Holding what the search found against the strategy that it began with.

use ludolab_core::Result;

use super::Tuning;
use crate::player::Player;
use crate::run::Runner;
use crate::study::Change;
use crate::study::compare::{Pairs, play_pairs};

impl Tuning {
    /// The strategy as it was given. A bot's command has no values yet, and gets the middle of each range.
    pub(super) fn starting_player(&self) -> Result<Player> {
        let subject = self.subject();
        match subject.heuristic() {
            Some(heuristic) => Player::from_heuristic("tuned", heuristic),
            None => self.space().player("tuned", &self.space().origin()),
        }
    }

    /// How many opponents both are to meet. A record from before version 3 may have begun its trials with none met.
    pub(super) fn challenges_wanted(&self) -> usize {
        if self.results.is_empty() { self.opponents().len() } else { self.challenges.len() }
    }

    /// Plays both against the next opponent, on the dice of that opponent's trial.
    pub(super) fn challenge(&mut self, runner: &Runner) -> Result<()> {
        let index = self.challenges.len();
        let pair = [&self.candidate()?, &self.starting_player()?];
        let (setup, against) = (self.dice_of_trial(index), &self.opponents()[index]);
        let games = 0..self.games_against_each();
        self.challenges.push(play_pairs(runner, &setup, pair, against, self.table_size, games)?);
        Ok(())
    }

    /// Before and after, once both have met every opponent.
    pub(super) fn change(&self) -> Option<Change> {
        let mut all = Pairs::default();
        self.challenges.iter().for_each(|&pairs| all.merge(pairs));
        (self.challenges.len() == self.opponents().len()).then(|| Change::of(all, !all.is_a_better()))
    }

    /// Whichever won more, however narrowly: what the search found, or `None` for the start.
    pub(in crate::study) fn likely_improvement(&self) -> Result<Option<Player>> {
        self.change().is_some_and(|change| change.gain.value > 0.0).then(|| self.candidate()).transpose()
    }

    pub(super) fn keeps_start(&self) -> bool {
        self.change().is_some_and(|change| change.start_kept)
    }
}
