//! Training, as long work.

use std::path::Path;

use ludolab_core::Result;
use ludolab_core::game::Rules;
use serde_json::{Value as Json, json};

use super::TrainJob;
use crate::player::Player;
use crate::report::Printed;
use crate::run::{Products, Runner, Watch, Work, without_progress};

impl Work for TrainJob {
    fn kind(&self) -> &'static str {
        "train"
    }

    fn specification(&self) -> Json {
        let mut specification = without_progress(self.recipe(), &[]);
        specification["design"] = json!(self.network.design);
        specification
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.recipe().rules)
    }

    fn seed(&self) -> Option<u64> {
        Some(self.recipe().seed)
    }

    fn products(&self) -> Products {
        Products::Strategy("net")
    }

    fn start(&mut self, _: &Runner, checkpoint: Option<&Path>) -> Result<()> {
        if let Some(checkpoint) = checkpoint {
            *self = self.resume(checkpoint)?;
        }
        Ok(())
    }

    fn advance(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        self.train(runner, &mut |job| watch(job))?;
        self.summary = Some(self.measure(runner)?);
        Ok(())
    }

    fn save_checkpoint(&self, checkpoint: &Path) -> Result<()> {
        self.save(checkpoint)
    }

    fn progress(&self) -> (u64, u64) {
        (self.played, self.recipe().games)
    }

    fn is_complete(&self) -> bool {
        self.summary.is_some()
    }

    fn findings(&self) -> Option<&dyn Printed> {
        Some(self.summary.as_ref()?)
    }

    fn made_strategy(&self) -> Option<Player> {
        let measured = self.summary.as_ref().map(|summary| summary.player.clone());
        Some(measured.unwrap_or_else(|| self.player()))
    }
}
