//! Least squares within groups, with one variable added at a time from many candidates.
//!
//! Every sum runs in a fixed order, so the result does not depend on the threads or the processor.

use rayon::prelude::*;

/// A variable with less than this share of its variation left is taken to be a blend of those already in.
const LEAST_LEFT: f64 = 1e-4;

/// A fit of the differences between the rows of each group. `Values` gives a candidate's column by its index.
pub struct Regression<'a, Values> {
    /// The rows in each group.
    sizes: &'a [usize],
    values: Values,
    candidates: Vec<Candidate>,
    residual: Vec<f64>,
    /// Orthonormal columns that span the variables that are in.
    basis: Vec<Vec<f64>>,
    /// Each of those variables, and the target, in terms of the basis.
    variables: Vec<Vec<f64>>,
    target: Vec<f64>,
}

struct Candidate {
    /// Its sum of squares, at first and outside the basis.
    whole: f64,
    left: f64,
    /// Its product with the residual.
    overlap: f64,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    // Four sums at once are several times faster, and still in a fixed order.
    let mut sums = [0.0; 4];
    for (a, b) in a.chunks(4).zip(b.chunks(4)) {
        sums.iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (a, b))| *sum += a * b);
    }
    sums.iter().sum()
}

fn subtract(from: &mut [f64], factor: f64, column: &[f64]) {
    from.iter_mut().zip(column).for_each(|(value, other)| *value -= factor * other);
}

fn centred(mut column: Vec<f64>, sizes: &[usize]) -> Vec<f64> {
    let mut start = 0;
    for &size in sizes {
        let group = &mut column[start..start + size];
        let mean = group.iter().sum::<f64>() / size as f64;
        // Rounding must not make equal values seem to differ from their mean.
        let is_level = group.iter().all(|&value| value == group[0]);
        group.iter_mut().for_each(|value| *value = if is_level { 0.0 } else { *value - mean });
        start += size;
    }
    column
}

impl<'a, Values: Fn(usize) -> Vec<f64> + Sync> Regression<'a, Values> {
    pub fn new(sizes: &'a [usize], target: &[f64], candidates: usize, values: Values) -> Self {
        let residual = centred(target.to_vec(), sizes);
        let candidate = |index| {
            let column = centred(values(index), sizes);
            let whole = dot(&column, &column);
            Candidate { whole, left: whole, overlap: dot(&column, &residual) }
        };
        let candidates = (0..candidates).into_par_iter().map(candidate).collect();
        Self {
            sizes,
            values,
            candidates,
            residual,
            basis: Vec::new(),
            variables: Vec::new(),
            target: Vec::new(),
        }
    }

    /// How much each candidate would take off the sum of squared errors.
    pub fn gains(&self) -> Vec<f64> {
        let gain = |&Candidate { whole, left, overlap }: &Candidate| {
            if left > LEAST_LEFT * whole { overlap * overlap / left } else { 0.0 }
        };
        self.candidates.iter().map(gain).collect()
    }

    /// Adds a variable, unless it tells nothing new.
    pub fn add(&mut self, column: Vec<f64>) -> bool {
        let mut column = centred(column, self.sizes);
        let whole = dot(&column, &column);
        let mut parts = Vec::new();
        for earlier in &self.basis {
            let part = dot(&column, earlier);
            subtract(&mut column, part, earlier);
            parts.push(part);
        }
        let left = dot(&column, &column);
        if left <= LEAST_LEFT * whole {
            return false;
        }
        let length = left.sqrt();
        column.iter_mut().for_each(|value| *value /= length);
        let explained = dot(&self.residual, &column);
        subtract(&mut self.residual, explained, &column);
        let varying =
            self.candidates.par_iter_mut().enumerate().filter(|(_, candidate)| candidate.whole > 0.0);
        varying.for_each(|(index, candidate)| {
            let shared = dot(&(self.values)(index), &column);
            candidate.left -= shared * shared;
            candidate.overlap -= shared * explained;
        });
        parts.push(length);
        self.variables.push(parts);
        self.target.push(explained);
        self.basis.push(column);
        true
    }

    /// The coefficient of each variable, in the order in which they were added.
    pub fn coefficients(&self) -> Vec<f64> {
        self.solved(self.target.clone())
    }

    /// Changes to the coefficients that are unrelated in their effect, and each as large as the whole fit.
    pub fn directions(&self) -> Vec<Vec<f64>> {
        let length = dot(&self.target, &self.target).sqrt();
        let axes = self.target.len();
        let step_along = |axis| (0..axes).map(|each| if each == axis { length } else { 0.0 }).collect();
        (0..axes).map(|axis| self.solved(step_along(axis))).collect()
    }

    /// The coefficients that make a blend of the basis.
    fn solved(&self, mut blend: Vec<f64>) -> Vec<f64> {
        for (index, parts) in self.variables.iter().enumerate().rev() {
            blend[index] /= parts[index];
            let coefficient = blend[index];
            subtract(&mut blend[..index], coefficient, parts);
        }
        blend
    }
}

#[cfg(test)]
mod tests {
    use super::Regression;

    #[test]
    fn it_finds_the_two_variables_that_matter_whatever_each_group_adds() {
        let column = |index: usize| {
            (0..300).map(|row| ((row * row * (index + 2) + row / 7) % 11) as f64).collect::<Vec<_>>()
        };
        let target: Vec<_> =
            (0..300).map(|row| 5.0 * column(3)[row] - 2.0 * column(1)[row] + (row / 3) as f64).collect();
        let mut regression = Regression::new(&[3; 100], &target, 6, column);
        for wanted in [3, 1] {
            let gains = regression.gains();
            assert!(gains.iter().all(|&gain| gain <= gains[wanted]), "{gains:?}");
            assert!(regression.add(column(wanted)));
        }
        assert!(!regression.add(column(3)));
        let found = regression.coefficients();
        assert!((found[0] - 5.0).abs() < 1e-9 && (found[1] + 2.0).abs() < 1e-9, "{found:?}");
    }
}
