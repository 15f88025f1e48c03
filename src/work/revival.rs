//! Making a stored job ready to play again.

use ludolab_core::Result;

use crate::job::Job;
use crate::run::Runner;
use crate::solve::{Problem, Solver};
use crate::strategy::BOT_TIMEOUT;

/// Lets the outside bots that a stored job names be started. Only the user should decide that.
pub fn allow_commands(job: &mut dyn Job) -> Result<()> {
    job.participants().iter_mut().try_for_each(|player| player.allow_command(BOT_TIMEOUT))
}

/// Solves the game again, if the job is unfinished and its table was solved on the spot. `tell` is told so.
pub fn solve_lost_tables(job: &mut dyn Job, runner: &Runner, tell: &dyn Fn(&str)) -> Result<()> {
    let Some(rules) = job.rules().filter(|_| !job.status().is_finished).cloned() else { return Ok(()) };
    for player in job.participants().iter_mut().filter(|player| player.is_lost_table()) {
        tell("Solving the game again, since its table was not kept.");
        *player = Solver::solve(Problem::perfect(rules.clone()), runner)?.into_player()?;
    }
    Ok(())
}
