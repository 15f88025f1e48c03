//! Looking ahead: expectimax over an evaluator.

use std::array::from_fn;
use std::sync::Arc;

use super::evaluator::{Chances, Evaluator, Prospect, chances_after, expected, prospects};
use crate::Stop;
use crate::game::{Ludo, MAX_PLAYERS, Move, Position, Rules, Square};

/// Judges by progress or points alone, so it needs no training and suits any rules.
pub struct Race {
    rules: Rules,
    /// What a piece adds to its side's progress, by its position as a byte.
    worths: [u16; 256],
    /// By a side's progress. A search would otherwise spend most of its time on these.
    strengths: Vec<f64>,
}

impl Race {
    /// For games under `rules`.
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let worth = |square: Square| match square {
            _ if !(0..=board.end).contains(&square) => 0,
            _ if rules.options().turns > 0 => rules.points_of_piece(square),
            // Entering takes time, and a piece at home cannot be lost.
            _ => square as u16 + if board.on_track(square) { 12 } else { 24 },
        };
        let most = worth(board.end) * u16::from(rules.options().pieces * rules.options().side_size());
        let strength = |progress| libm::exp(1.5 * (f64::from(progress) / f64::from(board.track)));
        Self {
            rules: rules.clone(),
            worths: from_fn(|byte| worth(byte as Square)),
            strengths: (0..=most).map(strength).collect(),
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
        for (seat, pieces) in position.squares.iter().enumerate() {
            progress[rules.side_of(seat)] += pieces.iter().map(|&piece| self.worth(piece)).sum::<u16>();
        }
        let strengths = from_fn(|side| {
            let is_racing = side < rules.sides(position.players()) && !rules.has_finished(position, side);
            if is_racing { self.strengths[usize::from(progress[side])] } else { 0.0 }
        });
        (progress, strengths)
    }

    #[inline(always)]
    fn shares(&self, strengths: [f64; MAX_PLAYERS]) -> Chances {
        let total: f64 = strengths.iter().sum();
        let shares = strengths.map(|strength| strength / total);
        if self.rules.options().teams { [shares[0], shares[1], shares[0], shares[1]] } else { shares }
    }
}

impl Evaluator for Race {
    fn chances(&self, position: &Position) -> Chances {
        self.shares(self.standing(position).1)
    }

    /// In Ludo most moves meet nobody and end nothing. They change one side's progress, and need not be played.
    fn chances_a_throw_on(&self, rules: &Rules, position: &Position) -> Chances {
        let Some(ludo) = rules.game_as::<Ludo>() else { return expected(prospects(self, rules, position)) };
        let (progress, strengths) = self.standing(position);
        let side = rules.side_of(position.mover()) % MAX_PLAYERS;
        let is_last_turn = position.turns_left() == 1;
        let is_quiet =
            |to| !is_last_turn && to < rules.board().first_finished && ludo.opponents_at(position, to) == 0;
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
