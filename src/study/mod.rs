//! Questions that take more than one run to answer.

mod advice;
mod bot_check;
mod compare;
mod duel;
mod grade;
mod standings;
mod tournament;
mod train;
mod tune;
mod weaken;

pub use advice::{Advice, RankedMove};
pub use bot_check::{BotCheck, check_bot};
pub use compare::{Comparison, ComparisonSummary, Verdict};
pub use duel::Duel;
pub use grade::{Example, Grade, Grading, MistakeKind};
pub use standings::{Gap, Rating, Standings};
pub use tournament::Tournament;
pub use train::{TableResult, Training, TrainingSummary};
pub use tune::{FeatureWorth, Generation, Tuning, TuningSummary};
pub use weaken::{Weakened, Weakening};
