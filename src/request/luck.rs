//! `ludo luck`

use ludolab_core::Result;

use super::shared::GameFlags;
use super::{Caller, Request};
use crate::files::parse_count;
use crate::study::Luck;
use crate::work::{Task, check_writable};

/// Asks for a study of [`Luck`].
#[derive(clap::Args)]
pub struct LuckRequest {
    /// The field: the strategy in every other seat [default: textbook; in pachisi and sorry, capture-then-lead]
    #[arg(long, value_name = "STRATEGY", visible_alias = "field")]
    against: Option<String>,
    /// A network or a table, to play and to judge [default: the best to be had]
    #[arg(long, value_name = "STRATEGY")]
    strongest: Option<String>,
    /// Players at the table
    #[arg(long, value_name = "N", default_value_t = 4)]
    players: usize,
    /// Games behind each win rate [default: 24k, or fewer if games are slow]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    #[command(flatten)]
    game: GameFlags,
}

impl Request for LuckRequest {
    fn prepare(&self, caller: &dyn Caller) -> Result<Task> {
        let setup = self.game.load_setup(caller)?;
        let field = self
            .against
            .as_deref()
            .map_or_else(|| Luck::usual_field(&setup.rules), |name| caller.load(name))?;
        let runner = caller.start_runner()?;
        // Finding the strongest player can take seconds, which a bad path should not waste.
        self.game.output.out.as_deref().map_or(Ok(()), check_writable)?;
        let strongest = caller.load_optional(self.strongest.as_deref())?;
        let tell = |note: &str| caller.tell(note);
        let luck = Luck::prepare(&setup, strongest, &field, self.players, self.games, &runner, &tell)?;
        Ok(self.game.task(Box::new(luck)))
    }
}
