//! Questions that take more than one run to answer.

mod bot_check;
mod compare;
mod standings;
mod tournament;

pub use bot_check::{BotCheck, check_bot};
pub use compare::{Comparison, ComparisonSummary, Verdict};
pub use standings::{Cell, Gap, Rating, Standings};
pub use tournament::Tournament;
