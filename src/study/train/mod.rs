//! Teaching a network by self-play.

mod adam;
mod job;
mod mixes;
mod report;
mod rounds;
mod self_play;
mod summary;

use std::path::Path;

use adam::Adam;
pub use job::TrainJob;
use ludolab_core::{Error, Result, refuse};
use rounds::{GAMES_PER_ROUND, play_round};
use serde::{Deserialize, Serialize};
pub use summary::{TableResult, TrainingSummary};

use crate::files::BinaryFile;
use crate::formats::TRAINING_CHECKPOINT;
use crate::player::{Player, general_network};
use crate::run::{Runner, check_games};
use crate::strategy::{Design, Network, Recipe};
use crate::wording::Setting;

#[derive(Serialize, Deserialize)]
struct TrainingHeader {
    recipe: Recipe,
    #[serde(default = "Design::unnamed", skip_serializing_if = "Design::is_first_edition")]
    design: Design,
    played: u64,
}

/// A network that is learning. The result depends on the recipe and the design alone.
pub struct Training {
    network: Network,
    optimisers: Vec<Adam>,
    played: u64,
}

impl Training {
    /// Begins a [specialist](Design::Specialist).
    pub fn new(recipe: Recipe) -> Result<Self> {
        Self::of(recipe, Design::Specialist)
    }

    /// Begins a network of any design.
    pub fn of(recipe: Recipe, design: Design) -> Result<Self> {
        recipe.check()?;
        check_games(recipe.games)?;
        let network = match design {
            Design::Specialist => general_network()?.specialised(recipe),
            _ => Network::untrained(recipe, design),
        };
        let optimisers = network.parameters.iter().map(|parameters| Adam::new(parameters)).collect();
        Ok(Self { network, optimisers, played: 0 })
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
        let games = self.played..self.recipe().games.min(self.played + GAMES_PER_ROUND);
        runner.install(|| play_round(&mut self.network, &mut self.optimisers, games.clone()))?;
        self.played = games.end;
        if self.is_trained() && !self.network.is_sound() {
            let fix = Setting::Seed;
            return Err(Error::Failed(format!(
                "the network's parameters grew without bound; try another {fix}"
            )));
        }
        Ok(())
    }

    /// The network as it stands.
    pub fn player(&self) -> Player {
        Player::network("network", self.network.clone().rounded())
    }

    fn arrays(&mut self) -> Vec<&mut [u32]> {
        let sizes = self.network.parameters.iter_mut().zip(&mut self.optimisers);
        let arrays = sizes
            .flat_map(|(parameters, optimiser)| [parameters, &mut optimiser.means, &mut optimiser.squares]);
        arrays.map(|array| bytemuck::cast_slice_mut(array)).collect()
    }

    /// Saves everything, for [`resume`](Self::resume).
    pub fn save(&self, path: &Path) -> Result<()> {
        let sizes = self.network.parameters.iter().zip(&self.optimisers);
        let arrays =
            sizes.flat_map(|(parameters, optimiser)| [parameters, &optimiser.means, &optimiser.squares]);
        let parts: Vec<&[u32]> = arrays.map(|array| bytemuck::cast_slice(array)).collect();
        TRAINING_CHECKPOINT.save(
            path,
            &TrainingHeader {
                recipe: self.recipe().clone(),
                design: self.network.design,
                played: self.played,
            },
            &parts,
        )
    }

    /// The recipe in a checkpoint, or `None` if the file is not one of training.
    pub fn saved_recipe(path: &Path) -> Result<Option<Recipe>> {
        Ok(Self::saved_header(path)?.map(|header| header.recipe))
    }

    fn saved_header(path: &Path) -> Result<Option<TrainingHeader>> {
        TRAINING_CHECKPOINT.claims(path).then(|| Ok(TRAINING_CHECKPOINT.open(path)?.0)).transpose()
    }

    /// Takes up the checkpoint of the same recipe, in the design that it was begun in. The result is exactly that of unbroken training.
    pub fn resume(self, path: &Path) -> Result<Self> {
        let (TrainingHeader { recipe, design, played }, mut body) = TRAINING_CHECKPOINT.open(path)?;
        if recipe != *self.recipe() {
            refuse!("{} is from other training; finish that with `ludo resume`, or move it", path.display());
        }
        let mut resumed = Self { played, ..Self::of(recipe, design)? };
        body.read(&mut resumed.arrays())?;
        match played <= resumed.recipe().games && resumed.network.is_sound() {
            true => Ok(resumed),
            false => Err(body.damaged(&"its values are out of range").into()),
        }
    }
}
