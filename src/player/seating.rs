//! Seating players at a table, and saying how to see a bot's failure there again.

use std::sync::Arc;

use ludolab_core::{Error, Result, Stop};

use super::{Live, Player};
use crate::engine::{Contest, Reproduction, Setup};
use crate::wording::Mention;

impl Contest {
    /// Seats two to six players. Play ends with [`Error::Interrupted`] once `stop` is requested.
    pub fn between(setup: &Setup, players: &[Player], stop: &Stop) -> Result<Self> {
        let reproduction = players.iter().any(Player::is_command_allowed).then(|| -> Reproduction {
            let (setup, players, stop) = (setup.clone(), players.to_vec(), stop.clone());
            Arc::new(move |game, failure| reproduce(&setup, &players, &stop, game, failure))
        });
        seat(setup, players, stop, reproduction)
    }
}

fn seat(
    setup: &Setup,
    players: &[Player],
    stop: &Stop,
    reproduction: Option<Reproduction>,
) -> Result<Contest> {
    setup.check(players.len())?;
    let policies = players.iter().map(|player| player.policy(&setup.rules, players.len(), stop));
    Contest::new(setup.clone(), policies.collect::<Result<_>>()?, stop.clone(), reproduction)
}

/// Does what a replay of the game would, and gives that replay only if it ends in the same `failure`.
fn reproduce(setup: &Setup, players: &[Player], stop: &Stop, game: u64, failure: &str) -> Option<String> {
    let typed: Vec<_> =
        players.iter().map(|player| player.lasting_name().map(str::to_owned)).collect::<Option<_>>()?;
    // A file may have been edited since, and what a record says was typed is not to be trusted.
    if Player::load_all(&typed).ok()? != players {
        return None;
    }
    let afresh = |player: &Player| match player.bot() {
        Some(bot) => Player { live: Live::Bot(bot.afresh()), ..player.clone() },
        None => player.clone(),
    };
    let again =
        seat(setup, &Vec::from_iter(players.iter().map(afresh)), stop, None).ok()?.follow(game, |_| ());
    let timeout = players.iter().find_map(Player::bot)?.timeout_in_hint();
    matches!(again, Err(Error::Strategy { message, .. }) if message == failure)
        .then(|| format!("{}{timeout}", Mention::Replay { players: &typed, setup, game }))
}
