//! Judging moves by playing games out.

use super::policy::{Policy, Scores};
use crate::dice::derive_seed;
use crate::game::{Decision, MAX_MOVES, Position, Rules};
use crate::play::{Playthrough, Reply};
use crate::{Result, Stop};

/// A rollout that lasts this long, with the move that it tries, is won by nobody.
pub const ROLLOUT_THROWS: u32 = 100_000;

/// The rollouts of one decision. Every move gets the same dice.
#[expect(missing_docs, reason = "the names say enough")]
pub struct Trial<'a> {
    pub rules: &'a Rules,
    /// By action, the position after its move, unless it has none or that ends the game.
    pub positions: [Option<Position>; MAX_MOVES],
    pub seats: usize,
    /// Whose wins are counted.
    pub mover: usize,
    /// For each position.
    pub games: u32,
    /// Each game's dice are derived from this and its number.
    pub seed: u64,
}

/// A quicker way to play some policy's rollouts, with the same results.
pub trait Accelerator: Send + Sync {
    /// The games won from each position. No player has finished in any.
    fn wins(&self, trial: &Trial<'_>, stop: &Stop) -> Result<[u32; MAX_MOVES]>;
}

impl Policy {
    /// For each move, the share of `games` that the mover then wins, with this policy in every seat.
    pub(super) fn rollout_chances(
        &self,
        decision: &Decision<'_>,
        games: u32,
        accelerator: Option<&dyn Accelerator>,
        stop: &Stop,
    ) -> Result<Scores> {
        let rules = decision.rules;
        let mover = decision.position.mover();
        let seats = decision.position.players();
        let mut trial = Trial { rules, positions: [None; _], seats, mover, games, seed: decision.seed() };
        let mut outright = [0; MAX_MOVES];
        for &candidate in decision.moves() {
            let action = usize::from(candidate.action);
            let mut after = *decision.position;
            match rules.play(&mut after, decision.die(), Some(candidate)).finisher(mover) {
                Some(winner) => {
                    outright[action] = games * u32::from(rules.side_of(winner) == rules.side_of(mover))
                }
                None => trial.positions[action] = Some(after),
            }
        }
        let is_for_a_place = (0..seats).any(|seat| rules.has_finished(decision.position, seat));
        let wins = match accelerator {
            Some(accelerator) if !is_for_a_place => accelerator.wins(&trial, stop)?,
            _ => self.wins(&trial, decision.game, stop)?,
        };
        Ok(std::array::from_fn(|action| f64::from(outright[action] + wins[action]) / f64::from(games)))
    }

    fn wins(&self, trial: &Trial<'_>, shown_number: u64, stop: &Stop) -> Result<[u32; MAX_MOVES]> {
        let rules = trial.rules;
        let mut wins = [0; MAX_MOVES];
        for (wins, position) in wins.iter_mut().zip(trial.positions) {
            let Some(position) = position else { continue };
            for number in 0..trial.games {
                stop.check()?;
                let dice_seed = derive_seed(trial.seed, number.into());
                let mut game = Playthrough::casual(rules, position, dice_seed, ROLLOUT_THROWS - 1);
                game.set_number(shown_number);
                game.play_on(rules, |game| self.move_in(game, rules, stop).map(Reply::Play), |_| ())?;
                *wins += u32::from(game.outcome().has_won(trial.mover));
            }
        }
        Ok(wins)
    }
}
