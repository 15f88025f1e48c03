//! The arithmetic of the network, forwards and backwards.
//!
//! The same two hidden layers score each player's view, and a softmax turns the scores into chances.
//! Every sum runs in a fixed order and nothing is fused, so all processors get the same bits.
//! Functions here get their instruction set by being inlined into a dispatched one.

use bytemuck::{Pod, Zeroable};

use super::inputs::{Active, UNIT};

pub const WIDE: usize = 64;
pub const NARROW: usize = 32;

/// The parameters that follow the first layer's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Top {
    pub second: [[f32; NARROW]; WIDE],
    pub second_bias: [f32; NARROW],
    pub from_second: [f32; NARROW],
    /// The first layer also feeds the score directly.
    pub from_first: [f32; WIDE],
}

pub const TOP: usize = size_of::<Top>() / size_of::<f32>();

/// A row of the first layer for each input, and then the rest.
#[inline(always)]
fn split(parameters: &[f32]) -> (&[[f32; WIDE]], &Top) {
    let (first, top) = parameters.split_at(parameters.len() - TOP);
    (first.as_chunks().0, &bytemuck::cast_slice(top)[0])
}

#[inline(always)]
pub fn split_mut(parameters: &mut [f32]) -> (&mut [[f32; WIDE]], &mut Top) {
    let (first, top) = parameters.split_at_mut(parameters.len() - TOP);
    (first.as_chunks_mut().0, &mut bytemuck::cast_slice_mut(top)[0])
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], values: &[f32; N], scale: f32) {
    for i in 0..N {
        sum[i] += scale * values[i];
    }
}

#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for i in 0..8 {
            lanes[i] += a[i] * b[i];
        }
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

#[inline(always)]
fn rectify<const N: usize>(values: &mut [f32; N]) {
    for value in values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
}

/// A bit for each unit that is on. About two in three are not, and are skipped.
#[inline(always)]
fn firing(first: &[f32; WIDE]) -> impl Iterator<Item = usize> {
    let mut bits = 0u64;
    for (unit, &value) in first.iter().enumerate() {
        bits |= u64::from(value > 0.0) << unit;
    }
    std::iter::from_fn(move || {
        let unit = (bits != 0).then_some(bits.trailing_zeros() as usize % WIDE)?;
        bits &= bits - 1;
        Some(unit)
    })
}

/// The hidden layers and the score of one view.
#[derive(Clone, Copy)]
pub struct Tower {
    first: [f32; WIDE],
    second: [f32; NARROW],
    pub score: f32,
}

impl Tower {
    #[inline(always)]
    pub fn forward(parameters: &[f32], view: &Active) -> Self {
        let (rows, top) = split(parameters);
        let mut first = [0.0; WIDE];
        for &(input, value) in view.all() {
            add_scaled(&mut first, &rows[usize::from(input)], f32::from(value) * UNIT);
        }
        rectify(&mut first);
        let mut second = top.second_bias;
        for unit in firing(&first) {
            add_scaled(&mut second, &top.second[unit], first[unit]);
        }
        rectify(&mut second);
        Self { first, second, score: dot(&second, &top.from_second) + dot(&first, &top.from_first) }
    }

    /// Adds to `gradient` that of `error` times the score.
    #[inline(always)]
    pub fn backward(&self, parameters: &[f32], view: &Active, error: f32, gradient: &mut [f32]) {
        let (_, top) = split(parameters);
        let (row_gradients, top_gradient) = split_mut(gradient);
        add_scaled(&mut top_gradient.from_second, &self.second, error);
        add_scaled(&mut top_gradient.from_first, &self.first, error);
        let mut second_error = [0.0; NARROW];
        for (unit, unit_error) in second_error.iter_mut().enumerate() {
            *unit_error = if self.second[unit] > 0.0 { error * top.from_second[unit] } else { 0.0 };
        }
        add_scaled(&mut top_gradient.second_bias, &second_error, 1.0);
        let mut first_error = [0.0; WIDE];
        for unit in firing(&self.first) {
            add_scaled(&mut top_gradient.second[unit], &second_error, self.first[unit]);
            first_error[unit] = dot(&top.second[unit], &second_error) + error * top.from_first[unit];
        }
        for &(input, value) in view.all() {
            add_scaled(&mut row_gradients[usize::from(input)], &first_error, f32::from(value) * UNIT);
        }
    }
}
