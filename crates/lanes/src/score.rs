//! Choosing among the legal moves: the best scores, then the tie-break.

use fearless_simd::prelude::*;
use ludolab_core::dice::TIE_BREAKS;
use ludolab_core::game::MAX_PIECES;

use crate::features::Columns;
use crate::moves::PerPiece;
use crate::scoring::{Scoring, Term, Width};
use crate::vector::{Bytes as LaneBytes, per_piece};
use crate::view::Pieces;

/// An integer type that scores are summed in.
pub trait Score: Copy {
    const BYTES: u32;
    const MIN: Self;
    fn wrapping_from(value: i32) -> Self;
}

macro_rules! score {
    ($($integer:ty),*) => {$(
        impl Score for $integer {
            const BYTES: u32 = <$integer>::BITS / 8;
            const MIN: Self = <$integer>::MIN;
            #[inline(always)]
            fn wrapping_from(value: i32) -> Self {
                value as Self
            }
        }
    )*};
}
score!(i8, i16, i32);

/// Narrows `legal` to the moves with the highest score.
#[inline(always)]
pub fn keep_best<S: Simd>(simd: S, scoring: &Scoring, columns: &Columns<S>, legal: &mut Pieces<S>) {
    let candidates = per_piece!(piece => legal[piece].0);
    let best = match scoring.width {
        Width::I8 => best_of::<S, S::i8s, 1>(simd, narrow_scores(simd, scoring, columns), candidates),
        Width::I16 => best_of::<S, S::i16s, 2>(simd, narrow_scores(simd, scoring, columns), candidates),
        Width::I32 => best_of::<S, S::i32s, 4>(simd, wide_scores(simd, scoring, columns), candidates),
    };
    *legal = per_piece!(piece => legal[piece].bit_and(LaneBytes(best[piece])));
}

/// The `part`th byte of each wide element, sign-extended. Widening so needs no shuffle.
#[inline(always)]
pub fn widened<S: Simd, W>(bytes: S::i8s, part: u32) -> W
where
    W: SimdInt<S, ByteVector = S::u8s, Element: Score>,
{
    let wide = bytes.bitcast::<W>();
    let top = 8 * (<W::Element as Score>::BYTES - 1);
    if top == 0 { wide } else { (wide << (top - 8 * part)) >> top }
}

/// By piece, and then by the lane's place within a wide element.
type Scores<W, const PARTS: usize> = [[W; PARTS]; MAX_PIECES];

/// A term's value for one piece, before its weight.
#[inline(always)]
fn value<S: Simd, W>(term: &Term, columns: &Columns<S>, piece: usize, part: usize) -> W
where
    W: SimdInt<S, ByteVector = S::u8s, Element: Score>,
{
    let value = widened::<S, W>(columns[term.column.0][piece].0, part as u32);
    match term.factor {
        Some(factor) => value * widened::<S, W>(columns[factor.0][piece].0, part as u32),
        None => value,
    }
}

#[inline(always)]
fn narrow_scores<S: Simd, W, const PARTS: usize>(
    simd: S,
    scoring: &Scoring,
    columns: &Columns<S>,
) -> Scores<W, PARTS>
where
    W: SimdInt<S, ByteVector = S::u8s, Element: Score>,
{
    let mut scores = [[W::splat(simd, W::Element::wrapping_from(0)); PARTS]; MAX_PIECES];
    for term in &scoring.terms {
        for part in 0..PARTS {
            let values = per_piece!(piece => value::<S, W>(term, columns, piece, part));
            // Bytes have no multiply instruction, so the commonest weights avoid it.
            let sums = match term.weight {
                1 => per_piece!(piece => scores[piece][part] + values[piece]),
                -1 => per_piece!(piece => scores[piece][part] - values[piece]),
                weight => {
                    per_piece!(piece => scores[piece][part] + values[piece] * W::Element::wrapping_from(weight))
                }
            };
            for (scores, sum) in scores.iter_mut().zip(sums) {
                scores[part] = sum;
            }
        }
    }
    scores
}

