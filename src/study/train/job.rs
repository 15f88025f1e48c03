//! Training, as long work.

use std::path::Path;

use ludolab_core::Result;
use ludolab_core::game::Rules;
use serde_json::{Value as Json, json};

use super::{Training, TrainingSummary};
use crate::player::Player;
use crate::report::Printed;
use crate::run::{Products, Runner, Watch, Work, without_progress};
use crate::strategy::{Design, Recipe};

/// A network to be trained, and then measured.
pub struct TrainJob {
    training: Training,
    summary: Option<TrainingSummary>,
}

impl TrainJob {
    /// Begins it.
    pub fn new(recipe: Recipe, design: Design) -> Result<Self> {
        Ok(Self { training: Training::of(recipe, design)?, summary: None })
    }

    /// The work in a checkpoint, before it is started from it, or `None` if the file is not one of training.
    pub(crate) fn from_checkpoint(path: &Path) -> Result<Option<Self>> {
        Training::saved_header(path)?.map(|header| Self::new(header.recipe, header.design)).transpose()
    }
}

impl Work for TrainJob {
    fn kind(&self) -> &'static str {
        "train"
    }

    fn specification(&self) -> Json {
        let mut specification = without_progress(self.training.recipe(), &[]);
        specification["design"] = json!(self.training.network.design);
        specification
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.training.recipe().rules)
    }

    fn seed(&self) -> Option<u64> {
        Some(self.training.recipe().seed)
    }

    fn products(&self) -> Products {
        Products::Strategy("net")
    }

    fn start(&mut self, _: &Runner, checkpoint: Option<&Path>) -> Result<()> {
        if let Some(checkpoint) = checkpoint {
            self.training = Training::new(self.training.recipe().clone())?.resume(checkpoint)?;
        }
        Ok(())
    }

    fn advance(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        while !self.training.is_trained() {
            self.training.step(runner)?;
            watch(self)?;
        }
        self.summary = Some(self.training.summary(runner)?);
        Ok(())
    }

    fn save_checkpoint(&self, checkpoint: &Path) -> Result<()> {
        self.training.save(checkpoint)
    }

    fn progress(&self) -> (u64, u64) {
        (self.training.played(), self.training.recipe().games)
    }

    fn is_complete(&self) -> bool {
        self.summary.is_some()
    }

    fn findings(&self) -> Option<&dyn Printed> {
        Some(self.summary.as_ref()?)
    }

    fn made_strategy(&self) -> Option<Player> {
        let measured = self.summary.as_ref().map(|summary| summary.player.clone());
        Some(measured.unwrap_or_else(|| self.training.player()))
    }
}
