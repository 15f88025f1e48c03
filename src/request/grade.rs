//! `ludo grade`

use ludolab_core::Result;

use super::shared::GameFlags;
use super::{Caller, Request};
use crate::files::parse_count;
use crate::study::Grading;
use crate::work::Task;

/// Asks for a [`Grading`].
#[derive(clap::Args)]
pub struct GradeRequest {
    /// The strategy to grade
    strategy: String,
    /// Its opponent and judge: a table, a network, a search or champion [default: the game is solved first]
    #[arg(long, value_name = "STRATEGY", visible_alias = "table")]
    judge: Option<String>,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// How many games
    #[arg(long, value_name = "N", default_value = "24k", value_parser = parse_count)]
    games: u64,
    #[command(flatten)]
    game: GameFlags,
}

impl Request for GradeRequest {
    fn prepare(&self, caller: &dyn Caller) -> Result<Task> {
        let setup = self.game.load_setup(caller)?;
        let strategy = caller.load(&self.strategy)?;
        let grading = match caller.load_optional(self.judge.as_deref())? {
            Some(judge) => Grading::new(setup, strategy, judge, self.players, self.games)?,
            None => Grading::against_perfect_play(setup, strategy, self.players, self.games)?,
        };
        Ok(self.game.task(Box::new(grading)))
    }
}
