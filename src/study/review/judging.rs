//! Splitting what happened in a game into dice and decisions.
//!
//! Each throw changes the players' chances in three steps, which add up exactly:
//!
//! 1. The judge's error: from what it said before the throw, to the mean of what it says after each of the six faces.
//! 2. The dice: from that mean, to the chances after the best move for the face that fell.
//! 3. The decision: from those, to the chances after the move that was made.

use ludolab_core::game::{Decision, Move, Position, Rules};

use super::checker::{LegalGame, Turn};
use super::setup::LogSetup;
use super::{CostlyMove, SeatReview};
use crate::strategy::{Chances, Evaluator, ThrowValue, chances_after};
use crate::study::reasons::reason;

pub struct JudgedGame {
    /// Each seat's figures in this game alone.
    pub seats: Vec<SeatReview>,
    pub mistakes: Vec<Mistake>,
    /// Everyone's chances at the start, and after each throw.
    pub chances: Vec<Chances>,
}

/// A move that was worse than the best by more than the judge's error about the two.
pub struct Mistake {
    pub turn: Turn,
    pub cost: f64,
    /// Counted from 1.
    throw: usize,
    best: Move,
}

impl Mistake {
    /// Puts it into words. That is slow, so it is done only for those that are kept.
    pub fn explained(&self, rules: &Rules, game: &str) -> Option<CostlyMove> {
        let &Self { turn, cost, throw, best } = self;
        let moves = rules.legal_moves(&turn.before, turn.die);
        let decision = Decision::among(rules, &turn.before, turn.die, &moves)?;
        let played = turn.chosen?;
        let [made, better] = [played, best].map(|legal| decision.move_text(legal));
        Some(CostlyMove {
            game: game.to_owned(),
            throw,
            line: turn.line,
            position: rules.notation(&turn.before),
            die: turn.die,
            played: played.from,
            best: best.from,
            cost,
            text: format!("Played {made}; better was {better}. {}", reason(&decision, best, played)),
        })
    }
}

/// What the judge says once it has looked at the next throw.
struct LookingAhead<'a> {
    rules: &'a Rules,
    judge: &'a dyn Evaluator,
}

impl Evaluator for LookingAhead<'_> {
    fn chances(&self, position: &Position) -> Chances {
        self.judge.chances_a_throw_on(self.rules, position)
    }
}

pub fn judge_game(game: &LegalGame, setup: &LogSetup, judge: &dyn Evaluator) -> JudgedGame {
    let rules = &setup.rules;
    let mut now = judge.chances(&game.turns[0].before);
    let at_start = |&expected: &f64| SeatReview { expected, ..SeatReview::default() };
    let mut seats: Vec<_> = now[..setup.seats].iter().map(at_start).collect();
    let mut mistakes = Vec::new();
    let mut chances = vec![now];
    for (throw, &turn) in (1..).zip(&game.turns) {
        let Turn { ref before, die, chosen, .. } = turn;
        let mover = before.mover();
        let ThrowValue { before: mean, best, at_best } = ThrowValue::new(judge, rules, before, die);
        let after = if chosen == best { at_best } else { chances_after(judge, rules, before, die, chosen) };
        for (seat, figures) in seats.iter_mut().enumerate() {
            figures.judge_error += mean[seat] - now[seat];
            figures.dice_luck += at_best[seat] - mean[seat];
            match seat == mover {
                true => figures.given_away += at_best[seat] - after[seat],
                false => figures.from_others += after[seat] - at_best[seat],
            }
            figures.result = after[seat];
            figures.wins = u64::from(game.is_won && after[seat] == 1.0);
        }
        seats[mover].choices += u64::from(rules.legal_moves(before, die).len() > 1);
        let cost = at_best[mover] - after[mover];
        let error_about = |made, said: Chances| {
            let a_throw_later = chances_after(&LookingAhead { rules, judge }, rules, before, die, made);
            (a_throw_later[mover] - said[mover]).abs()
        };
        let is_mistake = cost > 0.0 && cost > error_about(best, at_best) + error_about(chosen, after);
        mistakes.extend(best.filter(|_| is_mistake).map(|best| Mistake { turn, cost, throw, best }));
        now = after;
        chances.push(now);
    }
    JudgedGame { seats, mistakes, chances }
}
