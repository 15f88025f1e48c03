//! What the editions share: where parameters start, and how scores become chances.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::game::Rules;
use crate::strategy::evaluator::Chances;

/// The most seats that the first two editions have inputs for.
pub const SEATS: usize = 4;

/// Draws each value evenly from within `spread` of 0.
pub fn scatter(generator: &mut Pcg64, values: &mut [f32], spread: f32) {
    values.fill_with(|| spread * ((generator.next_u32() >> 8) as f32 / (1 << 23) as f32 - 1.0));
}

/// Each seat's chance, from the scores of all. A side's score is the sum of its seats'.
#[inline(always)]
pub fn shares<const N: usize>(rules: &Rules, scores: [f32; N]) -> Chances {
    if !rules.options().teams {
        return softmax(scores);
    }
    let [even, odd, ..] = softmax([scores[0] + scores[2], scores[1] + scores[3]]);
    [even, odd, even, odd, 0.0, 0.0]
}

/// A seat that cannot win has a score of minus infinity.
#[inline(always)]
fn softmax<const N: usize>(scores: [f32; N]) -> Chances {
    let top = scores.into_iter().fold(f32::MIN, f32::max);
    let strengths = scores.map(|score| f64::from(libm::expf(score - top)));
    let total: f64 = strengths.iter().sum();
    std::array::from_fn(|seat| strengths.get(seat).map_or(0.0, |strength| strength / total))
}
