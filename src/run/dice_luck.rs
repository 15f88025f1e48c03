//! Results with the luck of the dice taken out. They have the same mean as wins, and vary far less.

use std::sync::Arc;

use ludolab_core::game::{MAX_PLAYERS, Move};
use ludolab_core::{Result, refuse};
use serde::Serialize;

use super::Runner;
use crate::engine::{Contest, Outcome, Setup};
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats};
use crate::stats::Mean;
use crate::strategy::{Chances, Evaluator, chances_by_throw, expected};

/// What throwing `die` was worth to each seat. Measured from the mean over the six faces, it averages 0
/// however poor the judge is.
pub fn luck_of_throw(by_throw: &[(Option<Move>, Chances); 6], die: u8) -> Chances {
    let mean = expected(by_throw);
    std::array::from_fn(|seat| by_throw[usize::from(die) - 1].1[seat] - mean[seat])
}

/// How dice luck was subtracted from the win rates of a result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LuckSubtracted {
    /// The strategy that said what each throw was worth.
    pub judge: String,
    /// How many plain games would be as precise as each of these. `None` if the results did not vary.
    pub game_worth: Option<f64>,
}

impl LuckSubtracted {
    /// From the variance of a game's result, before and after.
    pub(crate) fn new(judge: &Player, before: f64, after: f64) -> Self {
        Self {
            judge: judge.name().to_owned(),
            game_worth: (before > 0.0 && after > 0.0).then(|| before / after),
        }
    }
}

impl Caveats {
    pub(crate) fn luck_subtracted(self, subtracted: Option<&LuckSubtracted>, games: u64) -> Self {
        let Some(LuckSubtracted { judge, game_worth }) = subtracted else { return self };
        let too_few = || Caveat::TooFewGames { to: "trust an interval with the luck subtracted".into() };
        self.and([Caveat::LuckSubtracted { judge: judge.clone(), game_worth: *game_worth }])
            .and((games < Mean::ENOUGH).then(too_few))
    }
}

/// Says what each throw of a game was worth.
pub struct LuckJudge(Arc<dyn Evaluator>);

impl LuckJudge {
    /// Refuses, before any work is done, a strategy that cannot judge these games.
    pub fn check(judge: &Player, setup: &Setup, players: usize) -> Result<()> {
        setup.rules.require_ludo("luck is subtracted")?;
        judge.evaluator(&setup.rules, players, &Default::default()).map(drop)
    }

    pub fn new(judge: &Player, setup: &Setup, players: usize, runner: &Runner) -> Result<Self> {
        judge.evaluator(&setup.rules, players, runner.stop()).map(Self)
    }

    /// Plays a game. By player, it gives 1 for a win or else 0, less the luck of every throw until the game was won.
    pub fn play(&self, contest: &Contest, game: u64) -> Result<(Outcome, [f64; MAX_PLAYERS])> {
        let rules = &contest.setup().rules;
        let mut luck = Chances::default();
        let mut is_won = false;
        let outcome = contest.replay(game, |step| {
            if !is_won {
                let of_throw = luck_of_throw(&chances_by_throw(&*self.0, rules, step.before), step.die);
                luck = std::array::from_fn(|seat| luck[seat] + of_throw[seat]);
                is_won = step.played.finisher(step.before.mover()).is_some();
            }
        })?;
        let mut results = [0.0; MAX_PLAYERS];
        for (seat, &player) in outcome.seating().iter().enumerate() {
            results[usize::from(player)] = f64::from(outcome.has_won(seat)) - luck[seat];
        }
        Ok((outcome, results))
    }
}

/// Makes sure that sums read from a record are of so many games.
pub fn check_counts(results: &[Mean], games: u64) -> Result<()> {
    if results.iter().any(|mean| mean.count() != games) {
        refuse!("its tallies do not add up");
    }
    Ok(())
}
