//! `ludo check-bot`

use ludolab::record::to_json;
use ludolab::study::check_bot;
use ludolab::{Error, Player};
use serde_json::json;

use super::console::{Failure, JsonFlag, print};
use super::flags::{BotFlags, RulesFlags};
use super::signals::stop_on_signals;

/// Check that an outside bot follows the protocol
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ludo check-bot \"cmd:python3 examples/bots/bot.py\"")]
pub struct Args {
    /// The bot, as cmd:COMMAND
    bot: String,
    #[command(flatten)]
    format: JsonFlag,
    #[command(flatten)]
    limits: BotFlags,
    #[command(flatten)]
    rules: RulesFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let mut players = [Player::load(&self.bot)?];
        let stop = stop_on_signals();
        self.limits.apply(&mut players)?;
        let checks = check_bot(&players[0], &self.rules.load()?, &stop)?;
        let problem = checks.iter().find_map(|check| check.problem.clone());
        if self.format.json {
            print(&to_json(&json!({ "passed": problem.is_none(), "checks": checks }))?)?;
        } else {
            for check in &checks {
                print(&format!(
                    "{}  {}\n",
                    if check.problem.is_none() { "ok  " } else { "FAIL" },
                    check.check
                ))?;
            }
        }
        problem.map_or(Ok(()), |problem| Err(Error::Failed(problem).into()))
    }
}
