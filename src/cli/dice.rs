//! `ludo dice`

use std::path::PathBuf;

use crate::game::MAX_PLAYERS;
use crate::request::SetupFlags;
use crate::study::{Audit, LogColumns, LogLayout, LogOptions};
use crate::{Player, Stop, parse_count};

use super::console::{Failure, JsonFlag};
use super::flags::ProcessorFlags;
use super::program::Program;

/// Test whether dice, cowries or cards are fair: those in a log, or the simulator's own
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ludo dice throws.txt\n  ludo dice games.csv --column roll\n  ludo dice cards.txt --rules sorry\n  ludo dice --seed 1"
)]
pub struct Args {
    /// Throws or cards, or a count for each face, as plain text or CSV, or the JSON of a replay; - is standard input [default: the simulator's dice]
    file: Option<PathBuf>,
    /// The column of throws, by heading or number, or `all`; die=HEADING and player=HEADING work as in `ludo review` [default: the one that can be]
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',', requires = "file")]
    column: Vec<String>,
    /// The column that says who threw, or `none` [default: one with a heading such as player]
    #[arg(long, value_name = "COLUMN", requires = "file")]
    player_column: Option<String>,
    /// Whether the numbers are throws, or how often each face came up [default: the one that they can be]
    #[arg(long, value_name = "throws|tally", requires = "file")]
    layout: Option<LogLayout>,
    /// Without a file, the games to take throws from
    #[arg(long, value_name = "N", default_value = "24k", value_parser = parse_count, conflicts_with = "file")]
    games: u64,
    /// Players in those games
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = 2..=MAX_PLAYERS as i64, conflicts_with = "file")]
    players: i64,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    processor: ProcessorFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let audit = match &self.file {
            // Nothing is written, so Ctrl-C is left to end the program even while it waits for input.
            Some(file) => {
                let columns = LogColumns::typed(&self.column, self.player_column)?;
                let rules = self.setup.rules.load(&Program::default())?;
                Audit::of_log_with(
                    file,
                    &LogOptions::new(columns, self.layout).of_game(rules),
                    &Stop::default(),
                )?
            }
            None => {
                let players = vec![Player::built_in("random")?; self.players as usize];
                Audit::of_games(
                    &self.setup.load(&Program::default())?,
                    &players,
                    self.games,
                    &self.processor.start()?,
                )?
            }
        };
        self.format.print(&audit)
    }
}
