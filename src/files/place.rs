//! Where a path really leads.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A file's own folder and name, past every link. Two paths to one file have the same place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place(PathBuf);

impl Place {
    /// The file need not exist, but its folder must.
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            if let Ok(existing) = path.canonicalize() {
                return Ok(Self(existing));
            }
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Self(folder.canonicalize()?.join(name))),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    /// How the names of its hidden helpers begin: its lock and its temporary files.
    pub fn helper_prefix(&self) -> String {
        let mut hasher = DefaultHasher::new();
        // These systems usually take names that differ only in case for one file.
        let folds_case = cfg!(any(windows, target_os = "macos"));
        let name =
            self.0.file_name().map(|name| if folds_case { name.to_ascii_lowercase() } else { name.into() });
        name.hash(&mut hasher);
        format!(".ludo-{:016x}.", hasher.finish())
    }
}
