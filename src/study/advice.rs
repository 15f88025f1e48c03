//! What each legal move of one throw is worth.

use std::sync::Arc;

use serde::Serialize;

use crate::Result;
use crate::Stop;
use crate::game::{Position, Rules, Square};
use crate::player::Player;
use crate::strategy::{Brain, Decision, Rollouts};

/// Enough to know a chance to about a point.
const ROLLOUTS: u32 = 10_000;

/// The moves of one throw, ranked: the JSON that `ludo advise` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The position, in notation.
    pub position: String,
    /// The seat to move.
    pub seat: usize,
    /// The throw.
    pub die: u8,
    /// The rules.
    pub rules: String,
    /// The strategy whose opinion this is.
    pub judge: String,
    /// Games played out after each move, if the judge has no chances of its own to give.
    pub rollouts: Option<u32>,
    /// The legal moves, best first.
    pub moves: Vec<RankedMove>,
}

/// One legal move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankedMove {
    /// The position of the piece; -1 is the yard.
    pub from: Square,
    /// Where it ends.
    pub to: Square,
    /// Opposing pieces that it captures.
    pub captures: usize,
    /// The mover's chance of winning after it.
    pub chance: f64,
}

impl Advice {
    /// Asks `judge` about a throw of `die`. A judge that only picks moves plays games out instead.
    pub fn new(rules: &Rules, position: Position, die: u8, judge: &Player, stop: &Stop) -> Result<Self> {
        rules.check_unfinished(&position, Some(die))?;
        let brain = match judge.brain(rules, position.players(), stop)? {
            brain @ (Brain::Judging(_) | Brain::Rollouts(_)) => brain,
            brain => Brain::Rollouts(Arc::new(Rollouts { games: ROLLOUTS, brain })),
        };
        let mut moves = Vec::new();
        if let Some(decision) = Decision::new(rules, position, die, 0) {
            let chances = brain.scores(&decision, stop)?;
            moves.extend(decision.moves().iter().map(|&legal| RankedMove {
                from: legal.from,
                to: legal.to,
                captures: rules.captures(&position, legal),
                chance: chances[usize::from(legal.piece)],
            }));
        }
        moves.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(Self {
            position: rules.notation(&position),
            seat: position.mover(),
            die,
            rules: rules.to_string(),
            judge: judge.name().to_owned(),
            rollouts: if let Brain::Rollouts(rollouts) = &brain { Some(rollouts.games) } else { None },
            moves,
        })
    }
}
