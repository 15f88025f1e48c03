//! Solving the game first, for work in which a player needs a table that no file holds.

use ludolab_core::Result;

use super::autosave::Autosave;
use super::destination::Destination;
use super::listener::Listener;
use super::task::Task;
use crate::player::Player;
use crate::run::{Runner, Work};
use crate::solve::{Problem, Solver};

/// The game that must be solved before the work can go on.
pub fn unsolved_game(work: &mut dyn Work) -> Option<Problem> {
    let is_needed = work.participants().iter().any(Player::is_lost_table) && !work.is_complete();
    work.rules().filter(|_| is_needed).cloned().map(Problem::perfect)
}

/// Writes the solver's checkpoint, if the work has a file for it.
pub fn save_solver(solver: &Solver, destination: &Destination) -> Result<()> {
    destination.solving.as_ref().map_or(Ok(()), |path| solver.save(path))
}

impl Task {
    /// Solves the game if a player needs that, and gives them the table. If that stops early, the task keeps the solver.
    pub(super) fn solve_first(
        &mut self,
        runner: &Runner,
        listener: &dyn Listener,
        autosave: &mut Autosave<'_>,
    ) -> Result<()> {
        let Self { work, destination, solver, .. } = self;
        let Some((problem, rules)) = unsolved_game(&mut **work).zip(work.rules().cloned()) else {
            return Ok(());
        };
        // A player who cannot play the game is refused before hours are spent on solving it.
        for player in work.participants().iter().filter(|player| !player.is_lost_table()) {
            player.policy(&rules, 2, runner.stop())?;
        }
        autosave.now(|| destination.save(&**work));

        listener.tell(&format!("Solving {}.", problem.fit(None)?));
        let checkpoint = || destination.solving.as_deref().filter(|path| path.exists());
        let mut solving = checkpoint().into_iter().try_fold(Solver::new(problem, runner)?, Solver::resume)?;
        let solved = solving.advance(runner, &mut |solving| {
            listener.progress(&solving.status());
            autosave.if_due(|| save_solver(solving, destination));
            Ok(())
        });
        if solved.is_err() {
            *solver = Some(solving);
            return solved;
        }
        if checkpoint().is_some() {
            autosave.now(|| save_solver(&solving, destination));
        }

        let perfect = solving.into_player()?;
        for player in work.participants().iter_mut().filter(|player| player.is_lost_table()) {
            *player = perfect.clone().named(player.name(), player.description());
        }
        Ok(())
    }
}
