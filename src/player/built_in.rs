//! The files in `strategies/`, embedded so that an installed program has them.

use super::{Definition, Player, champion, file};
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
    "textbook",
    "tuned"
);

const CHAMPION: &str = "champion";

pub fn names() -> Vec<&'static str> {
    FILES.iter().map(|(name, _)| *name).chain([CHAMPION]).collect()
}

pub fn find(typed: &str) -> Option<Result<Player>> {
    if same_name(typed, CHAMPION) {
        let champion = Player::new(CHAMPION, Definition::Champion { edition: champion::EDITION });
        return Some(Ok(
            champion.named(CHAMPION, "The strongest: a network that taught itself by self-play.")
        ));
    }
    let (name, text) = FILES.iter().find(|(name, _)| same_name(name, typed))?;
    Some(file::parse(text, name, name, file::Context::outermost()))
}
