//! Games in words, which the program and the site both show.

mod reasons;
mod steps;
mod verdicts;

pub use reasons::reason;
pub use steps::{
    banked_sixes, beside_board, cast_noun, implements, letters, told, told_to, values_held, verb,
};
pub use verdicts::{JudgedStep, LEAST_COST_SHOWN, Swings, luck_or_play};

/// As in `a, b and c`.
pub fn listed(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    crate::game::listed(&Vec::from_iter(items.into_iter().map(|item| item.as_ref().to_owned())), "and")
}
