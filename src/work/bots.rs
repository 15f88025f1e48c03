//! The outside bots of stored work: letting them start, and making sure that they have not changed.
//!
//! Otherwise the games of two different programs could be summed under one name.

use std::path::Path;
use std::time::Duration;

use ludolab_core::game::Rules;
use ludolab_core::{Result, refuse};

use crate::player::{Change, Interview, Player};
use crate::run::{Runner, Work};
use crate::strategy::BOT_TIMEOUT;
use crate::wording::Setting;

/// Why the players of the work are being checked.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// To add to the games in a `state`, if there is one.
    GoingOn { state: Option<&'a Path>, allows_edits: bool },
    /// To show games that have been played.
    Replaying,
    /// To store work that was cut short, while its user waits.
    Keeping,
}

/// The rules and the number of players of its first table.
fn first_table(work: &mut dyn Work, runner: &Runner) -> Result<Option<(Rules, usize)>> {
    if work.participants().iter().any(Player::is_lost_table) {
        return Ok(work.rules().map(|rules| (rules.clone(), 2)));
    }
    Ok(work.tables(runner)?.first().map(|table| (table.setup().rules.clone(), table.players())))
}

/// Refuses the work if a player that `is_asked` has changed, and otherwise gives each its fingerprint.
pub fn check_unchanged(
    work: &mut dyn Work,
    runner: &Runner,
    is_asked: impl Fn(&Player) -> bool,
    purpose: Purpose<'_>,
) -> Result<()> {
    let given = work.participants().to_vec();
    if !given.iter().any(&is_asked) {
        return Ok(());
    }
    let allows_edits = matches!(purpose, Purpose::GoingOn { allows_edits: true, .. });
    if work.has_costly_answers() {
        return work.participants().iter_mut().filter(|player| is_asked(player)).try_for_each(|player| {
            let change = player.recognise_by_code(allows_edits);
            change.map_or(Ok(()), |change| refusal(player.name(), &change, purpose))
        });
    }
    let Some((rules, players)) = first_table(work, runner)? else { return Ok(()) };
    dismiss_bots(work);
    let pace = (runner.meter(), runner.threads());
    let games = if matches!(purpose, Purpose::Keeping) { 0 } else { work.status().total };
    let interview = Interview::new((&rules, players), games, pace, runner.stop())?;
    for (index, player) in given.iter().enumerate().filter(|(_, player)| is_asked(player)) {
        let is_twin = |other: &Player| other == player && other.name() == player.name();
        work.participants()[index] = match given[..index].iter().position(is_twin) {
            Some(twin) => work.participants()[twin].clone(),
            None => {
                let mut known = player.clone();
                let change = known.recognise(&work.as_playing(player)?, &interview, allows_edits)?;
                change.map_or(Ok(known), |change| refusal(player.name(), &change, purpose))?
            }
        };
    }
    runner.meter().note_pause();
    Ok(())
}

fn refusal<T>(name: &str, change: &Change, purpose: Purpose<'_>) -> Result<T> {
    let Purpose::GoingOn { state, .. } = purpose else {
        refuse!(
            "`{name}` has changed since it played these games: {change}; put it back as it was, or drop {}",
            Setting::AllowCommands
        );
    };
    let state = state.map_or("the record".into(), Path::to_string_lossy);
    let if_harmless = match change {
        Change::File(_) => {
            format!(". If the edit changes none of its moves, resume with {}", Setting::AllowEdits)
        }
        Change::Answers => String::new(),
    };
    refuse!(
        "`{name}` has changed since it played the games in {state}: {change}. Two programs' games cannot be \
         summed; put it back as it was to go on, or begin afresh: delete {state}, or name another {}{if_harmless}",
        Setting::Out
    )
}

/// Lets the outside bots that stored work names be started. Only the user should decide that.
pub fn allow_commands(work: &mut dyn Work, timeout: Option<Duration>) -> Result<()> {
    work.participants().iter_mut().try_for_each(|player| player.allow_command(timeout.unwrap_or(BOT_TIMEOUT)))
}

/// Makes sure that the bots of stored work, where they are allowed, are those that played it.
pub fn check_bots(work: &mut dyn Work, runner: &Runner) -> Result<()> {
    check_unchanged(
        work,
        runner,
        |player| player.is_command_allowed() && player.has_fingerprint(),
        Purpose::Replaying,
    )
}

/// Ends the copies of its bots that are waiting for work.
pub fn dismiss_bots(work: &mut dyn Work) {
    work.participants().iter().filter_map(Player::bot).for_each(|bot| bot.dismiss());
}
