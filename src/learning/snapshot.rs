//! An arena as text, to go on from in another process.
//!
//! It holds each game's number and choices, so it stays valid when the engine's state changes, and no
//! opponent is asked anything twice.

use std::fmt::Display;
use std::num::NonZeroU32;

use ludolab_core::{Error, Result, refuse};
use serde::{Deserialize, Serialize};

use super::arena::Arena;
use super::dealer::Dealer;
use super::episode::Episode;
use crate::engine::Setup;
use crate::player::Player;
use crate::strategy::Feature;

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    version: u32,
    setup: Setup,
    agents: usize,
    opponents: usize,
    features: Vec<String>,
    step_limit: Option<NonZeroU32>,
    next_game: u64,
    games: Vec<GameSoFar>,
}

#[derive(Serialize, Deserialize)]
struct GameSoFar {
    seed: u64,
    game: u64,
    choices: Vec<u8>,
}

fn damaged(cause: impl Display) -> Error {
    Error::Input(format!("a saved environment is damaged ({cause}); use a whole copy, or make it again"))
}

impl GameSoFar {
    fn of(episode: &Episode) -> Self {
        Self { seed: episode.seed, game: episode.number, choices: episode.choices.clone() }
    }

    fn replay(&self, dealer: &mut Dealer) -> Result<Episode> {
        dealer.reseed(self.seed)?;
        let mut episode = dealer.begin(self.game)?;
        for &action in &self.choices {
            if episode.actions().all(|legal| legal != action) {
                return Err(damaged(format!("game {} has an illegal move", self.game)));
            }
            episode.choose(&dealer.contest, dealer.agents, action)?;
        }
        Ok(episode)
    }
}

impl Arena {
    /// All that [`restore`](Self::restore) needs, but for the opponents.
    pub fn snapshot(&self) -> Result<String> {
        let snapshot = Snapshot {
            version: VERSION,
            setup: self.contest().setup().clone(),
            agents: self.dealer.agents,
            opponents: self.opponents.len(),
            features: self.observer.features().map(|feature| feature.name().to_owned()).collect(),
            step_limit: self.dealer.step_limit,
            next_game: self.dealer.next_game,
            games: self.episodes.iter().map(GameSoFar::of).collect(),
        };
        serde_json::to_string(&snapshot).map_err(|cause| Error::Failed(cause.to_string()))
    }

    /// An arena that goes on exactly as the one that gave `snapshot`, if it has the same `opponents`.
    pub fn restore(snapshot: &str, opponents: &[Player]) -> Result<Self> {
        let Versioned { version } = serde_json::from_str(snapshot).map_err(damaged)?;
        if version > VERSION {
            refuse!("this environment was saved by a later release; upgrade ludolab");
        }
        let saved: Snapshot = serde_json::from_str(snapshot).map_err(damaged)?;
        if saved.opponents != opponents.len() {
            refuse!(
                "the environment had {} opponents, not {}; give the same",
                saved.opponents,
                opponents.len()
            );
        }
        if saved.games.is_empty() {
            return Err(damaged("it has no games"));
        }
        let features = saved.features.iter().map(|name| name.parse()).collect::<Result<Vec<Feature>>>()?;
        let mut arena = Self::empty(&saved.setup, saved.agents, opponents, &features, saved.step_limit)?;
        arena.episodes =
            saved.games.iter().map(|game| game.replay(&mut arena.dealer)).collect::<Result<_>>()?;
        arena.dealer.reseed(saved.setup.seed)?;
        arena.dealer.next_game = saved.next_game;
        Ok(arena)
    }
}
