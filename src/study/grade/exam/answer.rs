//! Asking a strategy about one position, and marking what it says.

use std::time::{Duration, Instant};

use ludolab_core::game::{Decision, Move, Rules, Square};
use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, Stop};
use serde::{Deserialize, Serialize};

use super::DecisionKind;
use super::set::Question;
use crate::player::Player;
use crate::strategy::{Lapse, Policy, SeatedBot};
use crate::study::grade::marks::LEAST_MISTAKE;
use crate::study::move_names::{card_of, choice_of, value_of};

/// A strategy that is ready to be asked.
pub enum Candidate {
    Bot(Box<SeatedBot>),
    /// Code in this process, which cannot be cut short. It is timed all the same.
    Code(Policy),
}

impl Candidate {
    /// It starts no bot.
    pub fn new(strategy: &Player, rules: &Rules, table_size: usize, stop: &Stop) -> Result<Self> {
        match strategy.bot() {
            Some(bot) => Ok(Self::Bot(bot.seat_unstarted(rules, rules.seats(table_size)).into())),
            None => strategy.policy(rules, table_size, stop).map(Self::Code),
        }
    }

    pub fn ask(&self, decision: &Decision<'_>, limit: Duration, stop: &Stop) -> Result<Result<Move, Lapse>> {
        match self {
            Self::Bot(bot) => match bot.ask_once(decision, limit, stop)? {
                Ok(action) => decision.check(decision.move_of(action.into())).map(Ok),
                Err(lapse) => Ok(Err(lapse)),
            },
            Self::Code(policy) => {
                let clock = Instant::now();
                let reply = match policy.choose(decision, stop) {
                    Err(Error::Strategy { message, .. }) => Err(Lapse::Illegal(excerpt(&message))),
                    chosen => Ok(chosen?),
                };
                Ok(if clock.elapsed() > limit { Err(Lapse::Late) } else { reply })
            }
        }
    }
}

/// A move, named as its game names it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NamedMove {
    /// The position of the piece that moves, or moves first; -1 is the yard, or a pass.
    pub from: Square,
    /// With a hand, the value that it plays. In JSON it is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<u8>,
    /// In Pachisi and Sorry!, which choice it is. In JSON it is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<u8>,
    /// What it does, in words.
    pub text: String,
}

impl NamedMove {
    fn new(decision: &Decision<'_>, legal: Move) -> Self {
        let (value, choice) = (value_of(decision.rules(), legal), choice_of(decision.rules(), legal));
        Self { from: legal.from, value, choice, text: decision.move_text(legal) }
    }
}

/// How good an answer was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// The judge's move, or one as good.
    Best,
    /// Another legal move.
    Worse,
    /// An illegal move, a garbled reply, a crash or an exception.
    Illegal,
    /// There was none within the time limit.
    Late,
}

/// One position of a set, and the strategy's answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// Its place in the set, from 0.
    pub number: u64,
    /// What is at issue.
    pub kind: DecisionKind,
    /// The number of the judge's game that it comes from.
    pub game: u64,
    /// The position, in notation.
    pub position: String,
    /// The throw, as [`Decision::die`] has it.
    pub die: u8,
    /// The card's name. In JSON it is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// How many moves are legal.
    pub moves: usize,
    /// How good the answer was.
    pub mark: Mark,
    /// Its move, unless it was illegal or late.
    pub played: Option<NamedMove>,
    /// If it was, what happened.
    pub problem: Option<String>,
    /// The judge's move.
    pub best: NamedMove,
    /// The chance of winning that the answer gave away.
    pub loss: f64,
    /// What the worst move gives away, which an illegal or late answer is charged.
    pub worst_loss: f64,
    /// What a move picked at random gives away, on average.
    pub random_loss: f64,
    /// The share of the legal moves that are as good as the judge's.
    pub random_agreement: f64,
}

impl Answer {
    pub(super) fn new(
        number: u64,
        (Question { kind, marks, .. }, decision): (&Question, &Decision<'_>),
        reply: Result<Move, Lapse>,
        limit: Duration,
    ) -> Self {
        let is_best = |legal| marks.loss(legal) <= LEAST_MISTAKE;
        let moves = decision.moves();
        let mean = |of: &dyn Fn(Move) -> f64| moves.iter().copied().map(of).sum::<f64>() / moves.len() as f64;
        let worst_loss = marks.worst_loss(decision);
        let (mark, played, problem) = match reply {
            Ok(played) => (if is_best(played) { Mark::Best } else { Mark::Worse }, Some(played), None),
            Err(Lapse::Illegal(what)) => (Mark::Illegal, None, Some(what)),
            Err(Lapse::Late) => (Mark::Late, None, Some(format!("took over {} s", limit.as_secs_f64()))),
        };
        Self {
            number,
            kind: *kind,
            game: decision.game(),
            position: decision.rules().notation(decision.position()),
            die: decision.die(),
            card: card_of(decision.rules(), decision.die()),
            moves: moves.len(),
            mark,
            played: played.map(|played| NamedMove::new(decision, played)),
            problem,
            best: NamedMove::new(decision, marks.best),
            loss: played.map_or(worst_loss, |played| marks.loss(played)),
            worst_loss,
            random_loss: mean(&|legal| marks.loss(legal)),
            random_agreement: mean(&|legal| f64::from(is_best(legal))),
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        let figures = [self.loss, self.worst_loss, self.random_loss, self.random_agreement];
        figures.iter().all(|figure| *figure >= 0.0)
            && self.loss <= self.worst_loss
            && self.played.is_some() == matches!(self.mark, Mark::Best | Mark::Worse)
    }
}
