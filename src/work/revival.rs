//! Making a stored job ready to play again.

use ludolab_core::Result;

use crate::job::Job;
use crate::player::Player;
use crate::run::Runner;
use crate::solve::{Problem, Solver};
use crate::strategy::BOT_TIMEOUT;

/// Lets the outside bots that a stored job names be started. Only the user should decide that.
pub fn allow_commands(job: &mut dyn Job) -> Result<()> {
    job.participants().iter_mut().try_for_each(|player| player.allow_command(BOT_TIMEOUT))
}

/// The game that must be solved before the job can go on.
pub(super) fn lost_problem(job: &mut dyn Job) -> Option<Problem> {
    let is_needed = job.participants().iter().any(Player::is_lost_table) && !job.status().is_finished;
    job.rules().filter(|_| is_needed).cloned().map(Problem::perfect)
}

/// Refuses a player who cannot play the game, before hours are spent on solving it.
pub(super) fn check_others(job: &mut dyn Job, runner: &Runner) -> Result<()> {
    let Some(rules) = job.rules().cloned() else { return Ok(()) };
    let mut others = job.participants().iter().filter(|player| !player.is_lost_table());
    others.try_for_each(|player| player.policy(&rules, 2, runner.stop()).map(drop))
}

pub(super) fn seat_table(job: &mut dyn Job, solved: Solver) -> Result<()> {
    let perfect = solved.into_player()?;
    for player in job.participants().iter_mut().filter(|player| player.is_lost_table()) {
        *player = perfect.clone().named(player.name(), player.description());
    }
    Ok(())
}
