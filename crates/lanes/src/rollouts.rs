//! Playing positions out, with one heuristic in every seat.

use ludolab_core::dice::derive_seed;
use ludolab_core::game::{Ludo, MAX_MOVES, Rules};
use ludolab_core::play::{Finish, Outcome};
use ludolab_core::strategy::{Accelerator, Heuristic, ROLLOUT_THROWS, Trial};
use ludolab_core::{InstructionSet, Result, Stop};

use crate::kernel;
use crate::queue::{Queue, Start};
use crate::scoring::Scoring;
use crate::shape::Facts;

/// A heuristic, compiled to play rollouts at one size of table.
pub struct Rollouts {
    scoring: [Option<Scoring>; 1],
    set: InstructionSet,
}

impl Rollouts {
    /// Whether the lanes have rollouts for a game.
    pub fn plays(rules: &Rules) -> bool {
        rules.game_as::<Ludo>().is_some()
    }

    /// `None` unless they [play](Self::plays) the game on this processor, and its formulas fit in 32 bits.
    pub fn new(heuristic: &Heuristic, rules: &Rules, seats: usize, set: InstructionSet) -> Option<Self> {
        if !(Self::plays(rules) && kernel::CAN_RUN) {
            return None;
        }
        Some(Self { scoring: [Some(Scoring::new(heuristic, rules, seats)?)], set })
    }
}

impl Accelerator for Rollouts {
    fn wins(&self, trial: &Trial<'_>, stop: &Stop) -> Result<[u32; MAX_MOVES]> {
        stop.check()?;
        let tried =
            (0..).zip(&trial.positions).filter_map(|(action, position)| Some((action, position.as_ref()?)));
        let mut starts = tried.flat_map(|(action, position)| {
            let mut opening = Outcome::casual(trial.seats, position.mover());
            opening.game = action;
            (0..trial.games).map(move |number| Start {
                opening,
                position,
                game_seed: derive_seed(trial.seed, number.into()),
                strategies: [0; _],
            })
        });
        let mut wins = [0; MAX_MOVES];
        let mut queue = Queue {
            rules: trial.rules,
            facts: &Facts::new(*trial.rules.options(), trial.seats, Finish::Winner),
            throw_limit: ROLLOUT_THROWS - 1,
            stop,
            strategies: &self.scoring,
            seated: [1; _],

            starts: &mut starts,
            ask: &mut |_, _, _| unreachable!("every seat is scored"),
            sink: &mut |outcome| {
                wins[outcome.game as usize] += u32::from(outcome.has_won(trial.mover));
                Ok(())
            },
        };
        kernel::play(self.set, &mut queue).map(|()| wins)
    }
}
