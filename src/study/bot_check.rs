//! Checking an outside bot against the protocol.

use ludolab_core::family::AnyDecision;
use ludolab_core::game::Rules;
use ludolab_core::{Error, Result, Stop, refuse};
use serde::Serialize;

use crate::engine::{AnyGame, Contest, Setup};
use crate::player::Player;
use crate::strategy::{FamilyStrategy, SeatedBot};

/// As many decisions as the largest batch of a run.
const BATCH: usize = 256;

/// One thing that a bot must do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BotCheck {
    /// What was checked.
    pub check: String,
    /// What went wrong, if anything did.
    pub problem: Option<String>,
}

/// Puts a bot through the protocol at each size of table, stopping after the first failure.
pub fn check_bot(player: &Player, rules: &Rules, stop: &Stop) -> Result<Vec<BotCheck>> {
    let Some(bot) = player.bot() else {
        refuse!("`{}` is not an outside bot; write its command as in 'cmd:python3 bot.py'", player.name());
    };
    let mut checks = Vec::new();
    for players in rules.table_sizes() {
        let games = sample(rules, players, stop)?;
        let decisions: Vec<_> = games.iter().filter_map(|game| game.decision(rules)).collect();
        let mut current = "answers the greeting";
        let mut passed = |next: &'static str| {
            checks.push(BotCheck { check: format!("{players} players: {current}"), problem: None });
            current = next;
        };
        match bot
            .seat(rules, players, stop)
            .and_then(|seated| examine(&seated, &decisions, stop, &mut passed))
        {
            Ok(()) => passed(""),
            Err(Error::Failed(problem) | Error::Strategy { message: problem, .. }) => {
                let problem = problem.lines().next().map(str::to_owned);
                checks.push(BotCheck { check: format!("{players} players: {current}"), problem });
                break;
            }
            Err(other) => return Err(other),
        }
    }
    Ok(checks)
}

/// Calls `next` with the name of each check as it begins.
fn examine(
    bot: &SeatedBot,
    decisions: &[AnyDecision<'_>],
    stop: &Stop,
    next: &mut dyn FnMut(&'static str),
) -> Result<()> {
    next("chooses a legal move for one decision");
    bot.act(&decisions[..1], stop)?;
    next("chooses legal moves for a full batch");
    let answers = bot.act(decisions, stop)?;
    next("exits when its input ends");
    if !bot.leaves_when_asked() {
        return Err(Error::Failed("it was still running half a second later".into()));
    }
    next("chooses the same moves when started again and asked in another order");
    let reversed: Vec<_> = decisions.iter().rev().copied().collect();
    let again = bot.act(&reversed, stop)?;
    match decisions
        .iter()
        .zip(answers.iter().zip(again.iter().rev()))
        .find(|(_, (first, second))| first != second)
    {
        Some((decision, (&first, &second))) => {
            let name = |action: u8| decision.offer(action.into()).map_or(0, |offer| offer.name);
            Err(Error::Failed(format!(
                "it chose {} and then {} in {decision}; take randomness only from `seed` or `tie_break`, or runs will not repeat",
                name(first),
                name(second)
            )))
        }
        None => Ok(()),
    }
}

/// Moments with a choice, from all stages of random games.
fn sample(rules: &Rules, players: usize, stop: &Stop) -> Result<Vec<AnyGame>> {
    let contest =
        Contest::between(&Setup::new(rules.clone(), 0), &vec![Player::load("random")?; players], stop)?;
    let mut decisions = Vec::new();
    for game in 0..BATCH as u64 {
        contest.follow(game, |step| {
            if let Some((asked, _)) = step.choice(rules).filter(|_| decisions.len() < BATCH) {
                decisions.extend(AnyGame::at(rules, asked.position(), asked.throw(), decisions.len() as u64));
            }
        })?;
    }
    if decisions.is_empty() {
        refuse!("under {rules} there is never a choice to ask a bot about; use two or more pieces");
    }
    Ok(decisions)
}
