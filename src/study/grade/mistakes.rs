//! Sorting wrong moves into kinds, and adding up what they cost.

use ludolab_core::game::{Decision, Move, Naming, Square};
use serde::{Deserialize, Serialize};

use super::marks::{LEAST_MISTAKE, Marks};
use crate::formats::is_default;
use crate::stats::Mean;
use crate::strategy::{Evaluator, Feature};
use crate::study::move_names::{card_of, choice_of, value_of};

/// A move that was played in place of the best.
struct Slip<'a> {
    decision: &'a Decision<'a>,
    played: Move,
    best: Move,
}

impl Slip<'_> {
    /// The played move's value of a feature, less the best move's.
    fn more(&self, feature: Feature) -> i32 {
        self.decision.feature(feature, self.played) - self.decision.feature(feature, self.best)
    }

    fn example(&self, game: u64, cost: f64) -> Example {
        let Self { decision, played, best } = *self;
        let rules = decision.rules();
        let text = |legal| (rules.naming() != Naming::BySquare).then(|| decision.move_text(legal));
        Example {
            game,
            position: rules.notation(decision.position()),
            die: decision.die(),
            played: played.from,
            best: best.from,
            cost,
            card: card_of(rules, decision.die()),
            played_value: value_of(rules, played),
            best_value: value_of(rules, best),
            played_choice: choice_of(rules, played),
            best_choice: choice_of(rules, best),
            played_text: text(played),
            best_text: text(best),
        }
    }
}

/// The name of a kind of mistake, and the test that tells it.
type Kind = (&'static str, fn(&Slip<'_>) -> bool);

/// A mistake is of the first kind whose test passes.
const KINDS: [Kind; 16] = [
    ("did not finish a piece", |slip| slip.more(Feature::Finishes) < 0),
    ("missed a capture", |slip| slip.more(Feature::Captures) < 0),
    ("made the wrong capture, or a needless one", |slip| slip.more(Feature::CapturedProgress) != 0),
    ("did not enter a piece", |slip| slip.more(Feature::Enters) < 0),
    ("entered too soon", |slip| slip.more(Feature::Enters) > 0),
    ("did not bring a piece home", |slip| slip.more(Feature::ReachesHome) < 0),
    ("left a piece in danger", |slip| slip.more(Feature::RiskBefore) < 0),
    ("moved into danger", |slip| slip.more(Feature::RiskAfter) > 0),
    ("spent a throw at home", |slip| slip.more(Feature::MovesInHome) > 0),
    ("gave up a chase", |slip| slip.more(Feature::TargetsAfter) < slip.more(Feature::TargetsBefore)),
    ("passed, and should have moved", |slip| slip.played.is_pass()),
    ("moved, and should have passed", |slip| slip.best.is_pass()),
    ("misjudged a split or a swap", |slip| slip.played.legs().count().max(slip.best.legs().count()) > 1),
    ("moved the right piece the wrong distance", |slip| slip.played.from == slip.best.from),
    ("moved the front piece, not one behind", |slip| slip.more(Feature::Progress) > 0),
    ("moved a rear piece, not one ahead", |_| true),
];

/// One wrong move. The fields after `cost` are for the games in which a square does not name a move, and are
/// otherwise left out of JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Example {
    /// The number of its game.
    pub game: u64,
    /// The position, in notation.
    pub position: String,
    /// The throw, as [`Decision::die`] has it.
    pub die: u8,
    /// The position of the piece that was moved, or moved first; -1 is the yard, or a pass.
    pub played: Square,
    /// That of the piece that should have been.
    pub best: Square,
    /// The chance of winning that it gave away.
    pub cost: f64,
    /// The card's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// With a hand, the value that was played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_value: Option<u8>,
    /// The one that should have been.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_value: Option<u8>,
    /// In Pachisi and Sorry!, the choice that was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_choice: Option<u8>,
    /// The one that should have been.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_choice: Option<u8>,
    /// The move that was played, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_text: Option<String>,
    /// The one that should have been.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_text: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KindTally {
    pub costs: Mean,
    pub worst: Option<Example>,
}

impl KindTally {
    /// Of several equally bad mistakes, the first is kept.
    fn is_new_worst(&self, cost: f64) -> bool {
        self.worst.as_ref().is_none_or(|worst| cost > worst.cost)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    pub per_game: Mean,
    pub decisions: u64,
    /// For those of [`KINDS`] that the first records had. The others are stored apart.
    kinds: [KindTally; 11],
    #[serde(default, skip_serializing_if = "is_default")]
    missed_finishes: KindTally,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unfinished: u64,
    /// For the kinds that need a pass, a move of two pieces, or two moves of one.
    #[serde(default, skip_serializing_if = "is_default")]
    further_kinds: [KindTally; 4],
}

/// How many of [`Losses::kinds`] come before [`Losses::further_kinds`] in [`KINDS`].
const BEFORE_FURTHER: usize = 9;

impl Losses {
    /// Each kind's name and tally.
    pub fn by_kind(&self) -> impl Iterator<Item = (&'static str, &KindTally)> {
        let (before, after) = self.kinds.split_at(BEFORE_FURTHER);
        let tallies =
            [&self.missed_finishes].into_iter().chain(before).chain(&self.further_kinds).chain(after);
        KINDS.into_iter().map(|(name, _)| name).zip(tallies)
    }

    /// In the order of [`KINDS`].
    fn tallies_mut(&mut self) -> impl Iterator<Item = &mut KindTally> {
        let (before, after) = self.kinds.split_at_mut(BEFORE_FURTHER);
        [&mut self.missed_finishes].into_iter().chain(before).chain(&mut self.further_kinds).chain(after)
    }

    pub fn merge(&mut self, mut later: Self) {
        self.per_game.merge(&later.per_game);
        self.decisions = self.decisions.saturating_add(later.decisions);
        self.unfinished = self.unfinished.saturating_add(later.unfinished);
        for (kind, more) in self.tallies_mut().zip(later.tallies_mut()) {
            kind.costs.merge(&more.costs);
            if more.worst.as_ref().is_some_and(|example| kind.is_new_worst(example.cost)) {
                kind.worst = more.worst.take();
            }
        }
    }

    /// Counts one choice, and gives the chance of winning that it cost.
    pub fn mark(&mut self, judge: &dyn Evaluator, decision: &Decision<'_>, played: Move, game: u64) -> f64 {
        self.decisions += 1;
        let marks = Marks::new(judge, decision);
        let (slip, cost) = (Slip { decision, played, best: marks.best }, marks.loss(played));
        if cost > LEAST_MISTAKE
            && let Some((kind, _)) = self.tallies_mut().zip(KINDS).find(|(_, (_, test))| test(&slip))
        {
            kind.costs.add(cost);
            if kind.is_new_worst(cost) {
                kind.worst = Some(slip.example(game, cost));
            }
        }
        cost
    }
}
