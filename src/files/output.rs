//! What may be written, decided before any work is done.

use std::path::{Path, PathBuf};
use std::{fs, io};

use ludolab_core::Result;

use super::atomic::AtomicFile;
use crate::wording::Setting;

const DEFAULT_FOLDER: &str = "results/runs";

/// Why a file may not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant")]
pub enum WriteError {
    #[error("cannot write in {DEFAULT_FOLDER}: {0}; name a file with {out}", out = Setting::Out)]
    DefaultFolder(io::Error),
    #[error("writing {} would also replace {}; move that file, or choose another name", named.display(), other.display())]
    NotNamed { named: PathBuf, other: PathBuf },
}

ludolab_core::input_errors!(WriteError);

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A path that may be written.
#[derive(Debug)]
pub struct Output(PathBuf);

impl Output {
    /// A file that the user named.
    pub fn named(path: &Path) -> Result<Self> {
        AtomicFile::create(path).map(|_| Self(path.into()))
    }

    /// A file that goes with one that the user `named`. One that is there is replaced only if it `is_own`.
    pub fn companion(path: &Path, named: &Path, is_own: impl FnOnce() -> bool) -> Result<Self> {
        let output = Self::named(path)?;
        if path.exists() && !is_own() {
            return Err(WriteError::NotNamed { named: named.into(), other: path.into() }.into());
        }
        Ok(output)
    }

    /// The first name in the default folder that is free with each of the `extensions`.
    pub fn fresh(stem: &str, extensions: &[&str]) -> Result<Self> {
        fs::create_dir_all(DEFAULT_FOLDER).map_err(WriteError::DefaultFolder)?;
        let mut attempt = 0;
        loop {
            attempt += 1;
            let suffix = if attempt == 1 { String::new() } else { format!("-{attempt}") };
            let path = |extension| Path::new(DEFAULT_FOLDER).join(format!("{stem}{suffix}.{extension}"));
            if !extensions.iter().any(|extension| path(extension).exists()) {
                return Self::named(&path(&extensions[0]));
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn save(&self, contents: &str) -> Result<()> {
        AtomicFile::save(&self.0, contents.as_bytes())
    }
}
