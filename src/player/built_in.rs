//! The names of the strategies that come with the program.

use std::path::Path;

use ludolab_core::input::same_name;

use super::champion::EDITIONS;
use super::embedded::FILES;
use super::formulas::split_changes;

/// A user may have had a file of one of these names before it was a built-in's.
const YIELDING_TO_FILES: [&str; 9] = [
    "defensive",
    "mixed",
    "expert",
    "tuned-partners",
    "tuned-points",
    "tuned-pachisi",
    "tuned-sorry",
    "champion-1",
    "champion-2",
];

pub const CHAMPION: &str = "champion";

/// Each once, so the newest champion is not also named by its edition.
pub fn names() -> Vec<&'static str> {
    FILES.iter().map(|(name, _)| *name).chain([CHAMPION, EDITIONS[0]]).collect()
}

/// Whether `typed`, in `folder`, means a built-in, perhaps with changes.
pub fn is_named(typed: &str, folder: &Path) -> bool {
    let is_among = |names: &[&str]| names.iter().any(|name| same_name(name, typed));
    match split_changes(typed) {
        Some((name, _)) => !folder.join(typed).exists() && is_named(name, folder),
        None => {
            (is_among(&names()) || is_among(&EDITIONS))
                && !(is_among(&YIELDING_TO_FILES) && folder.join(typed).is_file())
        }
    }
}
