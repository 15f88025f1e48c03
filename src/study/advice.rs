//! What each legal move of one throw is worth.

use ludolab_core::family::AnyPosition;
use ludolab_core::game::{Position, Rules, Square, YARD};
use ludolab_core::{Result, Stop};
use serde::Serialize;

use super::explanation::{Explanation, explanation_table};
use super::reasons::reason;
use crate::engine::AnyGame;
use crate::engine::rollouts;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, preface};
use crate::report::text::{WORDS_THEN_NUMBERS, percent, table, thousands};
use crate::report::{LETTERS, Printed, drawing, offer_text, summary_json};
use crate::stats::p_value;
use crate::strategy::{Feature, Policy};

/// Enough to know a chance to about a point.
pub(super) const ROLLOUTS: u32 = 10_000;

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
    /// The throw; or the card's number, with 0 for Sorry!.
    pub die: u8,
    /// The card's name. In JSON it is otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The rules.
    pub rules: String,
    /// The strategy whose opinion this is.
    pub judge: String,
    /// Games played out after each move, if the judge has no chances of its own to give.
    pub rollouts: Option<u32>,
    /// The legal moves, best first.
    pub moves: Vec<RankedMove>,
    /// What sets the first of them apart from the second, in words.
    pub reason: Option<String>,
    /// If there are none, why not.
    pub no_move: Option<&'static str>,
    /// What could change its conclusion.
    pub caveats: Vec<Caveat>,
    #[serde(skip)]
    drawn: String,
}

/// One legal move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankedMove {
    /// The position of the piece; -1 is the yard.
    pub from: Square,
    /// Where it ends.
    pub to: Square,
    /// In Pachisi and Sorry!, which choice it is. There `from` and `to` are of the first piece, or -1 for a pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<u8>,
    /// What it does, in words.
    pub text: String,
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
        Self::of(rules, position.into(), die, judge, stop)
    }

    /// [`new`](Self::new), in any game of the family.
    pub fn of(rules: &Rules, position: AnyPosition, die: u8, judge: &Player, stop: &Stop) -> Result<Self> {
        rules.check_goes_on(&position)?;
        let game = AnyGame::at(rules, position, die, 0)?;
        let policy = match judge.policy(rules, position.players(), stop)? {
            policy @ (Policy::Judging(_) | Policy::Rollouts { .. }) => policy,
            policy => rollouts(policy, ROLLOUTS, rules, position.players()),
        };
        let mut moves = Vec::new();
        let mut why = None;
        if let Some(decision) = game.decision(rules) {
            let chances = policy.action_scores(&decision, stop)?;
            let mut offers: Vec<_> = decision.offers().collect();
            offers.sort_by(|a, b| chances[usize::from(b.action)].total_cmp(&chances[usize::from(a.action)]));
            why = Some(match offers[..] {
                [best, next, ..] => reason(&decision, best, next),
                _ => "It is the only legal move.".to_owned(),
            });
            for offer in offers {
                let explain = |heuristic| Explanation::new(&heuristic, &decision, offer);
                moves.push(RankedMove {
                    from: offer.from,
                    to: offer.to,
                    choice: rules.relative().map(|_| offer.action),
                    text: offer_text(&decision, offer),
                    captures: decision.feature(Feature::Captures, offer) as usize,
                    chance: chances[usize::from(offer.action)],
                    explanation: judge.heuristic().map(explain).transpose()?,
                });
            }
        }
        let rollouts = if let Policy::Rollouts { games, .. } = policy { Some(games) } else { None };
        Ok(Self {
            position: rules.any_notation(&position),
            seat: position.mover(),
            for_partner: Some(position.owner()).filter(|&owner| owner != position.mover()),
            die,
            card: rules.has_cards().then(|| rules.throw_name(die)),
            drawn: drawing(rules, die).replacen(' ', if matches!(die, 8 | 11) { " an " } else { " a " }, 1),
            rules: rules.to_string(),
            judge: judge.label(rules),
            rollouts,
            reason: why,
            no_move: position
                .ludo()
                .filter(|_| moves.is_empty())
                .map(|position| why_no_move(rules, position, die)),
            caveats: Caveats::of([judge], rules)
                .and(rollouts.and_then(|games| unsure_best(&moves, games)))
                .list(),
            moves,
        })
    }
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
            + &format!("Seat {} ({}) {}", self.seat, LETTERS[self.seat], self.drawn)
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
            vec![format!("{}{captures}", legal.text), percent(legal.chance), cost]
        });
        let moves = table(&["move", "chance of winning", "points lost"], &WORDS_THEN_NUMBERS, rows);
        let explained =
            self.moves.iter().filter_map(|legal| Some((legal.text.clone(), legal.explanation.as_ref()?)));
        let why = explanation_table(&self.judge, explained.collect());
        let reason = self.reason.as_deref().unwrap_or_default();
        format!("{heading}. The moves, {method}:\n\n{moves}\nBest is {}. {reason}\n{why}", best.text)
    }

    fn json(&self) -> Result<String> {
        summary_json(self)
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.caveats.clone()
    }
}
