//! The names of the strategies that come with the program.

use std::path::Path;

use ludolab_core::input::same_name;

use super::champion::EDITIONS;
use super::embedded::FILES;
use super::formulas::split_changes;

/// A stored strategy may name a file by one of these, from before they were the names of built-ins.
const YIELDING_TO_FILES: [&str; 17] = [
    "defensive",
    "mixed",
    "expert",
    "tuned-partners",
    "tuned-points",
    "tuned-pachisi",
    "tuned-sorry",
    "tuned-indian",
    "tuned-two-dice",
    "tuned-parchis",
    "tuned-parcheesi",
    "champion-1",
    "champion-2",
    "champion-3",
    "easy",
    "medium",
    "hard",
];

pub const CHAMPION: &str = "champion";

/// Each once, so the newest champion is not also named by its edition.
pub fn names() -> Vec<&'static str> {
    FILES.iter().map(|(name, _)| *name).chain([CHAMPION, EDITIONS[1], EDITIONS[0]]).collect()
}

fn is_among(names: &[&str], typed: &str) -> bool {
    names.iter().any(|name| same_name(name, typed))
}

/// Whether `typed` is the name of a built-in, perhaps with changes.
pub fn is_named(typed: &str) -> bool {
    let name = split_changes(typed).map_or(typed, |(name, _)| name);
    is_among(&names(), name) || is_among(&EDITIONS, name)
}

/// Whether a strategy file in `folder` means a built-in by `named`.
pub fn is_meant_in(folder: &Path, named: &str) -> bool {
    let name = split_changes(named).map_or(named, |(name, _)| name);
    is_named(named) && !(is_among(&YIELDING_TO_FILES, name) && folder.join(name).is_file())
}
