//! The files in `strategies/`, embedded so that an installed program has them.

use std::path::Path;

use ludolab_core::game::{Relative, Rules};
use ludolab_core::input::same_name;

use super::formulas::split_changes;

macro_rules! embedded {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../strategies/", $name, ".toml")))),*]
    };
}

const FILES: &[(&str, &str)] = embedded!(
    "random",
    "six-enters-first",
    "avoid-danger-zone",
    "chaser",
    "fast",
    "aggressive",
    "capture-then-lead",
    "textbook",
    "tuned",
    "defensive",
    "mixed",
    "expert",
    "tuned-partners",
    "tuned-points",
    "tuned-pachisi",
    "tuned-sorry"
);

/// A user may have had a file of one of these names before it was a built-in's.
const YIELDING_TO_FILES: [&str; 7] =
    ["defensive", "mixed", "expert", "tuned-partners", "tuned-points", "tuned-pachisi", "tuned-sorry"];

pub const CHAMPION: &str = "champion";

/// The one that was tuned for the game most like these rules.
pub fn tuned_for(rules: &Rules) -> &'static str {
    match rules.relative() {
        Some(Relative::Sorry) => "tuned-sorry",
        Some(_) => "tuned-pachisi",
        None if rules.options().turns > 0 => "tuned-points",
        None if rules.options().teams => "tuned-partners",
        None => "tuned",
    }
}

pub fn names() -> Vec<&'static str> {
    FILES.iter().map(|(name, _)| *name).chain([CHAMPION]).collect()
}

/// Whether `typed`, in `folder`, means a built-in, perhaps with changes.
pub fn is_named(typed: &str, folder: &Path) -> bool {
    let is_among = |names: &[&str]| names.iter().any(|name| same_name(name, typed));
    match split_changes(typed) {
        Some((name, _)) => !folder.join(typed).exists() && is_named(name, folder),
        None => is_among(&names()) && !(is_among(&YIELDING_TO_FILES) && folder.join(typed).is_file()),
    }
}

/// The name and the text of a built-in's file.
pub fn file(typed: &str) -> Option<(&'static str, &'static str)> {
    FILES.iter().copied().find(|(name, _)| same_name(name, typed))
}
