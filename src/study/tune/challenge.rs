//! Holding what the search found against the strategy that it began with.

use ludolab_core::Result;
use serde::Serialize;

use super::Tuning;
use crate::player::Player;
use crate::run::Runner;
use crate::stats::Estimate;
use crate::study::compare::{Pairs, play_pairs};

/// The start and what the search found, each against the same opponents on the same fresh dice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The win rate of the start.
    pub before: Estimate,
    /// That of what the search found.
    pub after: Estimate,
    /// The second less the first.
    pub gain: Estimate,
    /// Whether that is too little to show that the start is beaten, so that the start is the result.
    pub start_kept: bool,
}

impl Change {
    /// From games in which A is what was found, and B the start.
    pub(in crate::study) fn of(pairs: Pairs) -> Self {
        let [after, before] = pairs.rates();
        Self { before, after, gain: pairs.gap(), start_kept: !pairs.is_a_better() }
    }
}

impl Tuning {
    /// The strategy as it was given. A bot's command has no values yet, and gets the middle of each range.
    pub(super) fn starting_player(&self) -> Result<Player> {
        let subject = self.subject();
        match subject.heuristic() {
            Some(heuristic) => Player::from_heuristic("tuned", heuristic),
            None => self.space().player("tuned", &self.space().origin()),
        }
    }

    /// How many opponents both are to meet. A record from before version 3 may be past that point without them.
    pub(super) fn challenges_wanted(&self) -> usize {
        if self.results.is_empty() { self.opponents().len() } else { self.challenges.len() }
    }

    /// Plays both against the next opponent, on the dice of that opponent's trial.
    pub(super) fn challenge(&mut self, runner: &Runner) -> Result<()> {
        let index = self.challenges.len();
        let pair = [self.candidate()?, self.starting_player()?];
        let tables = self.seat_both(runner, &self.dice_of_trial(index), &pair, &self.opponents()[index])?;
        self.challenges.push(play_pairs(runner, &tables, 0..self.games_against_each())?);
        Ok(())
    }

    /// Before and after, once both have met every opponent.
    pub(super) fn change(&self) -> Option<Change> {
        let mut all = Pairs::default();
        self.challenges.iter().for_each(|&pairs| all.merge(pairs));
        (self.challenges.len() == self.opponents().len()).then(|| Change::of(all))
    }

    pub(in crate::study) fn keeps_start(&self) -> bool {
        self.change().is_some_and(|change| change.start_kept)
    }
}
