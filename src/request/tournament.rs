//! `ludo tournament`

use ludolab_core::Result;

use super::shared::{GameFlags, ShardFlag};
use super::{Caller, Request};
use crate::files::parse_count;
use crate::study::Tournament;
use crate::work::Task;

/// Asks for a [`Tournament`].
#[derive(clap::Args)]
pub struct TournamentRequest {
    /// The pool, which `random` joins as the anchor [default: nine of the built-ins]
    #[arg(value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// Players at each table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Games at each table [default: 96k, or 9,600 with a hand of moves]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    game: GameFlags,
}

impl Request for TournamentRequest {
    fn prepare(&self, caller: &dyn Caller) -> Result<Task> {
        let pool = caller.load_all(&self.strategies)?;
        let setup = self.game.load_setup(caller)?;
        let games = self.games.unwrap_or_else(|| Tournament::usual_games(&setup.rules));
        let mut tournament = Tournament::new(setup, pool, self.players, games)?;
        self.shard.apply(&mut tournament, &self.game.setup)?;
        Ok(self.game.task(Box::new(tournament)))
    }
}
