//! One game in an arena, with what it takes to play it again.

use std::num::NonZeroU32;

use ludolab_core::Result;

use crate::engine::{Contest, Playthrough};

/// One game in an arena.
#[derive(Clone, Debug)]
pub struct Episode {
    game: Playthrough,
    pub(super) seed: u64,
    pub(super) number: u64,
    /// The action of each choice, whoever made it.
    pub(super) choices: Vec<u8>,
    seat: usize,
    /// How many more choices its agents may make, if there is a limit.
    steps_left: Option<u32>,
}

impl Episode {
    pub(super) fn new(contest: &Contest, number: u64, step_limit: Option<NonZeroU32>) -> Self {
        Self {
            game: contest.begin(number),
            seed: contest.setup().seed,
            number,
            choices: Vec::new(),
            seat: 0,
            steps_left: step_limit.map(NonZeroU32::get),
        }
    }

    /// The game, which is at an agent's choice or is over.
    pub fn game(&self) -> &Playthrough {
        &self.game
    }

    /// The seat of the agent that was last asked.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Whether it is won, or has reached the limit on throws or on steps.
    pub fn is_over(&self) -> bool {
        self.game.is_over() || self.is_out_of_steps()
    }

    pub(super) fn is_out_of_steps(&self) -> bool {
        self.steps_left == Some(0)
    }

    /// The legal actions, in order.
    pub fn actions(&self) -> impl Iterator<Item = u8> {
        self.game.moves().iter().map(|legal| legal.action)
    }

    /// Plays the throws that leave no choice. The first `agents` players are agents.
    pub(super) fn play_forced(&mut self, contest: &Contest, agents: usize) -> Result<()> {
        if contest.play_until_choice(&mut self.game, |_| true)? && self.game.player() < agents {
            self.seat = self.game.position().mover();
        }
        Ok(())
    }

    /// Takes a legal action, and plays on to anyone's next choice.
    pub(super) fn choose(&mut self, contest: &Contest, agents: usize, action: u8) -> Result<()> {
        if self.game.player() < agents {
            self.steps_left = self.steps_left.map(|left| left.saturating_sub(1));
        }
        self.choices.push(action);
        self.game.take_action(&contest.setup().rules, action);
        self.play_forced(contest, agents)
    }
}
