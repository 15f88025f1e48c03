//! `ludo train`

use std::path::{Path, PathBuf};

use ludolab::strategy::Recipe;
use ludolab::study::Training;
use ludolab::{Runner, dice, parse_count};

use super::console::{Failure, Format, games_bar, note};
use super::destination::file_path;
use super::flags::{RulesFlags, ThreadsFlag};
use super::partial::{PartialFlags, checkpoint_of};

/// Teach a network by self-play, and write it as a strategy
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ludo train --rules madn --set tries=3 --out mine.net\n  \
    ludo run mine.net tuned --rules madn --set tries=3")]
pub struct Args {
    /// The sizes of table to learn
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "2,3,4")]
    players: Vec<usize>,
    /// Games at each size of table
    #[arg(long, value_name = "N", default_value = "20k", value_parser = parse_count)]
    games: u64,
    /// Fixes the whole of training [default: drawn, printed and recorded]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    seed: Option<u64>,
    /// The network to write [default: a new name in results/runs/]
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

impl Args {
    pub fn execute(mut self) -> Result<(), Failure> {
        self.players.sort_unstable();
        self.players.dedup();
        // The same command goes on where it stopped, even if its seed was drawn.
        let earlier =
            self.out.as_deref().map(|out| Training::saved_recipe(&checkpoint_of(out))).transpose()?.flatten();
        let seed = self.seed.or(earlier.map(|recipe| recipe.seed)).unwrap_or_else(dice::draw_seed);
        let training = Training::new(Recipe {
            rules: self.rules.load()?,
            players: self.players,
            games: self.games,
            seed,
        })?;
        let runner = self.threads.start()?;
        let out = file_path(self.out.as_deref(), &format!("train-{seed}"), "net")?;
        finish(training, &out, &runner, self.partial, self.format)
    }
}

pub fn finish(
    mut training: Training,
    out: &Path,
    runner: &Runner,
    partial: PartialFlags,
    format: Format,
) -> Result<(), Failure> {
    let mut partial = partial.beside(out)?;
    if let Some(earlier) = partial.earlier() {
        training = training.resume(earlier)?;
    }
    let bar = games_bar(training.recipe().games).with_position(training.played());
    let ended = training.advance(runner, &mut |training| {
        bar.set_position(training.played());
        partial.save_if_due(|path| training.save(path))
    });
    drop(bar);
    partial.conclude(ended, runner, |path| training.save(path))?;
    training.player().save(out)?;
    partial.discard();
    note(&format!("Wrote {}", out.display()));
    format.print(&training.summary(runner)?)
}
