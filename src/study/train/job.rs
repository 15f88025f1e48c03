//! Training, as a job.

use std::path::Path;

use ludolab_core::Result;
use ludolab_core::game::Rules;
use serde_json::{Value as Json, json};

use super::{Training, TrainingSummary};
use crate::engine::Contest;
use crate::job::{Checkpointed, Contents, Job, Products, Status, Watch, request_in};
use crate::player::Player;
use crate::report::Printed;
use crate::run::Runner;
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
}

impl Checkpointed for TrainJob {
    const KIND: &'static str = "train";

    fn from_checkpoint(path: &Path) -> Result<Option<Self>> {
        Training::saved_header(path)?.map(|header| Self::new(header.recipe, header.design)).transpose()
    }
}

impl Job for TrainJob {
    fn kind(&self) -> &'static str {
        Self::KIND
    }

    fn request(&self) -> Json {
        let mut request = request_in(self.training.recipe(), &[]);
        request["design"] = json!(self.training.network.design);
        request
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.training.recipe().rules)
    }

    fn seed(&self) -> Option<u64> {
        Some(self.training.recipe().seed)
    }

    fn participants(&mut self) -> &mut [Player] {
        &mut []
    }

    fn products(&self) -> Products {
        Products::Strategy("net")
    }

    fn tables(&self, _: &Runner) -> Result<Vec<Contest>> {
        Ok(Vec::new())
    }

    fn start(&mut self, _: &Runner, checkpoint: Option<&Path>) -> Result<()> {
        if let Some(checkpoint) = checkpoint {
            self.training = Training::new(self.training.recipe().clone())?.resume(checkpoint)?;
        }
        Ok(())
    }

    fn step(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        while !self.training.is_trained() {
            self.training.step(runner)?;
            watch(self)?;
        }
        self.summary = Some(self.training.summary(runner)?);
        Ok(())
    }

    fn save(&self, checkpoint: &Path) -> Result<()> {
        self.training.save(checkpoint)
    }

    fn status(&self) -> Status {
        let total = self.training.recipe().games;
        Status { done: self.training.played(), total, stage: None, is_finished: self.summary.is_some() }
    }

    fn findings(&self) -> Option<&dyn Printed> {
        Some(self.summary.as_ref()?)
    }

    fn contents(&self) -> Result<Contents> {
        let measured = self.summary.as_ref().map(|summary| summary.player.clone());
        Ok(Contents::strategy(measured.unwrap_or_else(|| self.training.player())))
    }
}
