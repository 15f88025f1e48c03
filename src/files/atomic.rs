//! Files that appear whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use ludolab_core::{Error, Result, refuse};
use tempfile::NamedTempFile;

use super::patience::{MOMENT, patiently};
use super::place::Place;

/// A file that is written beside its destination, and takes its place on [`commit`](Self::commit).
/// Dropping it leaves the destination as it was.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<NamedTempFile>,
    path: PathBuf,
    place: Place,
}

impl AtomicFile {
    /// Begins a file. It fails with [`Error::Input`] if nothing can be written at `path`.
    pub fn create(path: &Path) -> Result<Self> {
        let shown = path.display();
        if let Ok(existing) = fs::metadata(path) {
            if !existing.is_file() {
                refuse!("cannot write {shown}: it is a folder or a device; name a file");
            }
            if existing.permissions().readonly() {
                refuse!("cannot write {shown}: it is read-only; name another file");
            }
        }
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            refuse!("cannot write `{shown}`: the path has no file name; add one");
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            refuse!(
                "cannot write {shown}: there is no folder {}; create it, or name another path",
                folder.display()
            );
        }
        Self::begin(path).or_else(|cause| {
            refuse!("cannot write {shown}: {cause}; name a file in a folder that you may write to")
        })
    }

    /// A link is written through, and a file that is replaced keeps its permissions.
    fn begin(path: &Path) -> io::Result<Self> {
        let place = Place::of(path)?;
        let open = |temporary: &Path| fs::File::options().write(true).create_new(true).open(temporary);
        let file = tempfile::Builder::new()
            .prefix(&place.helper_prefix())
            .suffix(".tmp")
            .make_in(place.folder(), open)?;
        match fs::metadata(place.path()) {
            Ok(existing) => file.as_file().set_permissions(existing.permissions())?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Err(cause),
        }
        Ok(Self { writer: BufWriter::new(file), path: path.into(), place })
    }

    /// The file that is written for `path`: itself, or what it is a link to.
    pub fn target_of(path: &Path) -> PathBuf {
        Place::of(path).ok().filter(|_| path.is_symlink()).map_or(path.into(), |place| place.path().into())
    }

    /// Replaces `path` with `contents`.
    pub fn save(path: &Path, contents: &[u8]) -> Result<()> {
        Self::save_with(path, |file| file.write_all(contents))
    }

    /// Replaces `path` with what `write` writes.
    pub fn save_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut file = Self::create(path).map_err(|error| Error::Failed(error.to_string()))?;
        write(&mut file).map_err(|cause| Self::failure(path, &cause))?;
        file.commit()
    }

    /// Puts the file on disk, and then in its place.
    pub fn commit(self) -> Result<()> {
        let finish = || {
            let file = self.writer.into_inner().map_err(io::IntoInnerError::into_error)?;
            Self::sync(file.as_file())?;
            Self::put(&file.into_temp_path(), self.place.path())
        };
        finish().map_err(|cause| Self::failure(&self.path, &cause))
    }

    /// Puts what was written on disk, where the file system has a way to.
    pub fn sync(file: &fs::File) -> io::Result<()> {
        /// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
        const WINDOWS_CANNOT: [i32; 2] = [1, 50];
        file.sync_all().or_else(|cause| match (cause.kind(), cause.raw_os_error()) {
            (io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput, _) => Ok(()),
            (_, Some(code)) if cfg!(windows) && WINDOWS_CANNOT.contains(&code) => Ok(()),
            _ => Err(cause),
        })
    }

    /// Renames a whole file. If that is refused, a name that is free can still be had by a link.
    pub fn put(file: &Path, name: &Path) -> io::Result<()> {
        patiently(MOMENT, || fs::rename(file, name)).or_else(|refusal| {
            fs::hard_link(file, name).map_err(|_| refusal)?;
            fs::remove_file(file)
        })
    }

    /// The error for a write to `path` that failed.
    pub fn failure(path: &Path, cause: &dyn std::fmt::Display) -> Error {
        Error::Failed(format!(
            "cannot write {}: {cause}; any earlier version of it is whole, so make room, or close what has it open",
            path.display()
        ))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
