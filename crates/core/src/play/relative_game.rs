//! The scalar game loop of Pachisi and Sorry!.

use super::outcome::Outcome;
use super::progress::Progress;
use crate::Result;
use crate::dice::DecisionSeed;
use crate::draws::{Draw, Draws};
use crate::family::{Choice, Choices, Decision, State, ask};
use crate::game::{Played, Rules};

/// One throw or card of Pachisi or Sorry!, as a replay shows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RelativeStep<'a> {
    /// The position, the throw and the choices.
    pub decision: Decision<'a>,
    /// The index of the choice that was made.
    pub chosen: usize,
    /// What it did.
    pub played: Played,
    /// The position after it.
    pub after: &'a State,
}

impl<'a> RelativeStep<'a> {
    /// The choice that was made.
    pub fn choice(&self) -> &'a Choice {
        &self.decision.choices[self.chosen]
    }
}

/// A game of Pachisi or Sorry! under way, with the mover's throw or card drawn.
#[derive(Clone, Debug)]
pub struct RelativeGame {
    pub(super) state: State,
    pub(super) draw: Draw,
    choices: Choices,
    draws: Draws,
    game_seed: u64,
    pub(super) progress: Progress,
}

impl RelativeGame {
    pub(super) fn new(state: State, progress: Progress, game_seed: u64) -> Self {
        let relative = state.relative();
        let mut draws = ask!(relative, draws(game_seed, state.players()));
        let draw = ask!(relative, draw(&state, &mut draws));
        let mut game = Self { state, draw, choices: Choices::NONE, draws, game_seed, progress };
        game.find_choices();
        game
    }

    /// A game outside any run, whose decisions show this `number`. It goes on until the next player finishes.
    pub(crate) fn casual(state: State, seed: u64, throw_limit: u32, number: u64) -> Self {
        let mut progress = Progress::casual(state.players(), state.mover(), throw_limit);
        progress.so_far.game = number;
        Self::new(state, progress, seed)
    }

    #[inline]
    pub(super) fn find_choices(&mut self) {
        self.choices.clear();
        if !self.progress.is_over() {
            ask!(self.state.relative(), add_choices(&self.state, self.draw.throw, &mut self.choices));
        }
    }

    /// It has no choices once the game is over.
    #[inline]
    pub(super) fn decision<'a>(&'a self, rules: &'a Rules) -> Decision<'a> {
        Decision {
            rules,
            state: &self.state,
            draw: self.draw,
            choices: &self.choices,
            game: self.progress.so_far.game,
            seed: DecisionSeed::InGame(self.game_seed, self.progress.so_far.throws),
        }
    }

    /// Makes the choice with this index, shows it to `watch`, and draws again.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        rules: &Rules,
        chosen: usize,
        watch: impl FnOnce(&RelativeStep<'_>),
    ) -> Played {
        let before = self.state;
        let played = self.state.play(self.draw.throw, &self.choices[chosen]);
        let decision = Decision { state: &before, ..self.decision(rules) };
        watch(&RelativeStep { decision, chosen, played, after: &self.state });
        self.progress.count(before.mover(), &played);
        self.draw = ask!(before.relative(), draw(&self.state, &mut self.draws));
        self.find_choices();
        played
    }

    /// Asks `reply` for each player's choices and shows them to `watch`, until the game is over or it gives none.
    #[inline]
    pub fn play_on(
        &mut self,
        rules: &Rules,
        mut reply: impl FnMut(usize, &Decision<'_>) -> Result<Option<usize>>,
        mut watch: impl FnMut(&RelativeStep<'_>),
    ) -> Result<()> {
        while !self.progress.is_over() {
            let player = self.progress.so_far.player_in(self.state.mover());
            let Some(chosen) = reply(player, &self.decision(rules))? else { break };
            self.play(rules, chosen, &mut watch);
        }
        Ok(())
    }

    /// How the game has gone. Nobody has a place until it is decided.
    pub fn outcome(&self) -> Outcome {
        self.progress.outcome(self.state.has_teams())
    }
}
