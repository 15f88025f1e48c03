//! Playing positions out, with one heuristic in every seat.

use ludolab_core::dice::derive_seed;
use ludolab_core::family::AnyPosition;
use ludolab_core::game::{MAX_PIECES, Rules};
use ludolab_core::play::{Finish, Outcome};
use ludolab_core::strategy::{Accelerator, Heuristic, ROLLOUT_THROWS, Trial};
use ludolab_core::{InstructionSet, Result, Stop};

use crate::kernel;
use crate::queue::{Queue, Start};
use crate::scoring::Scoring;
use crate::view::Shape;

/// A heuristic, compiled to play rollouts at one size of table.
pub struct Rollouts {
    scoring: [Option<Scoring>; 1],
    set: InstructionSet,
}

impl Rollouts {
    /// `None` unless the game is Ludo.
    pub fn new(heuristic: &Heuristic, rules: &Rules, seats: usize, set: InstructionSet) -> Option<Self> {
        (rules.relative().is_none() && kernel::CAN_RUN)
            .then(|| Self { scoring: [Some(Scoring::new(heuristic, rules, seats))], set })
    }
}

impl Accelerator for Rollouts {
    fn wins(&self, trial: &Trial<'_>, stop: &Stop) -> Result<[u32; MAX_PIECES]> {
        let positions = trial.positions.map(|position| position.map(AnyPosition::Ludo));
        let tried = (0..).zip(&positions).filter_map(|(piece, position)| Some((piece, position.as_ref()?)));
        let mut starts = tried.flat_map(|(piece, position)| {
            let mut opening = Outcome::casual(trial.seats, position.mover());
            opening.game = piece;
            (0..trial.games).map(move |number| Start {
                opening,
                position,
                game_seed: derive_seed(trial.seed, number.into()),
                strategies: [0; _],
            })
        });
        let mut wins = [0; MAX_PIECES];
        let mut queue = Queue {
            rules: trial.rules,
            shape: Shape::new(*trial.rules.options(), trial.seats, Finish::Winner),
            throw_limit: ROLLOUT_THROWS,
            strategies: &self.scoring,
            seated: [1; _],

            starts: &mut starts,
            ask: &mut |_, _, _| unreachable!("every seat is scored"),
            sink: &mut |outcome| {
                wins[outcome.game as usize] +=
                    u32::from(outcome.has_won(trial.mover) && outcome.throws < ROLLOUT_THROWS);
                stop.check()
            },
        };
        kernel::play(self.set, &mut queue).map(|()| wins)
    }
}
