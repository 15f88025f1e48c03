//! Splitting what happened in a game into dice and decisions. The core's `telling/verdicts.rs` has the method.

use ludolab_core::game::{Decision, MAX_PLAYERS, Move, Rules};
use ludolab_core::strategy::prospects;
use ludolab_core::telling::{JudgedStep, Swings, reason};

use super::conduct::Conduct;
use super::following::LegalGame;
use super::referee::Turn;
use super::{CostlyMove, SeatReview};
use crate::report::what_is_played;
use crate::strategy::{Chances, Evaluator, ThrowValue, chances_after, chances_in};
use crate::study::move_names::{card_of, choice_of, value_of};

pub struct JudgedGame {
    /// Each seat's figures in this game alone.
    pub seats: Vec<SeatReview>,
    pub conduct: Vec<Conduct>,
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

/// What a mistake must cost to be among the `most` that are `kept`.
pub fn least_cost(kept: &[CostlyMove], most: usize) -> f64 {
    kept.get(most - 1).map_or(0.0, |least| least.cost)
}

impl Mistake {
    /// Puts it among those `kept`, the worst first, if it is one of the `most` costliest.
    pub fn keep_in(
        &self,
        kept: &mut Vec<CostlyMove>,
        most: usize,
        explained: impl FnOnce() -> Option<CostlyMove>,
    ) {
        let rank = kept.partition_point(|worse| worse.cost >= self.cost);
        if rank < most {
            kept.splice(rank..rank, explained());
            kept.truncate(most);
        }
    }

    /// Puts it into words. That is slow, so it is done only for those that are kept.
    pub fn explained(&self, rules: &Rules, game: &str, player: Option<&String>) -> Option<CostlyMove> {
        let &Self { turn, cost, throw, best } = self;
        let moves = rules.legal_moves(&turn.before, turn.die);
        let decision = Decision::among(rules, &turn.before, turn.die, &moves)?;
        let played = turn.chosen?;
        let [made, better] = [played, best].map(|legal| decision.move_text(legal));
        Some(CostlyMove {
            game: game.to_owned(),
            player: player.cloned(),
            throw,
            line: turn.line,
            position: rules.notation(&turn.before),
            die: turn.die,
            played: played.from,
            best: best.from,
            cost,
            text: format!("Played {made}; better was {better}. {}", reason(&decision, best, played)),
            card: card_of(rules, turn.die),
            played_value: value_of(rules, played),
            best_value: value_of(rules, best),
            played_choice: choice_of(rules, played),
            best_choice: choice_of(rules, best),
            before: turn.before,
            moves: [played, best],
            to_play: what_is_played(rules, &turn.before, turn.die),
        })
    }
}

/// `least_costs` has, for each seat, what a mistake must cost to be worth listing.
pub fn judge_game(
    game: &LegalGame,
    rules: &Rules,
    judge: &dyn Evaluator,
    least_costs: [f64; MAX_PLAYERS],
) -> JudgedGame {
    let start = &game.turns[0].before;
    let expected = chances_in(judge, rules, start);
    let mut swings = vec![Swings::default(); start.players()];
    let mut choices = [0; MAX_PLAYERS];
    let mut conduct = vec![Conduct::default(); start.players()];
    let mut mistakes = Vec::new();
    let (mut now, mut chances) = (expected, vec![expected]);
    let mut throw = 0;
    for &turn in &game.turns {
        throw += usize::from(turn.is_cast());
        let Turn { ref before, die, chosen, .. } = turn;
        let mover = before.mover();
        let could_come = Vec::from_iter(prospects(judge, rules, before));
        let value = ThrowValue::among(could_come.iter().copied(), die);
        let ThrowValue { before: mean, best, at_best } = value;
        let step = JudgedStep::new(judge, rules, (before, die, chosen), value);
        // What happened in throws that the log leaves out is no error of the judge's.
        step.add_to(&mut swings, if turn.follows_gap { mean } else { now });
        now = step.after;
        if turn.is_cast() {
            Conduct::note_throw(&mut conduct, rules, &turn, &could_come, mean);
        }
        let legal = rules.legal_moves(before, die);
        if legal.len() > 1 {
            choices[mover] += 1;
            let judged = |other| match Some(other) {
                other if other == best => at_best,
                other if other == chosen => now,
                other => chances_after(judge, rules, before, die, other),
            };
            conduct[mover].note_choice(rules, before, [at_best, now], legal.iter().copied().map(judged));
        }
        let cost = step.cost();
        let is_listed = cost > least_costs[mover] && step.is_mistake();
        mistakes.extend(best.filter(|_| is_listed).map(|best| Mistake { turn, cost, throw, best }));
        chances.truncate(throw);
        chances.push(now);
    }
    let review =
        |(seat, Swings { dice_luck, given_away, from_others, judge_error }): (usize, Swings)| SeatReview {
            games: 1,
            wins: u64::from(game.is_won && now[seat] == 1.0),
            result: now[seat],
            expected: expected[seat],
            dice_luck,
            given_away,
            from_others,
            judge_error,
            choices: choices[seat],
            ..SeatReview::default()
        };
    JudgedGame { seats: swings.into_iter().enumerate().map(review).collect(), conduct, mistakes, chances }
}
