//! Questions that take more than one run to answer.

mod advice;
mod audit;
mod bot_check;
mod captures;
mod compare;
mod duel;
mod grade;
mod luck;
mod standings;
mod tournament;
mod train;
mod tune;
mod weaken;

pub use crate::input::LogColumns;
pub use advice::{Advice, RankedMove};
pub use audit::{Audit, Count, DiceTest, Thrower};
pub use bot_check::{BotCheck, check_bot};
pub(crate) use captures::CaptureMap;
pub use compare::{Comparison, ComparisonSummary, Verdict};
pub use duel::Duel;
pub use grade::{Example, Grade, Grading, MistakeKind};
pub use luck::{Luck, LuckSummary, Reigns, Rung, Split};
pub use standings::{Gap, Rating, Standings};
pub use tournament::Tournament;
pub use train::{TableResult, Training, TrainingSummary};
pub use tune::{FeatureWorth, Generation, Tuning, TuningSummary};
pub use weaken::{Weakened, Weakening};
