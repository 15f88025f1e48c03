//! Where the work's files go. `claiming` chooses them, and `saving` writes them.

use std::path::{Path, PathBuf};

use super::names::output_of;
use super::resume_settings::ResumeSettings;
use super::writer::Writer;
use crate::player::Player;
use crate::run::{RowsFile, Work};

/// The files of one piece of work. Each may be written, and no other process can claim it while this lives.
#[derive(Debug, Default)]
pub struct Destination {
    pub(super) writer: Writer,
    pub(super) strategy: Option<PathBuf>,
    /// The strategy that the work starts from, if the result replaces its file. Only a finished, different one does.
    pub(super) in_place_of: Option<Player>,
    /// The strategy's usual file, if that has been edited and so is left alone.
    pub(super) edited: Option<PathBuf>,
    pub(super) csv: Option<PathBuf>,
    pub(super) record: Option<PathBuf>,
    pub(super) checkpoint: Option<PathBuf>,
    /// The checkpoint of a table that is solved first.
    pub(super) solving: Option<PathBuf>,
    pub(super) earlier: Option<PathBuf>,
    pub(super) rows: Option<RowsFile>,
    pub(super) resume_settings: ResumeSettings,
}

impl Destination {
    /// Has no files yet, and will never replace one of the `inputs`.
    pub(super) fn sparing(inputs: Vec<PathBuf>) -> Self {
        Self { writer: Writer::new(inputs), ..Self::default() }
    }

    pub(super) fn has_resume_settings(&self) -> bool {
        self.resume_settings != ResumeSettings::default()
    }

    /// The files that the work has made so far.
    pub fn written(&self, work: &dyn Work) -> impl Iterator<Item = &Path> {
        [self.strategy_due(work), self.csv.as_deref(), self.record.as_deref()].into_iter().flatten()
    }

    /// The strategy's file, if the work has got far enough to write it.
    pub(super) fn strategy_due(&self, work: &dyn Work) -> Option<&Path> {
        let status = work.status();
        let is_new = |start: &Player| work.made_strategy().as_ref() != Some(start);
        self.strategy.as_deref().filter(|_| match &self.in_place_of {
            Some(start) => status.is_finished && is_new(start),
            None => status.is_finished || status.done > 0,
        })
    }

    /// The strategy's usual file, if the user has edited it, so that the strategy goes under another name.
    pub fn edited_strategy(&self) -> Option<&Path> {
        self.edited.as_deref()
    }

    /// The file that holds an earlier start of the same work.
    pub fn earlier_start(&self) -> Option<&Path> {
        self.earlier.as_deref()
    }

    /// The file that unfinished work is kept in: its checkpoint, or else its record.
    pub fn state_file(&self) -> Option<&Path> {
        self.checkpoint.as_deref().or(self.record.as_deref())
    }

    /// The name that the same command needs in order to go on, which is empty if there are no files.
    pub fn main_file(&self) -> PathBuf {
        let named = self.strategy.as_ref().or(self.csv.as_ref()).cloned();
        named.or_else(|| output_of(self.checkpoint.as_ref()?).ok()).unwrap_or_default()
    }
}
