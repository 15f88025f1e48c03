//! The files in `strategies/`, embedded so that an installed program has them.

use super::{Player, file};
use crate::Result;
use crate::input::same_name;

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
    "textbook"
);

pub fn names() -> Vec<&'static str> {
    FILES.iter().map(|(name, _)| *name).collect()
}

pub fn find(typed: &str) -> Option<Result<Player>> {
    let (name, text) = FILES.iter().find(|(name, _)| same_name(name, typed))?;
    Some(file::parse(text, name, name))
}
