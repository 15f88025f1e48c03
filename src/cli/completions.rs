//! `ludo completions`

use clap::CommandFactory;

use super::Cli;
use super::console::{Failure, print};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(ludo completions bash)")]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ludo", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}
