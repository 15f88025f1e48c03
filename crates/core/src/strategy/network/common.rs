//! What the editions share: where parameters start, and how scores become chances.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::game::Rules;
use crate::strategy::evaluator::Chances;

/// The most seats that a network has inputs for.
pub const SEATS: usize = 4;

/// Draws each value evenly from within `spread` of 0.
pub fn scatter(generator: &mut Pcg64, values: &mut [f32], spread: f32) {
    values.fill_with(|| spread * ((generator.next_u32() >> 8) as f32 / (1 << 23) as f32 - 1.0));
}

/// Each seat's chance, from the scores of all. A side's score is the sum of its seats'.
#[inline(always)]
pub fn shares(rules: &Rules, scores: [f32; SEATS]) -> Chances {
    if !rules.options().teams {
        return softmax(scores);
    }
    let [a, b, c, d] = scores;
    let [even, odd, ..] = softmax([a + c, b + d, f32::NEG_INFINITY, f32::NEG_INFINITY]);
    [even, odd, even, odd, 0.0, 0.0]
}

/// A seat that cannot win has a score of minus infinity.
#[inline(always)]
fn softmax(scores: [f32; SEATS]) -> Chances {
    let top = scores.into_iter().fold(f32::MIN, f32::max);
    let strengths = scores.map(|score| f64::from(libm::expf(score - top)));
    let total: f64 = strengths.iter().sum();
    let [a, b, c, d] = strengths.map(|strength| strength / total);
    [a, b, c, d, 0.0, 0.0]
}
