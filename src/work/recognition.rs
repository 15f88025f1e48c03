//! Keeping the games of two programs from being summed under one name.

use std::path::Path;

use ludolab_core::game::Rules;
use ludolab_core::{Result, refuse};

use crate::job::Job;
use crate::player::{Change, Interview, Player};
use crate::run::Runner;
use crate::wording::Setting;

/// Why the players of a job are being recognised.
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
fn first_table(job: &mut dyn Job, runner: &Runner) -> Result<Option<(Rules, usize)>> {
    if job.participants().iter().any(Player::is_lost_table) {
        return Ok(job.rules().map(|rules| (rules.clone(), 2)));
    }
    Ok(job.tables(runner)?.first().map(|table| (table.setup().rules.clone(), table.players())))
}

/// Refuses the job if a player that `is_asked` has changed, and otherwise gives each its fingerprint.
pub fn recognise(
    job: &mut dyn Job,
    runner: &Runner,
    is_asked: impl Fn(&Player) -> bool,
    purpose: Purpose<'_>,
) -> Result<()> {
    let given = job.participants().to_vec();
    if !given.iter().any(&is_asked) {
        return Ok(());
    }
    let Some((rules, players)) = first_table(job, runner)? else { return Ok(()) };
    dismiss_bots(job);
    let pace = (runner.meter(), runner.threads());
    let games = if matches!(purpose, Purpose::Keeping) { 0 } else { job.status().total };
    let interview = Interview::new((&rules, players), games, pace, runner.stop())?;
    let allows_edits = matches!(purpose, Purpose::GoingOn { allows_edits: true, .. });
    for (index, player) in given.iter().enumerate().filter(|(_, player)| is_asked(player)) {
        let is_twin = |other: &Player| other == player && other.name() == player.name();
        job.participants()[index] = match given[..index].iter().position(is_twin) {
            Some(twin) => job.participants()[twin].clone(),
            None => {
                let mut known = player.clone();
                let change = known.recognise(&job.as_playing(player)?, &interview, allows_edits)?;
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

/// Makes sure that the bots of a stored job, where they are allowed, are those that played it.
pub fn check_bots(job: &mut dyn Job, runner: &Runner) -> Result<()> {
    recognise(
        job,
        runner,
        |player| player.is_command_allowed() && player.has_fingerprint(),
        Purpose::Replaying,
    )
}

/// Ends the copies of its bots that are waiting for work.
pub fn dismiss_bots(job: &mut dyn Job) {
    job.participants().iter().filter_map(Player::bot).for_each(|bot| bot.dismiss());
}
