//! Splitting the course of a game into dice and decisions.
//!
//! Each throw changes the players' chances in three steps, which add up exactly:
//!
//! 1. The judge's error: from what it said before the throw, to the mean of what it says after each of the six faces.
//! 2. The dice: from that mean, to the chances after the best move for the face that fell.
//! 3. The decision: from those, to the chances after the move that was made.

use ludolab_core::game::{MAX_PLAYERS, Move, Position, Rules};

use super::books::Owners;
use crate::strategy::{Chances, Evaluator, ThrowValue, chances_after};

/// A throw that is known to be legal.
#[derive(Clone, Copy)]
pub struct Turn {
    pub line: u64,
    pub before: Position,
    pub die: u8,
    pub chosen: Option<Move>,
}

/// A legal game, from its first throw until it is won or stops.
pub struct LegalGame {
    pub name: String,
    pub turns: Vec<Turn>,
    pub is_won: bool,
    pub owners: Owners,
}

/// Where one seat's chance came from, and went.
#[derive(Clone, Copy, Default)]
pub struct Account {
    pub start: f64,
    pub dice_luck: f64,
    pub given_away: f64,
    pub from_others: f64,
    pub judge_error: f64,
    pub end: f64,
    pub choices: u64,
}

impl Account {
    /// The account of a player who has both seats of a side, so that the partner's moves are their own.
    pub fn with_partner(self, partner: Self) -> Self {
        Self {
            given_away: self.given_away + partner.given_away,
            from_others: self.from_others + partner.given_away,
            choices: self.choices + partner.choices,
            ..self
        }
    }
}

/// A move that was worse than the best by more than the judge's error about the two.
pub struct Slip {
    /// Counted from 1.
    pub throw: usize,
    pub best: Move,
    pub cost: f64,
}

pub struct Appraisal {
    pub accounts: [Account; MAX_PLAYERS],
    pub slips: Vec<Slip>,
    /// Everyone's chances at the start, and after each throw.
    pub course: Vec<Chances>,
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

pub fn appraise(game: &LegalGame, rules: &Rules, judge: &dyn Evaluator) -> Appraisal {
    let mut now = judge.chances(&game.turns[0].before);
    let mut accounts = now.map(|start| Account { start, ..Account::default() });
    let mut slips = Vec::new();
    let mut course = vec![now];
    for (throw, Turn { before, die, chosen, .. }) in (1..).zip(&game.turns) {
        let mover = before.mover();
        let ThrowValue { before: mean, best, at_best } = ThrowValue::new(judge, rules, before, *die);
        let after =
            if *chosen == best { at_best } else { chances_after(judge, rules, before, *die, *chosen) };
        for (seat, account) in accounts.iter_mut().enumerate() {
            account.judge_error += mean[seat] - now[seat];
            account.dice_luck += at_best[seat] - mean[seat];
            match seat == mover {
                true => account.given_away += at_best[seat] - after[seat],
                false => account.from_others += after[seat] - at_best[seat],
            }
            account.end = after[seat];
        }
        accounts[mover].choices += u64::from(rules.legal_moves(before, *die).len() > 1);
        let cost = at_best[mover] - after[mover];
        let error = |made, said: Chances| {
            (chances_after(&LookingAhead { rules, judge }, rules, before, *die, made)[mover] - said[mover])
                .abs()
        };
        let is_slip = cost > 0.0 && cost > error(best, at_best) + error(*chosen, after);
        slips.extend(best.filter(|_| is_slip).map(|best| Slip { throw, best, cost }));
        now = after;
        course.push(now);
    }
    Appraisal { accounts, slips, course }
}
