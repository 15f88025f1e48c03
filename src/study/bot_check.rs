//! Checking an outside bot against the protocol.

use std::sync::Arc;

use ludolab_core::game::{Decision, Rules};
use ludolab_core::{Error, Result, Stop, refuse};
use rayon::prelude::*;
use serde::Serialize;

use crate::engine::{Contest, Playthrough, Setup};
use crate::player::Player;
use crate::report::text::counted;
use crate::run::Runner;
use crate::strategy::{Bot, Policy, SeatedBot};

/// As many decisions as the largest batch of a run.
const BATCH: usize = 256;
/// The decisions in which a bot is held to a quick strategy, at each size of table.
const COMPARED: usize = 80 * BATCH;
/// Some games never end, so no more of one than this is sampled.
const SAMPLED_THROWS: u32 = 10_000;

/// One thing that a bot must do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BotCheck {
    /// What was checked.
    pub check: String,
    /// What went wrong, if anything did.
    pub problem: Option<String>,
}

fn bot_of(player: &Player) -> Result<&Arc<Bot>> {
    match player.bot() {
        Some(bot) => Ok(bot),
        None => {
            refuse!("`{}` is not an outside bot; write its command as in 'cmd:python3 bot.py'", player.name())
        }
    }
}

/// The first line of what a bot did wrong. Any other error is passed on.
fn problem_in(result: Result<()>) -> Result<Option<String>> {
    match result {
        Ok(()) => Ok(None),
        Err(Error::Failed(problem) | Error::Strategy { message: problem, .. }) => {
            Ok(problem.lines().next().map(str::to_owned))
        }
        Err(other) => Err(other),
    }
}

/// Puts a bot through the protocol at each size of table, stopping after the first failure.
pub fn check_bot(player: &Player, rules: &Rules, stop: &Stop) -> Result<Vec<BotCheck>> {
    let bot = bot_of(player)?;
    let mut checks = Vec::new();
    for players in rules.table_sizes() {
        let games = sample(rules, &vec![Player::built_in("random")?; players], BATCH, stop)?;
        let decisions: Vec<_> = games.iter().filter_map(|game| game.decision(rules)).collect();
        let mut begun = vec!["answers the greeting"];
        let examined =
            bot.seat(rules, players, stop).and_then(|seated| examine(&seated, &decisions, stop, &mut begun));
        let passed = |check| BotCheck { check: format!("{players} players: {check}"), problem: None };
        checks.extend(begun.into_iter().map(passed));
        if let (Some(last), Some(problem)) = (checks.last_mut(), problem_in(examined)?) {
            last.problem = Some(problem);
            break;
        }
    }
    Ok(checks)
}

