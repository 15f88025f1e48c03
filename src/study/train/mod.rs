//! Teaching a network by self-play.

mod adam;
mod job;
mod report;
mod self_play;

use std::path::Path;

use adam::Adam;
pub use job::TrainJob;
use ludolab_core::dice::derive_seed;
use ludolab_core::game::Rules;
use ludolab_core::{Error, Result, refuse};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::Setup;
use crate::files::BinaryFile;
use crate::formats::TRAINING_CHECKPOINT;
use crate::player::Player;
use crate::run::{Runner, check_games};
use crate::strategy::{Network, Recipe};
use crate::study::duel::{Duel, alone, fresh};
use crate::wording::Setting;

/// Games played with the same parameters before they are learnt from.
const GAMES_PER_ROUND: u64 = 16;
/// One game in this many has a careless player.
const CARELESS_EVERY: u64 = 4;
/// The learning rate falls from this to nothing over the games.
const FIRST_RATE: f64 = 0.001;
const TEST_GAMES: u64 = 4800;

#[derive(Serialize, Deserialize)]
struct TrainingHeader {
    recipe: Recipe,
    played: u64,
}

/// A network that is learning. The result depends on the recipe alone.
pub struct Training {
    network: Network,
    optimisers: Vec<Adam>,
    played: u64,
}

/// How well a network plays: the JSON that `ludo train` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TrainingSummary {
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// Games of self-play at each size of table.
    pub games: u64,
    /// Its results on fresh dice.
    pub results: Vec<TableResult>,
    #[serde(skip)]
    played_under: Rules,
}

/// A result at one size of table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TableResult {
    /// Players at the table.
    pub players: usize,
    /// The result.
    #[serde(flatten)]
    pub duel: Duel,
}

impl Training {
    /// Begins from random parameters.
    pub fn new(recipe: Recipe) -> Result<Self> {
        recipe.check()?;
        check_games(recipe.games)?;
        let network = Network::untrained(recipe);
        Ok(Self { optimisers: network.models.iter().map(Adam::new).collect(), network, played: 0 })
    }

    /// What is being trained.
    pub fn recipe(&self) -> &Recipe {
        &self.network.recipe
    }

    /// Games played so far at each size of table.
    pub fn played(&self) -> u64 {
        self.played
    }

    /// Does what is left, and shows itself to `watch` after each round.
    pub fn advance(&mut self, runner: &Runner, watch: &mut dyn FnMut(&Self) -> Result<()>) -> Result<()> {
        while !self.is_trained() {
            self.step(runner)?;
            watch(self)?;
        }
        Ok(())
    }

    fn is_trained(&self) -> bool {
        self.played >= self.recipe().games
    }

    fn step(&mut self, runner: &Runner) -> Result<()> {
        runner.stop().check()?;
        runner.install(|| self.play_round())?;
        if self.is_trained() && !self.network.is_sound() {
            let fix = Setting::Seed;
            return Err(Error::Failed(format!(
                "the network's parameters grew without bound; try another {fix}"
            )));
        }
        Ok(())
    }

    fn play_round(&mut self) -> Result<()> {
        let Network { recipe, models, .. } = &mut self.network;
        let games = self.played..recipe.games.min(self.played + GAMES_PER_ROUND);
        let left = 1.0 - self.played as f64 / recipe.games as f64;
        let rate = (FIRST_RATE * left * left.sqrt()) as f32;
        let sizes = models.par_iter_mut().zip(&mut self.optimisers).zip(&recipe.players);
        sizes.rev().try_for_each(|((model, optimiser), &players)| {
            let seed = derive_seed(recipe.seed, players as u64);
            let play = |game: u64| {
                let careless =
                    game.is_multiple_of(CARELESS_EVERY).then_some((game / CARELESS_EVERY) as usize % players);
                self_play::examples(model, &recipe.rules, players, derive_seed(seed, game), careless)
            };
            let mut examples = games.clone().into_par_iter().map(play).collect::<Result<Vec<_>>>()?.concat();
            let shuffle_seed = derive_seed(!seed, games.start);
            for index in 1..examples.len() {
                examples.swap(index, (derive_seed(shuffle_seed, index as u64) % (index as u64 + 1)) as usize);
            }
            optimiser.learn(model, &examples, rate);
            Ok::<_, Error>(())
        })?;
        self.played = games.end;
        Ok(())
    }

    /// The network as it stands.
    pub fn player(&self) -> Player {
        Player::network("network", self.network.clone())
    }

    /// Plays the network against `tuned` and `random` at each size of table.
    pub fn summary(&self, runner: &Runner) -> Result<TrainingSummary> {
        let Recipe { rules, players, seed, .. } = self.recipe();
        let setup = Setup::new(rules.clone(), *seed);
        let player = self.player();
        let mut results = Vec::new();
        for &players in players {
            for against in Player::load_all(&["tuned", "random"])? {
                let setup = fresh(&setup, results.len() as u64);
                let duel =
                    Duel::play(runner, setup, alone(&player, &against, rules.sides(players)), TEST_GAMES)?;
                results.push(TableResult { players, duel });
            }
        }
        Ok(TrainingSummary {
            rules: rules.to_string(),
            seed: *seed,
            games: self.played,
            results,
            played_under: rules.clone(),
        })
    }

    fn arrays(&mut self) -> Vec<&mut [u32]> {
        let sizes = self.network.models.iter_mut().zip(&mut self.optimisers);
        let arrays = sizes.flat_map(|(model, optimiser)| {
            [&mut model.parameters, &mut optimiser.means, &mut optimiser.squares]
        });
        arrays.map(|array| bytemuck::cast_slice_mut(array)).collect()
    }

    /// Saves everything, for [`resume`](Self::resume).
    pub fn save(&self, path: &Path) -> Result<()> {
        let sizes = self.network.models.iter().zip(&self.optimisers);
        let arrays =
            sizes.flat_map(|(model, optimiser)| [&model.parameters, &optimiser.means, &optimiser.squares]);
        let parts: Vec<&[u32]> = arrays.map(|array| bytemuck::cast_slice(array)).collect();
        TRAINING_CHECKPOINT.save(
            path,
            &TrainingHeader { recipe: self.recipe().clone(), played: self.played },
            &parts,
        )
    }

    /// The recipe in a checkpoint, or `None` if the file is not one of training.
    pub fn saved_recipe(path: &Path) -> Result<Option<Recipe>> {
        TRAINING_CHECKPOINT
            .claims(path)
            .then(|| Ok(TRAINING_CHECKPOINT.open::<TrainingHeader>(path)?.0.recipe))
            .transpose()
    }

    /// Takes up the checkpoint of the same recipe. The result is exactly that of unbroken training.
    pub fn resume(mut self, path: &Path) -> Result<Self> {
        let (TrainingHeader { recipe, played }, mut body) = TRAINING_CHECKPOINT.open(path)?;
        if recipe != *self.recipe() {
            refuse!("{} is from other training; finish that with `ludo resume`, or move it", path.display());
        }
        body.read(&mut self.arrays())?;
        match played <= recipe.games && self.network.is_sound() {
            true => Ok(Self { played, ..self }),
            false => Err(body.damaged(&"its values are out of range").into()),
        }
    }
}
