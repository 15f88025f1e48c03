//! Narrowing a seat's moves to those that its weights or formulas put first.

use fearless_simd::prelude::*;
use ludolab_core::game::MAX_PIECES;

use crate::features::Columns;
use crate::gathering::{Choice, Gathered, Loaded, scatter};
use crate::machine::{Slots, preferred};
use crate::pack::Pack;
use crate::score::{as_set, keep_best};
use crate::scoring::{Column, Scoring};
use crate::shape::{Shape, WIDE};
use crate::vector::{Bytes as LaneBytes, out_of_line, per_piece};
use crate::view::View;

/// Room for scoring.
pub struct Chooser<S: Simd> {
    gathered: Gathered,
    /// One register of those that are gathered.
    loaded: Loaded<S>,
    scorer: Scorer<S>,
}

struct Scorer<S: Simd> {
    columns: Columns<S>,
    slots: Slots<S>,
    zero: LaneBytes<S>,
}

impl<S: Simd> Chooser<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = LaneBytes::splat(simd, 0);
        Self {
            gathered: Gathered::EMPTY,
            loaded: ([[zero; _]; _], [zero; _]),
            scorer: Scorer {
                columns: [[zero; MAX_PIECES]; Column::COUNT],
                slots: [[S::u8s::splat(simd, 0); MAX_PIECES]; _],
                zero: std::hint::black_box(zero),
            },
        }
    }

    /// Narrows the offer in every lane where the `strategy` with this index has a choice.
    #[inline(always)]
    pub fn keep_best<const ROOM: usize>(
        &mut self,
        shape: Shape<'_, ROOM>,
        seat: usize,
        strategy: usize,
        scoring: &Scoring,
        packs: &mut [Pack<S>],
    ) {
        let lanes = LaneBytes::<S>::LANES;
        let gathers = packs.len() > 1 && scoring.is_worth_gathering();
        let registers = match gathers {
            true => self.gathered.gather(packs, shape, seat, strategy).div_ceil(lanes),
            false => packs.len(),
        };
        // One loop serves both ways, so that the features are compiled once.
        for (index, pack) in packs.iter_mut().enumerate().take(registers) {
            let choosing = pack.choosing(seat, strategy);
            let choice = match gathers {
                true => self.gathered.load::<S, ROOM>(index * lanes, &mut self.loaded),
                false if choosing.bits() == 0 => continue,
                false => Choice {
                    pieces: &pack.games.pieces,
                    lapping: pack.games.lapping,
                    die: pack.throws[seat].die,
                    to: &pack.offer.to,
                    legal: pack.offer.legal,
                },
            };
            let best = self.scorer.best(shape, seat, scoring, &choice);
            match gathers {
                true => best.store(&mut self.gathered.legal, index * lanes),
                false => pack.offer.legal = choosing.select(best, pack.offer.legal),
            }
        }
        if gathers && registers > 0 {
            scatter::<S, ROOM>(&self.gathered.legal, packs, seat, strategy);
        }
    }
}

impl<S: Simd> Scorer<S> {
    /// The set of the legal moves that come first.
    #[inline(always)]
    fn best<const ROOM: usize>(
        &mut self,
        shape: Shape<'_, ROOM>,
        seat: usize,
        scoring: &Scoring,
        choice: &Choice<'_, S>,
    ) -> LaneBytes<S> {
        let simd = self.zero.simd();
        let view = View::new(self.zero, shape, choice.pieces, choice.lapping, seat);
        let mut legal = per_piece!(piece => choice.legal.bit_and(1 << piece).min_unsigned(self.zero + 1));
        view.measure(scoring, choice.die, choice.to, &mut self.columns);
        if scoring.routine.is_empty() {
            keep_best(simd, scoring, &self.columns, &mut legal);
        } else {
            legal = self.by_formulas(Shape(shape.0), seat, scoring, choice, legal);
        }
        as_set(&legal)
    }

    /// Not inlined, so that every copy of the step shares it.
    #[inline(never)]
    fn by_formulas(
        &mut self,
        shape: Shape<'_, WIDE>,
        seat: usize,
        scoring: &Scoring,
        choice: &Choice<'_, S>,
        legal: [LaneBytes<S>; MAX_PIECES],
    ) -> [LaneBytes<S>; MAX_PIECES] {
        let simd = self.zero.simd();
        let view = View::new(self.zero, shape, choice.pieces, choice.lapping, seat);
        out_of_line!(simd => view.measure_more(scoring, choice.die, choice.to, &mut self.columns));
        out_of_line!(simd => preferred(scoring, &self.columns, &mut self.slots, &legal))
    }
}
