//! Paths in stored files, which are read on other systems than the one that wrote them.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// A path as we store it: with `/`, which every system reads.
pub fn portable(path: &Path) -> String {
    let text = path.to_string_lossy();
    // Windows takes such a path letter by letter, and would not read a `/` in it.
    if text.starts_with(r"\\?\") { text.into() } else { text.replace(MAIN_SEPARATOR, "/") }
}

/// Where a stored path leads from `folder`. A `\` in it is a separator, unless a file is really called so.
pub fn stored_path(folder: &Path, stored: &str) -> PathBuf {
    let literal = folder.join(stored);
    if cfg!(windows) || literal.exists() { literal } else { folder.join(stored.replace('\\', "/")) }
}
