//! Claiming the files that a command will write, before it does any work.

use std::path::{Path, PathBuf};
use std::{fs, io};

use ludolab_core::Result;

use super::atomic::AtomicFile;
use super::lock::Lock;
use super::place::Place;
use crate::wording::Setting;

const DEFAULT_FOLDER: &str = "results/runs";

/// Why a file may not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant")]
pub enum WriteError {
    #[error("cannot write in {DEFAULT_FOLDER}: {0}; name a file with {out}", out = Setting::Out)]
    DefaultFolder(io::Error),
    #[error("{} is an input, which would be lost; choose another name", .0.display())]
    Input(PathBuf),
    #[error("{} would be written twice over; choose another name", .0.display())]
    Twice(PathBuf),
    #[error("{} is being written by another process; wait for that, or choose another name", .0.display())]
    Busy(PathBuf),
    #[error(
        "writing {} would also replace {}; move that file, or choose another name",
        named.display(),
        other.display()
    )]
    NotNamed { named: PathBuf, other: PathBuf },
    #[error(
        "{} holds other work, which is unfinished; finish it with `ludo resume`, delete it, or choose another name",
        .0.display()
    )]
    Unfinished(PathBuf),
}

ludolab_core::input_errors!(WriteError);

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    Place::of(a).is_ok_and(|a| Place::of(b).is_ok_and(|b| a == b))
}

/// Names in the default folder, to be tried in turn: `STEM.csv`, `STEM-2.csv`, and so on.
pub fn default_names(stem: String, extension: &str) -> Result<impl Iterator<Item = PathBuf>> {
    fs::create_dir_all(DEFAULT_FOLDER).map_err(WriteError::DefaultFolder)?;
    Ok(numbered_names(&Path::new(DEFAULT_FOLDER).join(format!("{stem}.{extension}"))))
}

/// `path`, and then the same with `-2`, `-3`, … before its extension.
pub fn numbered_names(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let first = path.to_owned();
    std::iter::once(first.clone()).chain((2u64..).map(move |number| {
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        first.with_file_name(name).with_added_extension(first.extension().unwrap_or_default())
    }))
}

/// The files that one command reads and writes. While it lives, no other process can claim its outputs.
#[derive(Debug, Default)]
pub struct Claims {
    inputs: Vec<Place>,
    outputs: Vec<(Place, Lock)>,
}

impl Claims {
    pub fn new(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            inputs: inputs.into_iter().filter_map(|path| Place::of(&path).ok()).collect(),
            outputs: Vec::new(),
        }
    }

    /// Makes sure that a file can be written, and is neither an input nor already an output, and locks it.
    pub fn claim(&mut self, path: &Path) -> Result<()> {
        self.try_claim(path)?.map_err(Into::into)
    }

    /// Like [`claim`](Self::claim), but a refusal that another name could avoid is the inner error.
    pub fn try_claim(&mut self, path: &Path) -> Result<Result<(), WriteError>> {
        AtomicFile::create(path)?;
        let failure = |cause: io::Error| AtomicFile::failure(path, &cause);
        let place = Place::of(path).map_err(failure)?;
        if self.inputs.contains(&place) {
            return Ok(Err(WriteError::Input(path.into())));
        }
        if self.outputs.iter().any(|(output, _)| *output == place) {
            return Ok(Err(WriteError::Twice(path.into())));
        }
        let lock = Lock::take(&place).map_err(failure)?.ok_or_else(|| WriteError::Busy(path.into()));
        Ok(lock.map(|lock| self.outputs.push((place, lock))))
    }
}
