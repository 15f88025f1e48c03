//! The dice and the cowries of every lane; the twin of `dice.rs` and `draws.rs`.

use fearless_simd::prelude::*;
use ludolab_core::dice::{OUTCOMES, STREAM, VOID_BELOW};
use ludolab_core::draws::{COWRIE_TIE_BREAKS, COWRIE_VOID_BELOW, COWRIE_WORTHS, Thresholds};

use crate::vector::Bytes as LaneBytes;

// `rand_pcg` keeps its state private, so its step is restated here for vectors.
const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
/// Its inverse, for stepping back.
const DIVISOR: u64 = 13_877_824_140_714_322_085;
const _: () = assert!(MULTIPLIER.wrapping_mul(DIVISOR) == 1);
const INCREMENT: u64 = STREAM << 1 | 1;

/// The slot of one seat in every lane.
#[derive(Clone, Copy)]
pub struct Throws<S: Simd> {
    /// What the throw is worth, or 0 if the slot is void.
    pub die: LaneBytes<S>,
    pub tie_break: LaneBytes<S>,
}

impl<S: Simd> Throws<S> {
    /// Splits outcomes from 0 to 71, or negative if void, into `outcome / 12 + 1` and `outcome % 12`.
    #[inline(always)]
    pub fn of(outcomes: LaneBytes<S>) -> Self {
        let quarter = LaneBytes((outcomes.0.cast_unsigned() >> 2).cast_signed()).min(15);
        let die = quarter.look_up([1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6]);
        let dozens = quarter.look_up([0, 0, 0, 12, 12, 12, 24, 24, 24, 36, 36, 36, 48, 48, 48, 60]);
        Self { die: outcomes.lt(0).select(0, die), tie_break: outcomes - dozens }
    }
}

/// One generator per lane. They are stored in the order that lets their outputs be packed into
/// bytes by shifts alone.
#[derive(Clone, Copy)]
pub struct Dice<S: Simd> {
    /// The low halves and the high.
    states: [[S::u32s; 2]; 4],
    /// 256. If the compiler knew that, it would merge it with the product before it, in 32 bits.
    to_high_byte: S::u16s,
}

impl<S: Simd> Dice<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            states: [[S::u32s::splat(simd, 0); 2]; 4],
            to_high_byte: std::hint::black_box(S::u16s::splat(simd, 256)),
        }
    }

    /// Gives `lane` the dice of a new game, from the next draw on.
    #[inline(always)]
    pub fn seed(&mut self, lane: usize, game_seed: u64) {
        let state = game_seed.wrapping_add(INCREMENT).wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        self.set_state(lane, state);
    }

    #[inline(always)]
    pub fn state(&self, lane: usize) -> u64 {
        let [low, high] =
            self.states[lane % 4].each_ref().map(|half| u64::from(half[lane / 4 % S::u32s::LEN]));
        high << 32 | low
    }

    /// The state of a lane before it drew its last round, at a table of `players`.
    #[inline(always)]
    pub fn state_a_round_ago(&self, lane: usize, players: usize) -> u64 {
        (0..players.div_ceil(2))
            .fold(self.state(lane), |state, _| state.wrapping_sub(INCREMENT).wrapping_mul(DIVISOR))
    }

    #[inline(always)]
    pub fn set_state(&mut self, lane: usize, state: u64) {
        let [low, high] = &mut self.states[lane % 4];
        low[lane / 4 % S::u32s::LEN] = state as u32;
        high[lane / 4 % S::u32s::LEN] = (state >> 32) as u32;
    }

    /// The outcomes of the next two slots in every lane.
    #[inline(always)]
    pub fn draw_pair(&mut self) -> [LaneBytes<S>; 2] {
        let [a, b, c, d] = &mut self.states;
        let low_a = outcomes::<S>(next_words::<S>(a));
        let low_b = outcomes::<S>(next_words::<S>(b));
        let low: S::u32s = (low_a | (low_b * self.to_high_byte)).bitcast();
        let high_c = outcomes::<S>(next_words::<S>(c));
        let high_d = outcomes::<S>(next_words::<S>(d));
        let high: S::u32s = (high_c | (high_d * self.to_high_byte)).bitcast();
        [
            LaneBytes((low & 0xffff | high << 16).bitcast()),
            LaneBytes((low >> 16 | high & 0xffff_0000).bitcast()),
        ]
    }

    /// The next slot of cowries in every lane.
    #[inline(always)]
    pub fn draw_cowries(&mut self, thresholds: &Thresholds) -> Throws<S> {
        const SIGN: u32 = 1 << 31;
        const VOID: usize = COWRIE_WORTHS.len();
        let simd = self.to_high_byte.token();
        let mut mouths = S::u32s::splat(simd, 0);
        let mut tie_breaks = mouths;
        for (byte, states) in (0..).zip(&mut self.states) {
            let slots = next_words::<S>(states);
            // Only signed numbers are compared in one instruction.
            let signed = (slots ^ SIGN).cast_signed();
            let mut up = S::i32s::splat(simd, thresholds.len() as i32);
            for &threshold in thresholds {
                up += signed.simd_lt((threshold ^ SIGN).cast_signed()).to_vector();
            }
            let scaled = (slots & 0xffff) * COWRIE_TIE_BREAKS;
            let is_void = (scaled & 0xffff).simd_lt(COWRIE_VOID_BELOW);
            mouths |= is_void.select(S::u32s::splat(simd, VOID as u32), up.cast_unsigned()) << (8 * byte);
            tie_breaks |= (scaled >> 16) << (8 * byte);
        }
        let mut worths = [0; 16];
        worths[..VOID].copy_from_slice(&COWRIE_WORTHS.map(u8::cast_signed));
        Throws {
            die: LaneBytes::<S>(mouths.bitcast()).look_up(worths),
            tie_break: LaneBytes(tie_breaks.bitcast()),
        }
    }
}

/// The next word of a register of generators, by PCG's XSH RR. It works on halves of the state,
/// since most processors have no product of 64 bits, and the output is of 32.
#[inline(always)]
fn next_words<S: Simd>(states: &mut [S::u32s; 2]) -> S::u32s {
    const LOW_HALF: u64 = u32::MAX as u64;
    let [low, high] = *states;
    let pairs: S::u64s = low.bitcast();
    let even = (pairs & LOW_HALF) * (MULTIPLIER & LOW_HALF) + INCREMENT;
    let odd = (pairs >> 32) * (MULTIPLIER & LOW_HALF) + INCREMENT;
    let carried: S::u32s = (even >> 32 | odd & !LOW_HALF).bitcast();
    *states = [
        (even & LOW_HALF | odd << 32).bitcast(),
        carried + low * (MULTIPLIER >> 32) as u32 + high * MULTIPLIER as u32,
    ];
    let mixed = high >> 13 ^ (high << 5 | low >> 27);
    let turns = high >> 27;
    mixed >> turns | mixed << ((!turns + 1) & 31)
}

/// The outcome of both slots of each word, or 255 where void.
#[inline(always)]
fn outcomes<S: Simd>(words: S::u32s) -> S::u16s {
    let simd = words.token();
    let slots = words.bitcast::<S::u16s>();
    let (first, second) = slots.widening_mul(OUTCOMES);
    let (low, high) = first.bitcast::<S::u16s>().deinterleave(second.bitcast::<S::u16s>());
    low.simd_lt(VOID_BELOW).select(S::u16s::splat(simd, 255), high)
}