/// Values and weights stay in 16 bits, and a dot product with the weight and 0 widens them.
#[inline(always)]
fn wide_scores<S: Simd>(simd: S, scoring: &Scoring, columns: &Columns<S>) -> Scores<S::i32s, 4> {
    let mut scores = [[S::i32s::splat(simd, 0); 4]; MAX_PIECES];
    for term in &scoring.terms {
        let low = term.weight & 0xffff;
        let high = term.weight << 16;
        let weights: [S::i16s; 2] =
            [S::i32s::splat(simd, low).bitcast(), S::i32s::splat(simd, high).bitcast()];
        for part in 0..2 {
            let mut values = per_piece!(piece => value::<S, S::i16s>(term, columns, piece, part));
            if term.scale != 1 {
                values = per_piece!(piece => values[piece] * term.scale);
            }
            for (scores, values) in scores.iter_mut().zip(values) {
                scores[part] += values.pairwise_dot_product(weights[0]);
                scores[part + 2] += values.pairwise_dot_product(weights[1]);
            }
        }
    }
    scores
}

/// 1 for each piece whose score is the highest among the `candidates`, which are 1 or 0.
#[inline(always)]
fn best_of<S: Simd, W, const PARTS: usize>(
    simd: S,
    scores: Scores<W, PARTS>,
    candidates: [S::i8s; MAX_PIECES],
) -> [S::i8s; MAX_PIECES]
where
    W: SimdInt<S, ByteVector = S::u8s, Element: Score>,
{
    let all = |value: i32| W::Element::wrapping_from(value);
    let zero = W::splat(simd, all(0));
    let mut best = [zero; MAX_PIECES];
    for part in 0..PARTS as u32 {
        let lowest = W::splat(simd, <W::Element as Score>::MIN);
        let scores = per_piece!(piece => widened::<S, W>(candidates[piece], part).simd_eq(zero).select(lowest, scores[piece][part as usize]));
        let top = scores[0].max(scores[1]).max(scores[2].max(scores[3]));
        let flag = W::splat(simd, all(1 << (8 * part)));
        best = per_piece!(piece => best[piece] | scores[piece].simd_eq(top).select(flag, zero));
    }
    per_piece!(piece => best[piece].bitcast())
}

/// The tie-break of a lane that is to make no move.
pub const NO_MOVE: i8 = 15;

/// A piece's *claim* is how many moves are tied and which of them is its own, as one bit. For each
/// piece, this is its claim by the bit set of tied moves, and the claims that win by tie-break.
const CLAIMS: [[[i8; 16]; 2]; MAX_PIECES] = {
    let mut tables = [[[0; 16]; 2]; MAX_PIECES];
    let mut entry = 0;
    while entry < MAX_PIECES * 16 * TIE_BREAKS as usize {
        let piece = entry % MAX_PIECES;
        let tied = entry / MAX_PIECES % 16;
        let tie_break = entry / MAX_PIECES / 16;
        if tied >> piece & 1 == 1 {
            let before = (tied % (1 << piece)).count_ones();
            let after = (tied >> (piece + 1)).count_ones();
            let claim = 1 << (before + after * (piece as u32 + 1));
            tables[piece][0][tied] = claim;
            if tie_break as u32 % tied.count_ones() == before {
                tables[piece][1][tie_break] |= claim;
            }
        }
        entry += 1;
    }
    tables
};

/// Of the moves that are `tied`, as 1 or 0, the one numbered `tie_break % count`.
#[inline(always)]
pub fn break_tie<S: Simd>(tied: &Pieces<S>, tie_break: LaneBytes<S>) -> PerPiece<S> {
    let low = tied[0] + tied[1] + tied[1];
    let high = tied[2] + tied[3] + tied[3];
    let set = low + high + high + (high + high);
    per_piece!(piece => set.look_up(CLAIMS[piece][0]).bit_and(tie_break.look_up(CLAIMS[piece][1])).ne(0))
}
