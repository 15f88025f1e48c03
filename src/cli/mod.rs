//! The command line: one file per command, each of which parses, calls the library and prints.

mod advise;
mod bot;
mod check_bot;
mod compare;
mod completions;
mod console;
mod dice;
mod flags;
mod grade;
mod help;
mod luck;
mod merge;
mod play;
mod replay;
mod report;
mod resume;
mod review;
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

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Failure;

/// Plays millions of Ludo games between strategies, and says which wins and how surely.
#[derive(Parser)]
#[command(name = "ludo", version, max_term_width = 110)]
#[command(
    after_help = "Example:\n  ludo run chaser random --games 100k\n\n`ludo COMMAND --help` explains a command."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

macro_rules! commands {
    ($($purpose:literal: { $($command:ident => $file:ident,)* })*) => {
        #[derive(Subcommand)]
        enum Command {
            $($($command($file::Args),)*)*
        }

        /// What a person may want to do, and how many of the commands in turn are for that.
        const PURPOSES: &[(&str, usize)] = &[$(($purpose, [$(stringify!($file)),*].len())),*];

        impl Command {
            fn execute(self) -> Result<(), Failure> {
                match self {
                    $($(Self::$command(args) => args.execute(),)*)*
                }
            }
        }
    };
}

commands! {
    "Find out who wins": {
        Run => run,
        Compare => compare,
        Tournament => tournament,
        Sweep => sweep,
        Luck => luck,
    }
    "Play, and look into real games": {
        Play => play,
        Review => review,
        Advise => advise,
        Dice => dice,
    }
    "Make a stronger or a weaker bot": {
        Tune => tune,
        Train => train,
        Weaken => weaken,
        Solve => solve,
        Grade => grade,
    }
    "Connect your own program": {
        Bot => bot,
        CheckBot => check_bot,
    }
    "Work with results": {
        Report => report,
        Replay => replay,
        Resume => resume,
        Merge => merge,
    }
    "Look things up": {
        Rules => rules,
        Strategies => strategies,
        Completions => completions,
    }
}

/// Does what the command line asks.
pub fn execute() -> Result<(), Failure> {
    let matches = help::grouped(Cli::command(), PURPOSES).try_get_matches();
    let matches = matches.unwrap_or_else(|error| help::with_near_hints_only(error).exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    ludolab::wording::set(wording::in_flags);
    cli.command.execute()
}
