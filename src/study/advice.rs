//! What each legal move of one throw is worth.

use std::sync::Arc;

use ludolab_core::game::{Position, Rules, Square};
use ludolab_core::{Result, Stop};
use serde::Serialize;

use crate::formats::to_json;
use crate::player::Player;
use crate::report::text::{WORDS_THEN_NUMBERS, percent, piece, table, thousands};
use crate::report::{LETTERS, Printed};
use crate::strategy::{Decision, Policy};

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
        let policy = match judge.policy(rules, position.players(), stop)? {
            policy @ (Policy::Judging(_) | Policy::Rollouts { .. }) => policy,
            policy => Policy::Rollouts { games: ROLLOUTS, policy: Arc::new(policy) },
        };
        let mut moves = Vec::new();
        if let Some(decision) = Decision::new(rules, position, die, 0) {
            let chances = policy.scores(&decision, stop)?;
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
            rollouts: if let Policy::Rollouts { games, .. } = policy { Some(games) } else { None },
            moves,
        })
    }
}

impl Printed for Advice {
    fn text(&self) -> String {
        let heading = format!("Seat {} ({}) throws a {}", self.seat, LETTERS[self.seat], self.die);
        let Some(best) = self.moves.first() else { return format!("{heading}, and has no legal move.\n") };
        let method = match self.rollouts {
            Some(games) => format!("from {} games played out by {}", thousands(games.into()), self.judge),
            None => format!("as {} judges them", self.judge),
        };
        let rows = self.moves.iter().map(|legal| {
            let captures =
                if legal.captures > 0 { format!(", capturing {}", legal.captures) } else { String::new() };
            let cost = if legal.chance < best.chance {
                format!("{:.2}", 100.0 * (best.chance - legal.chance))
            } else {
                "best".into()
            };
            vec![
                format!("{} to {}{captures}", piece(legal.from), piece(legal.to)),
                percent(legal.chance),
                cost,
            ]
        });
        let moves = table(&["move", "chance of winning", "points lost"], &WORDS_THEN_NUMBERS, rows);
        format!("{heading}. The moves, {method}:\n\n{moves}")
    }

    fn json(&self) -> Result<String> {
        to_json(self)
    }
}
