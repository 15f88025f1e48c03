//! The files that a player comes from.

use std::path::{Path, PathBuf};

use super::Player;
use super::definition::Definition;
use crate::strategy::{paths_in, words_of};

impl Player {
    /// The file that it was loaded from, if it was.
    pub fn file(&self) -> Option<&Path> {
        self.files.own.as_deref()
    }

    /// Every file that it was read from or made from. No output may replace one.
    pub fn sources(&self) -> Vec<PathBuf> {
        let inner = self.definition.inner().map(Self::sources).unwrap_or_default();
        let read = self.files.own.iter().chain(&self.files.others).cloned();
        read.chain(inner).chain(self.needed_files().into_iter().flat_map(std::path::absolute)).collect()
    }

    /// The same player, noted as made from these files too.
    #[must_use]
    pub fn made_from(mut self, files: impl IntoIterator<Item = PathBuf>) -> Self {
        self.files.others.extend(files.into_iter().flat_map(std::path::absolute));
        self
    }

    /// The paths, as they were typed, that a record of it does not replace: its table, or the words
    /// of its command, any of which may be a script.
    pub(crate) fn needed_files(&self) -> Vec<PathBuf> {
        match &self.definition {
            Definition::Table(file) => file.path().into_iter().collect(),
            Definition::Command { command } => {
                paths_in(&words_of(command).unwrap_or_default()).map(PathBuf::from).collect()
            }
            other => other.inner().map(Self::needed_files).unwrap_or_default(),
        }
    }
}

/// The paths are absolute, so that they still hold after a change of folder.
#[derive(Clone, Default)]
pub(super) struct Files {
    pub own: Option<PathBuf>,
    pub others: Vec<PathBuf>,
    /// The names in its own file that were taken for built-ins, though a file beside it has them too.
    pub passed_over: Vec<String>,
}
