//! The one rule for writing. Every output of every command is claimed here, before any work is done.
//!
//! It never replaces an input, a file that was not named, unfinished work, or another process's output.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use ludolab_core::{Error, Result};

use super::game_log::refuse_game_log;
use super::kinds::{from_checkpoint, from_record};
use super::names::{checkpoint_of, solving_of, states_of};
use crate::files::{Claims, LAST_CHANCE, WriteError, has_extension, is_same_file, patiently};
use crate::formats::record::Record;
use crate::player::Player;
use crate::run::{Products, Work};

/// The start of a file, which is empty if there is none.
pub fn start_of(path: &Path, bytes: usize) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        // What cannot be read cannot be shown to be ours.
        let _ = File::open(path).and_then(|file| file.take(bytes as u64).read_to_end(&mut start));
    }
    start
}

/// The work in a file, if it is a record or a checkpoint.
pub fn stored_work(path: &Path) -> Result<Option<Box<dyn Work>>> {
    match Record::seems_to_begin(&start_of(path, 1024)) {
        true => Ok(Some(from_record(&Record::read(path)?)?)),
        false => from_checkpoint(path),
    }
}

/// Work that would be lost, and the file that holds it.
pub struct Unfinished {
    pub state: PathBuf,
    pub work: Box<dyn Work>,
}

/// The unfinished work that `output` holds or belongs to.
pub fn unfinished_work(output: &Path) -> Option<Unfinished> {
    states_of(output).into_iter().find_map(|state| {
        let work = stored_work(&state).ok()??;
        let status = work.status();
        let is_at_stake = work.products().has_checkpoint() || status.done > 0 || solving_of(&state).exists();
        let is_its_file = state == output
            || state == checkpoint_of(output)
            || work.products() == Products::ResultsAndStrategy
            || !has_extension(output, "toml");
        (!status.is_finished && is_at_stake && is_its_file).then_some(Unfinished { state, work })
    })
}

/// The outputs of one command.
#[derive(Debug, Default)]
pub struct Writer {
    claims: Claims,
    /// The record or checkpoint that the command goes on from, and so may replace.
    pub continued: Option<PathBuf>,
    /// The same, for a table that is solved first.
    pub continued_solving: Option<PathBuf>,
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

    fn spare_unfinished_work(&self, path: &Path) -> Result<(), Error> {
        let is_continued = |state: &Path| {
            self.continued.iter().chain(&self.continued_solving).any(|own| is_same_file(own, state))
        };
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

/// Writes a strategy's file. It may replace the file that it was loaded from, and no other that it needs.
pub fn save_strategy(strategy: &Player, path: &Path) -> Result<()> {
    let mut inputs = strategy.sources();
    inputs.retain(|input| Some(input.as_path()) != strategy.file());
    let mut writer = Writer::new(inputs);
    let path = writer.named(path)?;
    persistently(|| strategy.write(&path))
}

impl Player {
    /// Writes the file that [`load`](Self::load) reads this player from, as [`save_strategy`] does.
    pub fn save(&self, path: &Path) -> Result<()> {
        save_strategy(self, path)
    }
}
