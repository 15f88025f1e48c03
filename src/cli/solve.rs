//! `ludo solve`

use std::path::{Path, PathBuf};

use ludolab::solve::{Play, Problem, Solver};
use ludolab::{AtomicFile, Error, Result, Runner};

use super::console::{Failure, Format, note, share_bar};
use super::destination::{Destination, is_result_name};
use super::flags::{RulesFlags, ThreadsFlag};
use super::partial::{Partial, PartialFlags};

/// Solve a two-player game exactly
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ludo solve --set pieces=2 --out two.table\n  \
    ludo solve best chaser --rules madn --set pieces=2\n  ludo solve chaser random --set pieces=2")]
pub struct Args {
    /// Who throws first: `best`, which is the best reply to the other, or a strategy
    #[arg(default_value = "best")]
    first: String,
    /// Who throws second
    #[arg(default_value = "best")]
    second: String,
    /// Stop when a sweep changes no value by more than this
    #[arg(long, value_name = "X", default_value = "1e-7", allow_negative_numbers = true)]
    residual: f64,
    /// Use at most this many gigabytes [default: what is free]
    #[arg(long, value_name = "GB", value_parser = parse_gigabytes)]
    memory: Option<u64>,
    /// The table to write, which is a strategy; or for FILE.csv, only the result [default: a new CSV in results/runs/]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    partial: PartialFlags,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    rules: RulesFlags,
}

fn parse_gigabytes(text: &str) -> Result<u64, &'static str> {
    match text.to_lowercase().trim_end_matches(['g', 'b', ' ']).parse::<f64>() {
        Ok(gigabytes) if gigabytes > 0.0 => Ok((gigabytes * 1e9) as u64),
        _ => Err("write a number of gigabytes, such as 16 or 0.5"),
    }
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let plays = [Play::load(&self.first)?, Play::load(&self.second)?];
        let problem = Problem::new(self.rules.load()?, plays, self.residual)?;
        let runner = self.threads.start()?;
        Solving { problem, memory: self.memory, partial: self.partial, format: self.format }
            .finish(self.out.as_deref(), &runner)
    }
}

/// A solve that is ready to begin or to go on.
pub struct Solving {
    pub problem: Problem,
    pub memory: Option<u64>,
    pub partial: PartialFlags,
    pub format: Format,
}

impl Solving {
    pub fn finish(self, out: Option<&Path>, runner: &Runner) -> Result<(), Failure> {
        let size = self.problem.fit(self.memory)?;
        match out.filter(|out| !is_result_name(out)) {
            Some(_) if !self.problem.is_perfect() => {
                let fix = "only `best` against `best` makes a table; for the result alone, end --out in .csv";
                Err(Error::Input(fix.into()).into())
            }
            Some(table) => {
                AtomicFile::create(table)?;
                note(&format!("Solving {size}."));
                let (solver, partial) = self.solve(table, runner)?;
                let printed = self.format.print(&solver.solution());
                solver.into_player()?.save(table)?;
                partial.discard();
                note(&format!("Wrote {}", table.display()));
                printed
            }
            None => {
                let destination = Destination::choose(out, "solve")?;
                note(&format!("Solving {size}."));
                let (solver, partial) = self.solve(&destination.csv, runner)?;
                let printed = self.format.print(&solver.solution());
                destination.save(&solver.solution())?;
                partial.discard();
                destination.announce();
                printed
            }
        }
    }

    fn solve(&self, out: &Path, runner: &Runner) -> Result<(Solver, Partial)> {
        let mut partial = self.partial.beside(out)?;
        let mut solver = Solver::new(self.problem.clone(), runner)?;
        if let Some(earlier) = partial.earlier() {
            solver = solver.resume(earlier)?;
        }
        let bar = share_bar();
        let ended = solver.advance(runner, &mut |solver| {
            bar.show(solver.progress(), solver.stage());
            partial.save_if_due(|path| solver.save(path))
        });
        drop(bar);
        partial.conclude(ended, runner, |path| solver.save(path)).map(|()| (solver, partial))
    }
}
