//! Finding the positions of a set, in games that the judge plays against itself.
//!
//! Each position comes from a game of its own, and depends only on the setup, the judge and its number. So the answers
//! are independent, and a set is the start of every larger one. Unfinished records rely on none of this changing.

use std::ops::Range;
use std::sync::Arc;

use ludolab_core::dice::derive_seed;
use ludolab_core::game::Decision;
use ludolab_core::{Error, Result, Stop, refuse};

use super::DecisionKind;
use crate::engine::{Contest, Playthrough, Setup, for_sampling};
use crate::player::Player;
use crate::run::{Pace, Runner};
use crate::strategy::Evaluator;
use crate::study::grade::marks::Marks;

/// The most positions in a set. Position *n* is looked for in games *n*, *n* plus this, and so on.
pub const MAX_POSITIONS: u64 = 10_000;

/// A position is used only if its worst move gives away this much, so that a wrong answer always costs something.
pub const LEAST_STAKE: f64 = 0.001;

/// A kind is covered if it comes up in `LEAST_GAMES` of this many games.
const SURVEYED_GAMES: u64 = 32;
const LEAST_GAMES: usize = 3;

/// Games that are searched for one position. A kind that is covered is all but sure to be in one.
const MOST_TRIES: u64 = 4000;

/// A position of the set.
pub struct Question {
    pub kind: DecisionKind,
    /// It is at the decision.
    game: Playthrough,
    pub marks: Marks,
}

impl Question {
    pub fn decision<'a>(&'a self, setup: &'a Setup) -> Decision<'a> {
        self.game.decision(&setup.rules).expect("it was chosen for its moves")
    }
}

/// The judge's games against itself.
pub struct Source {
    table: Contest,
    judge: Arc<dyn Evaluator>,
    stop: Stop,
}

impl Source {
    pub fn new(setup: &Setup, judge: &Player, table_size: usize, stop: &Stop) -> Result<Self> {
        let setup = for_sampling(setup.clone(), table_size)?;
        Ok(Self {
            judge: judge.evaluator(&setup.rules, table_size, stop)?,
            table: Contest::between(&setup, &vec![judge.clone(); table_size], stop)?,
            stop: stop.clone(),
        })
    }

    /// The decisions of one game with their kinds, shuffled.
    fn decisions_in(&self, number: u64) -> Result<Vec<(DecisionKind, Playthrough)>> {
        let rules = &self.table.setup().rules;
        let mut game = self.table.begin(number);
        let mut found = Vec::new();
        while self.table.play_until_choice(&mut game, |_| true)? {
            let Some(decision) = game.decision(rules) else { break };
            // The decision's own seed is hashed again, since a strategy may draw its mistakes from it.
            let order = derive_seed(decision.seed(), number);
            found.push((order, DecisionKind::of(&decision), game.clone()));
            let chosen = self.table.policy(0).choose(&decision, &self.stop)?;
            game.play(rules, Some(chosen));
        }
        found.sort_by_key(|(order, ..)| *order);
        Ok(found.into_iter().map(|(_, kind, game)| (kind, game)).collect())
    }

    /// The first of the `decisions` that is of this `kind` and has enough at stake.
    fn pick(&self, decisions: &[(DecisionKind, Playthrough)], kind: DecisionKind) -> Option<Question> {
        decisions.iter().filter(|(own, _)| *own == kind).find_map(|(_, game)| {
            let decision = game.decision(&self.table.setup().rules)?;
            let marks = Marks::new(&*self.judge, &decision);
            (marks.worst_loss(&decision) >= LEAST_STAKE).then(|| Question { kind, game: game.clone(), marks })
        })
    }

    /// The kinds that come up often enough to be covered.
    pub fn kinds(&self, runner: &Runner) -> Result<Vec<DecisionKind>> {
        let survey = |games: Range<u64>| {
            let mut seen = Vec::new();
            for game in games {
                let decisions = self.decisions_in(game)?;
                seen.extend(
                    DecisionKind::ALL.into_iter().filter(|&kind| self.pick(&decisions, kind).is_some()),
                );
            }
            Ok(seen)
        };
        let mut seen = Vec::new();
        runner.spread(0..SURVEYED_GAMES, Pace::SCALAR, survey, |more| {
            seen.extend(more);
            Ok(())
        })?;
        let is_common = |kind: &DecisionKind| seen.iter().filter(|each| *each == kind).count() >= LEAST_GAMES;
        let kinds = Vec::from_iter(DecisionKind::ALL.into_iter().filter(is_common));
        if kinds.is_empty() {
            refuse!(
                "games of {} have hardly a choice that matters, so there is nothing to ask; use more pieces, or \
                 longer games",
                self.table.setup().rules
            );
        }
        Ok(kinds)
    }

    /// Position `number` of a set in which these `kinds` take turns.
    pub fn question(&self, number: u64, kinds: &[DecisionKind]) -> Result<Question> {
        let kind = kinds[number as usize % kinds.len()];
        for attempt in 0..MOST_TRIES {
            self.stop.check()?;
            if let Some(question) = self.pick(&self.decisions_in(number + attempt * MAX_POSITIONS)?, kind) {
                return Ok(question);
            }
        }
        Err(Error::Failed(format!("no {kind} decision came up in {MOST_TRIES} games; try another seed")))
    }
}
