//! The command line: one file per command, each of which parses, calls the library and prints.

mod advise;
mod check_bot;
mod compare;
mod console;
mod destination;
mod dice;
mod flags;
mod grade;
mod job;
mod luck;
mod merge;
mod partial;
mod replay;
mod report;
mod resume;
mod rules;
mod run;
mod solve;
mod strategies;
mod tournament;
mod train;
mod tune;
mod weaken;

use clap::{CommandFactory, Parser, Subcommand};
use console::{Failure, print};

/// Plays millions of Ludo games between strategies, and says which wins and how surely.
#[derive(Parser)]
#[command(name = "ludo", version, max_term_width = 110)]
#[command(after_help = "Example:\n  ludo run chaser random --games 100k")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Compare(compare::Args),
    Tournament(tournament::Args),
    Luck(luck::Args),
    Dice(dice::Args),
    Report(report::Args),
    Tune(tune::Args),
    Train(train::Args),
    Weaken(weaken::Args),
    Advise(advise::Args),
    Solve(solve::Args),
    Grade(grade::Args),
    Replay(replay::Args),
    Resume(resume::Args),
    Merge(merge::Args),
    CheckBot(check_bot::Args),
    Rules(rules::Args),
    Strategies(strategies::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(ludo completions bash)")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub fn execute(self) -> Result<(), Failure> {
        match self.command {
            Command::Run(args) => args.execute(),
            Command::Compare(args) => args.execute(),
            Command::Tournament(args) => args.execute(),
            Command::Luck(args) => args.execute(),
            Command::Dice(args) => args.execute(),
            Command::Report(args) => args.execute(),
            Command::Solve(args) => args.execute(),
            Command::Tune(args) => args.execute(),
            Command::Train(args) => args.execute(),
            Command::Weaken(args) => args.execute(),
            Command::Advise(args) => args.execute(),
            Command::Grade(args) => args.execute(),
            Command::Resume(args) => args.execute(),
            Command::Merge(args) => args.execute(),
            Command::CheckBot(args) => args.execute(),
            Command::Replay(args) => args.execute(),
            Command::Rules(args) => args.execute(),
            Command::Strategies(args) => args.execute(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "ludo", &mut script);
                print(&String::from_utf8_lossy(&script))
            }
        }
    }
}
