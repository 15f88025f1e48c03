//! The one rule for writing. Every output of every command is claimed here, before any work is done.
//!
//! It never replaces an input, a file that was not named, unfinished work, or another process's output.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use ludolab_core::{Error, Result};

use super::game_log::refuse_game_log;
use super::names::results_named;
use super::unfinished::{Unfinished, unfinished_work};
use crate::files::{AtomicFile, Claims, LAST_CHANCE, WriteError, is_same_file, patiently};
use crate::player::Player;

/// The start of a file, which is empty if there is none.
pub fn start_of(path: &Path, bytes: usize) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        // What cannot be read cannot be shown to be ours.
        let _ = File::open(path).and_then(|file| file.take(bytes as u64).read_to_end(&mut start));
    }
    start
}

/// The outputs of one command.
#[derive(Debug, Default)]
pub struct Writer {
    claims: Claims,
    /// The records and checkpoints that the command goes on from, and so may replace.
    pub continued: Vec<PathBuf>,
    /// Whether the command is a person's game, which alone may write over the log of one.
    pub continues_game: bool,
}

impl Writer {
    pub fn new(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { claims: Claims::new(inputs), ..Self::default() }
    }

    /// Claims a file that the user named.
    pub fn named(&mut self, path: &Path) -> Result<PathBuf> {
        self.claims.claim(path)?;
        self.spare_unfinished_work(path)?;
        if !self.continues_game {
            refuse_game_log(path)?;
        }
        Ok(path.into())
    }

    /// Claims a file that goes with one that the user `named`. If it exists, `is_own` must vouch for it.
    pub fn companion(&mut self, path: &Path, named: &Path, is_own: impl FnOnce() -> bool) -> Result<PathBuf> {
        self.named(path)?;
        if path.exists() && !is_own() {
            return Err(WriteError::NotNamed { named: named.into(), other: path.into() }.into());
        }
        Ok(path.into())
    }

    /// Whether nobody else is writing a file.
    pub fn is_free(path: &Path) -> Result<bool> {
        Ok(Claims::default().try_claim(path)?.is_ok())
    }

    fn spare_unfinished_work(&self, path: &Path) -> Result<()> {
        let is_continued = |state: &Path| self.continued.iter().any(|own| is_same_file(own, state));
        match unfinished_work(path) {
            Some(Unfinished { state, .. }) if !is_continued(&state) => {
                Err(WriteError::Unfinished(state).into())
            }
            _ => Ok(()),
        }
    }
}

/// Makes a write that will not be repeated later. It is retried for a while if it fails, unless the input was bad.
pub fn persistently(mut write: impl FnMut() -> Result<()>) -> Result<()> {
    patiently(LAST_CHANCE, || match write() {
        Err(failure @ Error::Failed(_)) => Err(failure),
        settled => Ok(settled),
    })?
}

/// Makes sure, before slow preparations, that a result could be written under the name `out`.
pub fn check_writable(out: &Path) -> Result<()> {
    results_named(out).iter().try_for_each(|path| AtomicFile::create(path).map(drop))
}

impl Player {
    /// Writes the file that [`load`](Self::load) reads this player from. It may replace the file that the player
    /// was loaded from, and no other that it needs.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut inputs = self.sources();
        inputs.retain(|input| Some(input.as_path()) != self.file());
        let mut writer = Writer::new(inputs);
        writer.named(path)?;
        persistently(|| self.write(path))
    }
}
