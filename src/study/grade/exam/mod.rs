//! Grading on a fixed set of positions, for a strategy that is too slow or too costly to play games.

mod answer;
mod kind;
mod report;
mod set;
mod summary;

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use self::answer::Candidate;
pub use self::answer::{Answer, Mark, NamedMove};
pub use self::kind::DecisionKind;
use self::set::{MAX_POSITIONS, Source};
pub use self::summary::{ExamSummary, KindScore, Score};
use crate::engine::{Contest, Setup};
use crate::formats::record;
use crate::player::Player;
use crate::report::Printed;
use crate::report::text::thousands;
use crate::run::{Pace, Runner, Status, Watch, Work, without_progress};
use crate::study::duel::check_tallies;
use crate::study::strongest::is_quickly_solved;
use crate::wording::{Mention, Setting};

/// Long enough for a language model that reasons before it answers.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// A strategy's answers to a set of positions, which a judge marks. It is asked each once, and nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exam {
    setup: Setup,
    /// The strategy and the judge.
    players: [Player; 2],
    table_size: usize,
    positions: u64,
    time_limit: Duration,
    /// Those that take turns in the set. It is empty until they have been found.
    kinds: Vec<DecisionKind>,
    answers: Vec<Answer>,
}

impl Exam {
    /// Without a `judge`, a game that takes seconds to solve has perfect play, for which a [`Task`](crate::work::Task)
    /// solves it first. Any other has `champion`, so the set is the same on every machine.
    pub fn new(
        setup: Setup,
        strategy: Player,
        judge: Option<Player>,
        table_size: usize,
        positions: u64,
    ) -> Result<Self> {
        let table_size = setup.rules.sides(table_size);
        let judge = match judge {
            Some(judge) => judge,
            None if is_quickly_solved(&setup.rules, table_size) => Player::unsolved(),
            None => Player::built_in("champion")?,
        };
        let (players, kinds, answers) = ([strategy, judge], Vec::new(), Vec::new());
        let exam = Self { setup, players, table_size, positions, time_limit: TIME_LIMIT, kinds, answers };
        exam.check().map(|()| exam)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.setup.check(self.table_size)?;
        if !(1..=MAX_POSITIONS).contains(&self.positions) {
            refuse!(
                "the number of positions must be from 1 to {}, not {}; try {}",
                thousands(MAX_POSITIONS),
                self.positions,
                Mention::Value(Setting::Positions, "100")
            );
        }
        let mut expected = (0..self.positions).zip(self.kinds.iter().cycle());
        let is_next =
            |answer: &Answer| expected.next() == Some((answer.number, &answer.kind)) && answer.is_sound();
        check_tallies(self.answers.iter().all(is_next))
    }

    fn candidate(&self, runner: &Runner) -> Result<Candidate> {
        Candidate::new(&self.players[0], &self.setup.rules, self.table_size, runner.stop())
    }

    fn source(&self, setup: &Setup, runner: &Runner) -> Result<Source> {
        Source::new(setup, &self.players[1], self.table_size, runner.stop())
    }

    fn find_kinds(&mut self, runner: &Runner) -> Result<()> {
        if self.kinds.is_empty() {
            // Every seed has the same kinds, so that all its sets estimate the same figures.
            self.kinds = self.source(&self.setup.with_seed(0), runner)?.kinds(runner)?;
        }
        Ok(())
    }
}

impl Work for Exam {
    fn kind(&self) -> &'static str {
        "grade"
    }

    fn record_kind(&self) -> &'static str {
        "grade-positions"
    }

    fn specification(&self) -> Json {
        without_progress(self, &["/time_limit", "/kinds", "/answers"])
    }

    fn has_costly_answers(&self) -> bool {
        self.players[0].command().is_some() || self.players[0].is_function()
    }

    fn limit_answers(&mut self, limit: Duration) {
        if !self.is_complete() {
            self.time_limit = limit;
        }
    }

    /// The strategy plays no games, so there are none.
    fn tables(&self, runner: &Runner) -> Result<Vec<Contest>> {
        self.players[1].evaluator(&self.setup.rules, self.table_size, runner.stop())?;
        self.candidate(runner).map(|_| Vec::new())
    }

    /// Finds what would stop the work, before any file is written.
    fn start(&mut self, runner: &Runner, _: Option<&Path>) -> Result<()> {
        if self.is_complete() {
            return Ok(());
        }
        if !self.players[1].is_lost_table() {
            self.find_kinds(runner)?;
        }
        match self.candidate(runner)? {
            Candidate::Bot(bot) => bot.greet(self.time_limit, runner.stop()),
            Candidate::Code(_) => Ok(()),
        }
    }

    fn advance(&mut self, runner: &Runner, watch: Watch<'_>) -> Result<()> {
        if self.is_complete() {
            return Ok(());
        }
        self.find_kinds(runner)?;
        let (candidate, source) = (self.candidate(runner)?, self.source(&self.setup, runner)?);
        let kinds = self.kinds.clone();
        // The threads only find positions. This one asks them, in order.
        let find = |numbers: Range<u64>| numbers.map(|number| source.question(number, &kinds)).collect();
        runner.spread(self.progress().0..self.positions, Pace::ROWS, find, |questions: Vec<_>| {
            for question in questions {
                runner.stop().check()?;
                let decision = question.decision(&self.setup);
                let reply = candidate.ask(&decision, self.time_limit, runner.stop())?;
                self.answers.push(Answer::new(
                    self.progress().0,
                    (&question, &decision),
                    reply,
                    self.time_limit,
                ));
                watch(self)?;
            }
            Ok(())
        })
    }

    fn progress(&self) -> (u64, u64) {
        (self.answers.len() as u64, self.positions)
    }

    fn status(&self) -> Status {
        let (done, total) = self.progress();
        Status { done, unit: Setting::Positions, total, stage: None, is_finished: self.is_complete() }
    }

    fn game_setup(&self) -> Option<&Setup> {
        Some(&self.setup)
    }

    fn participants(&mut self) -> &mut [Player] {
        &mut self.players
    }

    fn findings(&self) -> Option<&dyn Printed> {
        Some(self)
    }

    fn to_record(&self) -> Result<String> {
        record::to_record(self.record_kind(), self.seed(), self)
    }
}
