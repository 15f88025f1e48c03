//! `ludo grade`

use ludolab::solve::{Problem, Solver};
use ludolab::study::Grading;
use ludolab::{Error, Player, Result, Setup, parse_count};

use super::console::{Failure, note, share_bar};
use super::flags::SetupFlags;
use super::job::JobFlags;

/// Measure what a strategy gives away against perfect play, and show its worst mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ludo grade textbook --set pieces=2\n  \
    ludo grade mine.toml --judge two.table --set pieces=2\n  ludo grade mine.toml --judge champion --players 4")]
pub struct Args {
    /// The strategy to grade
    strategy: String,
    /// Its opponent and judge: a table, a network or champion [default: the game is solved first]
    #[arg(long, value_name = "STRATEGY", visible_alias = "table")]
    judge: Option<String>,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// How many games
    #[arg(long, value_name = "N", default_value = "24k", value_parser = parse_count)]
    games: u64,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (setup, strategy) = (self.setup.load()?, Player::load(&self.strategy)?);
        // The strategy stands in for the judge, so that a mistake in the flags is not found after a long solve.
        Grading::new(setup.clone(), strategy.clone(), strategy.clone(), self.players, self.games)?;
        let judge = self.judge.as_deref().map_or_else(|| self.solve(&setup), Player::load)?;
        let mut grading = Grading::new(setup, strategy, judge, self.players, self.games)?;
        self.job.prepare(&mut grading)?.finish(&mut grading)
    }

    fn solve(&self, setup: &Setup) -> Result<Player> {
        const OTHERWISE: &str = "or estimate the losses with --judge champion";
        if self.players != 2 {
            return Err(Error::Input(format!(
                "only two-player games can be solved; use --players 2, {OTHERWISE}"
            )));
        }
        let problem = Problem::perfect(setup.rules.clone());
        let size = problem.fit(None).map_err(|error| Error::Input(format!("{error}; {OTHERWISE}")))?;
        note(&format!("Solving {size}."));
        let (runner, bar) = (self.job.runner.start(&mut [])?, share_bar());
        let mut solver = Solver::new(problem, &runner)?;
        solver.advance(&runner, &mut |solver| {
            bar.show(solver.progress(), solver.stage());
            Ok(())
        })?;
        solver.into_player()
    }
}
