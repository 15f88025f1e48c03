//! What each legal move of one throw is worth.

use std::sync::Arc;

use ludolab_core::game::{Position, Rules, Square, YARD};
use ludolab_core::{Result, Stop};
use serde::Serialize;

use super::explanation::{Explanation, explanation_table};
use crate::engine::Setup;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, preface};
use crate::report::text::{WORDS_THEN_NUMBERS, percent, piece, table, thousands};
use crate::report::{LETTERS, Printed, summary_json};
use crate::run::{Run, Runner, Work};
use crate::stats::p_value;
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
    /// The seat whose pieces it moves, if its own are all finished. In JSON it is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub for_partner: Option<usize>,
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
    /// If there are none, why not.
    pub no_move: Option<&'static str>,
    /// What could change its conclusion.
    pub caveats: Vec<Caveat>,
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
    /// How the judge scores it, if the judge is made of weights or formulas.
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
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
            for &legal in decision.moves() {
                let explain = |heuristic| Explanation::new(&heuristic, &decision, legal);
                moves.push(RankedMove {
                    from: legal.from,
                    to: legal.to,
                    captures: rules.captures(&position, legal),
                    chance: chances[usize::from(legal.piece)],
                    explanation: judge.heuristic().map(explain).transpose()?,
                });
            }
        }
        moves.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let rollouts = if let Policy::Rollouts { games, .. } = policy { Some(games) } else { None };
        Ok(Self {
            position: rules.notation(&position),
            seat: position.mover(),
            for_partner: Some(position.owner()).filter(|&owner| owner != position.mover()),
            die,
            rules: rules.to_string(),
            judge: judge.label(rules),
            rollouts,
            no_move: moves.is_empty().then(|| why_no_move(rules, &position, die)),
            caveats: Caveats::of([judge], rules)
                .and(rollouts.and_then(|games| unsure_best(&moves, games)))
                .list(),
            moves,
        })
    }
}

/// Each seat's chance of winning before the mover throws. A `judge` that has no chances of its own to give plays
/// `games` games out, in every seat.
pub fn chances(
    rules: &Rules,
    position: Position,
    judge: &Player,
    games: u64,
    runner: &Runner,
) -> Result<Vec<f64>> {
    let setup = Setup::new(rules.clone(), 0).starting_at(&rules.notation(&position))?;
    let seats = position.players();
    if let Policy::Judging(judge) = judge.policy(rules, seats, runner.stop())? {
        let chances = judge.chances(&position);
        return runner.stop().check().map(|()| chances[..seats].to_vec());
    }
    let mut run = Run::new(setup, vec![judge.in_playouts().clone(); seats], games)?;
    run.play(runner)?;
    Ok(run.summary().players.iter().map(|player| player.win_rate).collect())
}

fn why_no_move(rules: &Rules, position: &Position, die: u8) -> &'static str {
    let mine = position.pieces(position.owner());
    let is_idle = |&square: &Square| square == YARD || square == rules.board().end;
    if rules.is_lost(position, die) {
        "the third six in a row is lost"
    } else if mine.iter().all(is_idle) && !rules.options().enter_on.contains(die) {
        "no piece is out, and this throw does not enter one"
    } else {
        "each piece is blocked, would overshoot the end, or cannot enter"
    }
}

/// Whether games played out leave the best move in doubt.
fn unsure_best(moves: &[RankedMove], games: u32) -> Option<Caveat> {
    let [best, next, ..] = moves else { return None };
    let variance = |chance: f64| chance * (1.0 - chance) / f64::from(games);
    let error = (variance(best.chance) + variance(next.chance)).sqrt();
    (p_value(best.chance - next.chance, error) > 0.05)
        .then(|| Caveat::TooFewGames { to: "tell the first two moves apart".into() })
}

impl Printed for Advice {
    fn text(&self) -> String {
        let heading = preface(&self.caveats)
            + &format!("Seat {} ({}) throws a {}", self.seat, LETTERS[self.seat], self.die)
            + &self.for_partner.map_or_else(String::new, |partner| format!(" for {}", LETTERS[partner]));
        let Some(best) = self.moves.first() else {
            return format!("{heading}, and has no legal move: {}.\n", self.no_move.unwrap_or_default());
        };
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
        let explained = self.moves.iter().filter_map(|legal| {
            Some((format!("{} to {}", piece(legal.from), piece(legal.to)), legal.explanation.as_ref()?))
        });
        let why = explanation_table(&self.judge, &explained.collect::<Vec<_>>());
        format!("{heading}. The moves, {method}:\n\n{moves}{why}")
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.caveats.clone()
    }
}
