//! The figures of a set, in all and by kind.

use serde::Serialize;

use super::{Answer, DecisionKind, Exam, Mark};
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::run::Work;
use crate::stats::{Estimate, skewed_mean};
use crate::study::flat;

/// How a strategy did in some positions. Each mean is over those positions, with equal weights.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// How many were asked.
    pub positions: u64,
    /// The share in which it chose the judge's move, or one as good.
    #[serde(flatten, serialize_with = "flat::with_ci::agreement")]
    pub agreement: Estimate,
    /// The mean chance of winning that it gave away. The interval is for the mean over all seeds.
    #[serde(flatten, serialize_with = "flat::loss_per_decision")]
    pub loss_per_decision: Estimate,
    /// Illegal moves, garbled replies, crashes and exceptions.
    pub illegal: u64,
    /// Answers that were not given in time.
    pub late: u64,
    /// The agreement that `random` has in the same positions, on average.
    pub random_agreement: f64,
    /// Its loss.
    pub random_loss_per_decision: f64,
}

impl Score {
    fn of<'a>(answers: impl IntoIterator<Item = &'a Answer>) -> Self {
        let answers = Vec::from_iter(answers);
        let positions = answers.len() as u64;
        let count = |mark| answers.iter().filter(|answer| answer.mark == mark).count() as u64;
        let mean = |of: fn(&Answer) -> f64| answers.iter().copied().map(of).sum::<f64>() / positions as f64;
        let losses = Vec::from_iter(answers.iter().map(|answer| answer.loss));
        let worst = answers.iter().map(|answer| answer.worst_loss).fold(0.0, f64::max);
        let loss = skewed_mean(&losses, worst);
        Self {
            positions,
            agreement: Estimate::rate(count(Mark::Best), positions).given(positions),
            loss_per_decision: loss.map(|loss| loss.min(1.0)).given(positions),
            illegal: count(Mark::Illegal),
            late: count(Mark::Late),
            random_agreement: mean(|answer| answer.random_agreement),
            random_loss_per_decision: mean(|answer| answer.random_loss),
        }
    }
}

/// How a strategy did in one kind of decision.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KindScore {
    /// The kind.
    pub kind: DecisionKind,
    /// Its figures.
    #[serde(flatten)]
    pub score: Score,
}

/// What a set of positions showed: the JSON that `ludo grade` prints for one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExamSummary {
    /// The strategy.
    pub strategy: String,
    /// Its judge, from whose games the positions come.
    pub judge: String,
    /// The figures for all the positions that have been asked.
    #[serde(flatten)]
    pub score: Score,
    /// The seconds that it has for each answer.
    pub time_limit: f64,
    /// Players at the table.
    pub players: usize,
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// False if it was interrupted.
    pub complete: bool,
    /// The kinds that have been asked, in the order in which they take turns.
    pub kinds: Vec<KindScore>,
    /// In the order in which they were asked.
    pub answers: Vec<Answer>,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
}

impl Exam {
    /// The figures for the answers so far.
    pub fn summary(&self) -> ExamSummary {
        let rules = &self.setup.rules;
        let of_kind = |&kind: &DecisionKind| KindScore {
            kind,
            score: Score::of(self.answers.iter().filter(|answer| answer.kind == kind)),
        };
        let (asked, wanted) = self.progress();
        ExamSummary {
            strategy: self.players[0].label(rules),
            judge: self.players[1].name().to_owned(),
            score: Score::of(&self.answers),
            time_limit: self.time_limit.as_secs_f64(),
            players: self.table_size,
            rules: rules.to_string(),
            seed: self.setup.seed,
            complete: self.is_complete(),
            kinds: self.kinds.iter().map(of_kind).filter(|kind| kind.score.positions > 0).collect(),
            answers: self.answers.clone(),
            caveats: Caveats::of(&self.players, rules)
                .and((asked < wanted).then_some(Caveat::Unasked { asked, wanted }))
                .list(),
        }
    }
}
