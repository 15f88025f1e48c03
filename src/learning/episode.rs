//! One game in an arena, with what it takes to play it again.

use std::num::NonZeroU32;

use ludolab_core::Result;
use ludolab_core::game::Move;

use crate::engine::{Contest, Playout};

/// One game in an arena.
#[derive(Clone, Debug)]
pub struct Episode {
    playout: Playout,
    pub(super) seed: u64,
    pub(super) game: u64,
    /// The piece that moved at each choice, whoever made it.
    pub(super) choices: Vec<u8>,
    seat: usize,
    /// How many more choices its agents may make, if there is a limit.
    steps_left: Option<u32>,
}

impl Episode {
    pub(super) fn new(contest: &Contest, game: u64, step_limit: Option<NonZeroU32>) -> Self {
        Self {
            playout: Playout::new(contest, game),
            seed: contest.setup().seed,
            game,
            choices: Vec::new(),
            seat: 0,
            steps_left: step_limit.map(NonZeroU32::get),
        }
    }

    /// The game, which is at an agent's choice or is over.
    pub fn playout(&self) -> &Playout {
        &self.playout
    }

    /// The seat of the agent that was last asked.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Whether it is won, or has reached the limit on throws or on steps.
    pub fn is_over(&self) -> bool {
        self.playout.moves().is_empty() || self.is_out_of_steps()
    }

    pub(super) fn is_out_of_steps(&self) -> bool {
        self.steps_left == Some(0)
    }

    /// The legal move of a piece.
    pub(super) fn move_of(&self, piece: i64) -> Option<Move> {
        self.playout.moves().iter().copied().find(|legal| i64::from(legal.piece) == piece)
    }

    /// Plays the throws that leave no choice. The first `agents` players are agents.
    pub(super) fn play_forced(&mut self, contest: &Contest, agents: usize) -> Result<()> {
        if self.playout.play_until_choice(contest, |_| true)? && self.playout.player() < agents {
            self.seat = self.playout.position().mover();
        }
        Ok(())
    }

    /// Makes a choice, and plays on to anyone's next.
    pub(super) fn choose(&mut self, contest: &Contest, agents: usize, chosen: Move) -> Result<()> {
        if self.playout.player() < agents {
            self.steps_left = self.steps_left.map(|left| left.saturating_sub(1));
        }
        self.choices.push(chosen.piece);
        self.playout.play(contest, Some(chosen));
        self.play_forced(contest, agents)
    }
}
