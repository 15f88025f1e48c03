//! How a policy plays Pachisi and Sorry!, and so any game of the family.

use super::custom::ONLY_LUDO;
use super::policy::{Mistake, Policy};
use super::rollouts::ROLLOUT_THROWS;
use crate::dice::derive_seed;
use crate::family::{AnyDecision, Choice, Decision, MAX_CHOICES};
use crate::game::Rules;
use crate::play::{AnyGame, RelativeGame};
use crate::{Result, Stop, refuse};

impl Policy {
    /// What it thinks of each choice. A policy that only picks one scores it 1, and the rest 0.
    fn choice_scores(&self, decision: &Decision<'_>, stop: &Stop) -> Result<[f64; MAX_CHOICES]> {
        let measure = |feature, choice: &Choice| decision.feature(feature, choice);
        let mut scores = [0.0; MAX_CHOICES];
        for (index, choice) in decision.choices.iter().enumerate() {
            scores[index] = match self {
                Self::Weighted(weights) => weights.sum(|feature| measure(feature, choice)) as f64,
                Self::Formulas(heuristic) => return Ok(heuristic.rank(decision.choices, measure)),
                Self::Rollouts { games, policy, .. } => policy.play_out(decision, choice, *games, stop)?,
                _ => {
                    scores[self.pick(decision, stop)?] = 1.0;
                    break;
                }
            };
        }
        Ok(scores)
    }

    /// The share of `games` that the mover wins after a choice. All choices get the same cowries or shuffles.
    fn play_out(&self, decision: &Decision<'_>, choice: &Choice, games: u32, stop: &Stop) -> Result<f64> {
        let mut after = *decision.state;
        if after.play(decision.throw(), choice).mover_finished {
            return Ok(1.0);
        }
        let mut wins = 0;
        for number in 0..games {
            stop.check()?;
            let seed = derive_seed(decision.seed(), number.into());
            let mut game = RelativeGame::casual(after, seed, ROLLOUT_THROWS - 1, decision.game);
            game.play_on(decision.rules, |_, asked| self.pick(asked, stop).map(Some), |_| ())?;
            wins += u32::from(game.outcome().has_won(decision.state.mover()));
        }
        Ok(f64::from(wins) / f64::from(games))
    }

    /// The index of its choice. It is asked only when there are two or more.
    #[inline]
    pub fn pick(&self, decision: &Decision<'_>, stop: &Stop) -> Result<usize> {
        match self {
            Self::Weighted(weights) if weights.is_empty() => Ok(decision.any()),
            _ if decision.choices.len() == 1 => Ok(0),
            _ => self.ponder(decision, stop),
        }
    }

    fn ponder(&self, decision: &Decision<'_>, stop: &Stop) -> Result<usize> {
        match self {
            Self::Weighted(_) | Self::Formulas(_) | Self::Rollouts { .. } => {
                Ok(decision.best_of(&self.choice_scores(decision, stop)?))
            }
            Self::Weakened(policy, mistakes) => match mistakes.made(decision.seed()) {
                Some(Mistake::Worst) => {
                    Ok(decision.best_of(&policy.choice_scores(decision, stop)?.map(|score| -score)))
                }
                Some(Mistake::Random) => Ok(decision.any()),
                None => policy.pick(decision, stop),
            },
            Self::Batch(strategy) => {
                let asked = AnyDecision::Relative(*decision);
                asked.check(strategy.act(&[asked], stop)?.first().copied()).map(usize::from)
            }
            Self::Judging(_) | Self::Single(_) => refuse!("{ONLY_LUDO}"),
        }
    }

    /// Its action in a decision of any game. A forced move is made without asking it.
    pub fn act(&self, decision: &AnyDecision<'_>, stop: &Stop) -> Result<u8> {
        match decision {
            AnyDecision::Ludo(decision) if decision.moves().len() == 1 => Ok(decision.moves()[0].piece),
            AnyDecision::Ludo(decision) => Ok(self.choose(decision, stop)?.piece),
            AnyDecision::Relative(decision) => Ok(self.pick(decision, stop)? as u8),
        }
    }

    /// Its [`scores`](Self::scores) in a decision of any game, by action.
    pub fn action_scores(&self, decision: &AnyDecision<'_>, stop: &Stop) -> Result<Vec<f64>> {
        match decision {
            AnyDecision::Ludo(decision) => self.scores(decision, stop).map(Vec::from),
            AnyDecision::Relative(decision) => self.choice_scores(decision, stop).map(Vec::from),
        }
    }
}

impl AnyGame {
    /// Lets each player's policy play until one who `is_asked` has a choice. False if the game ends first.
    pub fn play_until_choice(
        &mut self,
        rules: &Rules,
        policies: &[Policy],
        stop: &Stop,
        is_asked: impl Fn(usize) -> bool,
    ) -> Result<bool> {
        let game = match self {
            Self::Ludo(game) => return game.play_until_choice(rules, policies, stop, is_asked),
            Self::Relative(game) => game,
        };
        let reply = |player, decision: &Decision<'_>| match is_asked(player) && decision.choices.len() > 1 {
            true => Ok(None),
            false => policies[player].pick(decision, stop).map(Some),
        };
        game.play_on(rules, reply, |_| ())?;
        Ok(!self.is_over())
    }
}
