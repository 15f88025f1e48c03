//! The command line: one file per command, each of which parses, calls the library and prints.

mod advise;
mod check_bot;
mod compare;
mod completions;
mod console;
mod dice;
mod flags;
mod grade;
mod luck;
mod merge;
mod replay;
mod report;
mod resume;
mod rules;
mod run;
mod signals;
mod sitting;
mod solve;
mod strategies;
mod sweep;
mod tournament;
mod train;
mod tune;
mod weaken;
mod wording;

use clap::{CommandFactory, Parser, Subcommand};
use console::Failure;

/// Plays millions of Ludo games between strategies, and says which wins and how surely.
#[derive(Parser)]
#[command(name = "ludo", version, max_term_width = 110)]
#[command(after_help = "Example:\n  ludo run chaser random --games 100k")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

macro_rules! commands {
    ($($command:ident => $file:ident,)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($command($file::Args),)*
            Completions(completions::Args),
        }

        impl Command {
            fn execute(self) -> Result<(), Failure> {
                match self {
                    $(Self::$command(args) => args.execute(),)*
                    Self::Completions(args) => args.execute(Cli::command()),
                }
            }
        }
    };
}

// In the order of the help.
commands! {
    Run => run,
    Sweep => sweep,
    Compare => compare,
    Tournament => tournament,
    Luck => luck,
    Dice => dice,
    Report => report,
    Tune => tune,
    Train => train,
    Weaken => weaken,
    Advise => advise,
    Solve => solve,
    Grade => grade,
    Replay => replay,
    Resume => resume,
    Merge => merge,
    CheckBot => check_bot,
    Rules => rules,
    Strategies => strategies,
}

impl Cli {
    pub fn execute(self) -> Result<(), Failure> {
        ludolab::wording::set(wording::in_flags);
        self.command.execute()
    }
}
