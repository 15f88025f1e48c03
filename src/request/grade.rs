//! `ludo grade`

use ludolab_core::Result;

use super::shared::GameFlags;
use super::{Caller, Request};
use crate::files::parse_count;
use crate::player::Player;
use crate::run::Work;
use crate::study::{Exam, Grading};
use crate::work::{Task, unfinished_seed};

/// Without a seed of their own, all strategies are asked the same positions.
const USUAL_SET: u64 = 1;

/// Asks for a [`Grading`], or with `positions` for an [`Exam`].
#[derive(clap::Args)]
pub struct GradeRequest {
    /// The strategy to grade
    strategy: String,
    /// Its opponent and judge: a table, a network, a search or champion
    /// [default: perfect play if the game can be solved first, or else champion]
    #[arg(long, value_name = "STRATEGY", visible_alias = "table")]
    judge: Option<String>,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// How many games
    #[arg(long, value_name = "N", default_value = "24k", value_parser = parse_count)]
    games: u64,
    /// Play no games, but ask a fixed set of N positions, one at a time, for slow agents such as language models.
    /// An illegal or late answer counts as the worst move. The seed chooses the set, and is 1 by default
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with = "games")]
    positions: Option<u64>,
    #[command(flatten)]
    game: GameFlags,
}

impl Request for GradeRequest {
    fn prepare(&self, caller: &dyn Caller) -> Result<Task> {
        let setup = self.game.load_setup(caller)?;
        let strategy = caller.load(&self.strategy)?;
        let work: Box<dyn Work> = match (self.positions, caller.load_optional(self.judge.as_deref())?) {
            (Some(positions), judge) => {
                let seed = self.game.setup.seed.or_else(|| unfinished_seed(self.game.output.out.as_deref()?));
                let setup = setup.with_seed(seed.unwrap_or(USUAL_SET));
                Box::new(Exam::new(setup, strategy, judge, self.players, positions)?)
            }
            (None, Some(judge)) => Box::new(Grading::new(setup, strategy, judge, self.players, self.games)?),
            (None, None) => Box::new(
                Grading::against_perfect_play(setup.clone(), strategy.clone(), self.players, self.games)
                    .or_else(|_| {
                        // Any cause but a game that cannot be solved is met again here.
                        let champion = Player::built_in("champion")?;
                        Grading::new(setup, strategy, champion, self.players, self.games).inspect(|_| {
                            caller.tell("This game cannot be solved here, so champion is the judge.")
                        })
                    })?,
            ),
        };
        Ok(self.game.task(work))
    }
}
