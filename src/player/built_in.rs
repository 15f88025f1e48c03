//! The files in `strategies/`, embedded so that an installed program has them.

use ludolab_core::input::same_name;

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
    "tuned"
);

pub const CHAMPION: &str = "champion";

pub fn names() -> Vec<&'static str> {
    FILES.iter().map(|(name, _)| *name).chain([CHAMPION]).collect()
}

pub fn is_named(typed: &str) -> bool {
    names().iter().any(|name| same_name(name, typed))
}

/// The name and the text of a built-in's file.
pub fn file(typed: &str) -> Option<(&'static str, &'static str)> {
    FILES.iter().copied().find(|(name, _)| same_name(name, typed))
}
