//! Looking ahead: expectimax over an evaluator.

use std::array::from_fn;
use std::sync::Arc;

use super::evaluator::{Chances, Evaluator, Prospect, chances_after, expected, prospects};
use crate::Stop;
use crate::game::{BEHIND, Ludo, MAX_PLAYERS, Move, Position, Rules, Square};

/// Judges by progress or points alone, so it needs no training and suits any rules.
pub struct Race {
    rules: Rules,
    /// What a piece adds to its side's progress, by its position as a byte.
    worths: [u16; 256],
    /// By a side's progress. A search would otherwise spend most of its time on these.
    strengths: Vec<f64>,
    /// What a capture that the position remembers multiplies a side's strength by, as a power of e.
    capture_worth: f64,
}

impl Race {
    /// For games under `rules`.
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let worth = |square: Square| match square {
            BEHIND => 11,
            _ if !(0..=board.end).contains(&square) => 0,
            _ if rules.options().turns > 0 => rules.points_of_piece(square),
            // Entering takes time, and a piece at home cannot be lost.
            _ => square as u16 + if board.on_track(square) { 12 } else { 24 },
        };
        let most = worth(board.end) * u16::from(rules.options().pieces * rules.options().side_size());
        let power = |progress| 1.5 * (f64::from(progress) / f64::from(board.track));
        // A capture that opens the way home saves about a lap.
        let of_capture = if board.has_laps { board.track as u16 } else { rules.options().capture_bonus };
        Self {
            rules: rules.clone(),
            worths: from_fn(|byte| worth(byte as Square)),
            strengths: (0..=most).map(|progress| libm::exp(power(progress))).collect(),
            capture_worth: power(of_capture),
        }
    }

    #[inline(always)]
    fn worth(&self, square: Square) -> u16 {
        self.worths[usize::from(square as u8)]
    }

    /// Each side's progress and strength. One that has finished has no strength.
    #[inline]
    fn standing(&self, position: &Position) -> ([u16; MAX_PLAYERS], [f64; MAX_PLAYERS]) {
        let rules = &self.rules;
        let mut progress = [0; MAX_PLAYERS];
        for (seat, pieces) in position.squares.iter().enumerate().take(position.players()) {
            progress[rules.side_of(seat)] += pieces.iter().map(|&piece| self.worth(piece)).sum::<u16>();
        }
        let strengths = from_fn(|side| {
            let is_racing = side < rules.sides(position.players()) && !rules.has_finished(position, side);
            if is_racing { self.strengths[usize::from(progress[side])] } else { 0.0 }
        });
        (progress, strengths)
    }

    /// The same strengths with each side's captures counted. They are taken from the best side's, which may be vast.
    fn with_captures(&self, position: &Position, strengths: [f64; MAX_PLAYERS]) -> [f64; MAX_PLAYERS] {
        let rules = &self.rules;
        let mut captures = [0.0; MAX_PLAYERS];
        for seat in (0..position.players()).filter(|&seat| strengths[rules.side_of(seat)] > 0.0) {
            captures[rules.side_of(seat)] += f64::from(rules.captures_kept(position, seat).unwrap_or(0));
        }
        let most = captures.into_iter().fold(0.0, f64::max);
        from_fn(|side| strengths[side] * libm::exp(self.capture_worth * (captures[side] - most)))
    }

    #[inline(always)]
    fn shares(&self, strengths: [f64; MAX_PLAYERS]) -> Chances {
        let total: f64 = strengths.iter().sum();
        let shares = strengths.map(|strength| strength / total);
        if self.rules.options().teams {
            [shares[0], shares[1], shares[0], shares[1], 0.0, 0.0]
        } else {
            shares
        }
    }
}

impl Evaluator for Race {
    fn chances(&self, position: &Position) -> Chances {
        let strengths = self.standing(position).1;
        self.shares(if self.capture_worth > 0.0 {
            self.with_captures(position, strengths)
        } else {
            strengths
        })
    }

    /// In Ludo most moves meet nobody and end nothing. They change one side's progress, and need not be played.
    fn chances_a_throw_on(&self, rules: &Rules, position: &Position) -> Chances {
        let Some(ludo) = rules.game_as::<Ludo>().filter(|_| !rules.options().keeps_captures()) else {
            return expected(prospects(self, rules, position));
        };
        let (progress, strengths) = self.standing(position);
        let side = rules.side_of(position.mover());
        let is_last_turn = position.turns_left() == 1;
        let is_quiet =
            |to| !is_last_turn && to < rules.board().first_finished && !ludo.meets_anyone(position, to);
        expected((1..7).map(|die| {
            Prospect::new(
                (die, 1.0),
                position.mover(),
                &ludo.legal_moves(position, die),
                #[inline(always)]
                |chosen| match chosen {
                    Some(Move { from, to, .. }) if is_quiet(to) => {
                        let moved =
                            self.strengths[usize::from(progress[side] + self.worth(to) - self.worth(from))];
                        self.shares(from_fn(|other| if other == side { moved } else { strengths[other] }))
                    }
                    None if !is_last_turn => self.shares(strengths),
                    _ => chances_after(self, rules, position, die, chosen),
                },
            )
        }))
    }
}

/// Looks one throw further than `inner`, with the thrower taking the move best for them.
pub struct OneThrowDeeper {
    /// The rules that `inner` judges.
    pub rules: Rules,
    /// Judges the positions after the throw.
    pub inner: Arc<dyn Evaluator>,
    /// Once a stop is requested it gives up, and its chances mean nothing.
    pub stop: Stop,
}

impl OneThrowDeeper {
    /// Looks `depth` throws ahead, and there asks `judge`, or else judges by the [`Race`].
    #[doc(hidden)]
    pub fn stacked(
        rules: &Rules,
        judge: Option<Arc<dyn Evaluator>>,
        depth: u32,
        stop: &Stop,
    ) -> Arc<dyn Evaluator> {
        let judge = judge.unwrap_or_else(|| Arc::new(Race::new(rules)));
        (0..depth).fold(judge, |inner, _| Arc::new(Self { rules: rules.clone(), inner, stop: stop.clone() }))
    }
}

impl Evaluator for OneThrowDeeper {
    fn chances(&self, position: &Position) -> Chances {
        if self.stop.check().is_err() {
            return Chances::default();
        }
        self.inner.chances_a_throw_on(&self.rules, position)
    }
}
