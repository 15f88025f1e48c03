//! Following one player's chance of winning from throw to throw, and crediting each change to the
//! die or to the move.

use std::ops::Range;

use ludolab_core::Result;
use ludolab_core::game::Rules;
use serde::{Deserialize, Serialize};

use crate::engine::{Contest, Step};
use crate::stats::{Mean, Ratio};
use crate::strategy::{Evaluator, ThrowValue, chances_after};

/// A choice hardly matters when its best and worst moves are closer than this in chance of winning.
pub const MINOR_CHOICE: f64 = 0.005;

/// Sums over the throws of the games of one deal.
#[derive(Default)]
struct Ledger {
    throws: u64,
    choices: u64,
    minor_choices: u64,
    dice: f64,
    decisions: f64,
    dice_travel: f64,
    decision_travel: f64,
}

impl Ledger {
    fn enter(&mut self, rules: &Rules, judge: &dyn Evaluator, step: &Step<'_>, followed: usize) {
        let value = ThrowValue::new(judge, rules, step.before, step.die);
        let best = value.at_best;
        let luck = value.luck()[followed];
        self.dice += luck;
        self.dice_travel += luck.abs();
        if step.legal.len() < 2 {
            return;
        }
        let mover = step.before.mover();
        let mut worst = 1.0f64;
        for &legal in step.legal {
            let chances = chances_after(judge, rules, step.before, step.die, Some(legal));
            worst = worst.min(chances[mover]);
            if Some(legal) == step.chosen {
                self.decisions += chances[followed] - best[followed];
                self.decision_travel += (chances[followed] - best[followed]).abs();
            }
        }
        self.minor_choices += u64::from(best[mover] - worst < MINOR_CHOICE);
    }
}

/// Each mean is per game, and takes a deal as one sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attribution {
    pub forced: Ratio,
    pub minor: Ratio,
    pub wins: Ratio,
    pub dice: Mean,
    pub decisions: Mean,
    /// The result less the dice.
    pub adjusted: Mean,
    pub dice_travel: Mean,
    pub decision_travel: Mean,
}

impl Attribution {
    /// `tables` has the player who is followed in seat 0, in seat 1, and so on. Without a `judge`, only throws
    /// and choices are counted.
    pub fn play(tables: &[Contest], judge: Option<&dyn Evaluator>, deals: Range<u64>) -> Result<Self> {
        let mut attribution = Self::default();
        let games = tables.len() as f64;
        for deal in deals {
            let mut ledger = Ledger::default();
            let mut wins = 0;
            for (seat, table) in tables.iter().enumerate() {
                let rules = &table.setup().rules;
                let outcome = table.follow(deal, |step| {
                    ledger.throws += 1;
                    ledger.choices += u64::from(step.legal.len() > 1);
                    if let Some(judge) = judge {
                        ledger.enter(rules, judge, step, seat);
                    }
                })?;
                wins += u64::from(outcome.winning_seat() == Some(seat));
            }
            attribution.forced.add(ledger.throws - ledger.choices, ledger.throws);
            if judge.is_none() {
                continue;
            }
            attribution.minor.add(ledger.minor_choices, ledger.choices);
            attribution.wins.add(wins, tables.len() as u64);
            attribution.dice.add(ledger.dice / games);
            attribution.decisions.add(ledger.decisions / games);
            attribution.adjusted.add((wins as f64 - ledger.dice) / games);
            attribution.dice_travel.add(ledger.dice_travel / games);
            attribution.decision_travel.add(ledger.decision_travel / games);
        }
        Ok(attribution)
    }

    pub fn merge(&mut self, other: &Self) {
        self.forced.merge(&other.forced);
        self.minor.merge(&other.minor);
        self.wins.merge(&other.wins);
        self.dice.merge(&other.dice);
        self.decisions.merge(&other.decisions);
        self.adjusted.merge(&other.adjusted);
        self.dice_travel.merge(&other.dice_travel);
        self.decision_travel.merge(&other.decision_travel);
    }
}
