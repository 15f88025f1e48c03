//! Questions that take more than one run to answer. Each has its work and its report in one place.

mod advice;
mod audit;
mod bot_check;
mod bot_serving;
mod captures;
mod change;
mod compare;
mod duel;
mod explanation;
mod flat;
mod grade;
mod league;
mod luck;
mod move_names;
mod outlook;
mod play;
mod playouts;
mod replay;
mod review;
mod roster;
mod strongest;
mod sweep;
mod tournament;
mod train;
mod tune;
mod weaken;

pub use advice::{Advice, RankedMove};
pub use audit::{Audit, Count, DiceTest, DiceVerdict, OutcomeCount, Thrower};
pub use bot_check::{BotCheck, check_bot, check_same_moves};
pub use bot_serving::serve_bot;
pub(crate) use captures::sample_captures;
pub use change::Change;
pub use compare::{Comparison, ComparisonSummary, Question, Verdict};
pub use duel::Duel;
pub use explanation::{Explanation, Preference, TermPart};
pub use grade::{
    Answer, DecisionKind, Exam, ExamSummary, Example, Grade, Grading, KindScore, Mark, MistakeKind,
    NamedMove, Score,
};
pub use league::{BotRating, League, LeagueSummary, PersonRating, SkillVerdict};
pub use luck::{FieldShare, Luck, LuckSummary, Reigns, Rung, Split};
pub use outlook::Outlook;
pub(crate) use play::PERSON;
pub(crate) use play::Pause;
pub use play::{Person, PersonGame};
pub use replay::{MoveColumns, Replay, Telling};
pub use review::{
    CostlyMove, DiceEvidence, Fairness, HelpEvidence, IllegalGame, PersonReview, Review, ReviewOptions,
    SeatReview,
};
pub use sweep::{BestCell, CellSummary, Grid, Measure, Sweep, SweepSummary, Variation};
pub use tournament::{Gap, Rating, Standings, Tournament};
pub use train::TrainJob;
pub use tune::{
    Generation, ParamRange, PlainSummary, PlainTuning, RuleWorth, Scope, TermWorth, Tuning, TuningSummary,
};
pub use weaken::WeakenJob;

pub use crate::files::{
    ColumnName, ColumnsRead, LeftOut, LeftOutLine, LineKind, LogColumns, LogLayout, LogOptions, Squares,
};