/// Adds the name of each check to `begun` as it begins, so a failure belongs to the last.
fn examine(bot: &SeatedBot, decisions: &[Decision<'_>], stop: &Stop, begun: &mut Vec<&str>) -> Result<()> {
    begun.push("chooses a legal move for one decision");
    bot.act(&decisions[..1], stop)?;
    begun.push("chooses legal moves for a full batch");
    let answers = bot.act(decisions, stop)?;
    begun.push("exits when its input ends");
    if !bot.leaves_when_asked() {
        return Err(Error::Failed("it was still running half a second later".into()));
    }
    begun.push("chooses the same moves when started again and asked in another order");
    let reversed: Vec<_> = decisions.iter().rev().copied().collect();
    let again = bot.act(&reversed, stop)?;
    for (decision, (&first, &second)) in decisions.iter().zip(answers.iter().zip(again.iter().rev())) {
        if first != second {
            let name = |action: u8| {
                let legal = decision.move_of(action.into());
                legal.map_or_else(String::new, |legal| decision.rules().name_of(legal).to_string())
            };
            let [first, second] = [first, second].map(name);
            return Err(Error::Failed(format!(
                "it chose {first} and then {second} in {decision}; take randomness only from `seed` or `tie_break`, or runs will not repeat"
            )));
        }
    }
    Ok(())
}

/// Holds a bot to the moves of a `strategy` at a table of `players`, or else at each size that the strategy plays.
/// It stops at the first difference.
pub fn check_same_moves(
    player: &Player,
    strategy: &Player,
    rules: &Rules,
    players: Option<usize>,
    runner: &Runner,
) -> Result<Vec<BotCheck>> {
    let stop = runner.stop();
    players.map_or(Ok(()), |players| Setup::new(rules.clone(), 0).check(players))?;
    let sizes =
        rules.table_sizes().filter(|&size| players.is_none_or(|players| rules.seats(players) == size));
    let bot = bot_of(player)?;
    let policies: Vec<_> = sizes.map(|players| (players, strategy.policy(rules, players, stop))).collect();
    let is_unplayable = policies.iter().all(|(_, policy)| policy.is_err());
    let mut checks = Vec::new();
    for (players, policy) in policies.into_iter().filter(|(_, policy)| policy.is_ok() || is_unplayable) {
        let policy = policy?;
        // Its own games reach the positions that it will meet, and random ones the rest.
        let mut table = vec![Player::built_in("random")?; players];
        let wanted = if strategy.is_quick() { COMPARED } else { BATCH };
        if strategy.is_quick() {
            table[..players / 2].fill(strategy.clone());
        }
        let games = sample(rules, &table, wanted, stop)?;
        let decisions: Vec<_> = games.iter().filter_map(|game| game.decision(rules)).collect();
        let compared = bot.seat(rules, players, stop).and_then(|seated| {
            let compare = |batch| compare(&seated, strategy.name(), &policy, batch, runner);
            decisions.chunks(BATCH).try_for_each(compare)
        });
        let count = counted(decisions.len() as u64, "decision");
        let check = format!("{players} players: moves as {} does in {count}", strategy.name());
        let problem = problem_in(compared)?;
        let has_failed = problem.is_some();
        checks.push(BotCheck { check, problem });
        if has_failed {
            break;
        }
    }
    Ok(checks)
}

fn compare(
    bot: &SeatedBot,
    name: &str,
    policy: &Policy,
    batch: &[Decision<'_>],
    runner: &Runner,
) -> Result<()> {
    let stop = runner.stop();
    let own: Vec<_> =
        runner.install(|| batch.par_iter().map(|decision| policy.choose(decision, stop)).collect());
    for ((decision, answer), wanted) in batch.iter().zip(bot.act(batch, stop)?).zip(own) {
        let wanted = wanted?.action;
        if answer != wanted {
            let told = |action: u8| {
                decision.move_of(action.into()).map_or_else(String::new, |offer| decision.move_text(offer))
            };
            let scores = policy.scores(decision, stop)?;
            let tie = match scores[usize::from(answer)] == scores[usize::from(wanted)] {
                true => format!(
                    "; they are tied, and of k tied moves it plays number tie_break % k, with tie_break {}",
                    decision.tie_break()
                ),
                false => String::new(),
            };
            return Err(Error::Failed(format!(
                "the bot plays {} and {name} plays {}, in {decision}{tie}",
                told(answer),
                told(wanted)
            )));
        }
    }
    Ok(())
}

/// Up to `wanted` moments with a choice, from all stages of games.
fn sample(rules: &Rules, table: &[Player], wanted: usize, stop: &Stop) -> Result<Vec<Playthrough>> {
    let mut setup = Setup::new(rules.clone(), 0);
    setup.throw_limit = SAMPLED_THROWS;
    let contest = Contest::between(&setup, table, stop)?;
    let mut decisions = Vec::new();
    for game in 0..wanted as u64 {
        if decisions.len() == wanted || (decisions.is_empty() && game == BATCH as u64) {
            break;
        }
        contest.follow(game, |step| {
            if let Some((asked, _)) = step.choice(rules).filter(|_| decisions.len() < wanted) {
                let seed = decisions.len() as u64;
                decisions.extend(Playthrough::at(rules, *asked.position(), asked.die(), seed));
            }
        })?;
    }
    if decisions.is_empty() {
        refuse!("under {rules} there is never a choice to ask a bot about; use two or more pieces");
    }
    Ok(decisions)
}
