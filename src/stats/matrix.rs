//! The little linear algebra that ratings and CMA-ES need.
//!
//! Every sum runs in a fixed order, on which the weights that a seed tunes depend.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A square matrix, as its columns one after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Matrix(Vec<f64>);

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.0[column * self.size() + row]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        let size = self.size();
        &mut self.0[column * size + row]
    }
}

impl Matrix {
    pub fn zeros(size: usize) -> Self {
        Self(vec![0.0; size * size])
    }

    pub fn identity(size: usize) -> Self {
        let mut matrix = Self::zeros(size);
        (0..size).for_each(|index| matrix[(index, index)] = 1.0);
        matrix
    }

    pub fn size(&self) -> usize {
        self.0.len().isqrt()
    }

    /// Whether one that was read from a record has this many rows and columns.
    pub fn has_size(&self, size: usize) -> bool {
        self.0.len() == size * size
    }

    fn columns(&self) -> impl Iterator<Item = &[f64]> {
        self.0.chunks(self.size().max(1))
    }

    pub fn times_vector(&self, vector: &[f64]) -> Vec<f64> {
        weighted_sum(self.size(), vector.iter().copied().zip(self.columns()))
    }

    pub fn times(&self, other: &Self) -> Self {
        Self(other.columns().flat_map(|column| self.times_vector(column)).collect())
    }

    /// Becomes `kept` times itself, plus `weight` times the outer product of `vector` with itself.
    pub fn add_outer_product(&mut self, kept: f64, weight: f64, vector: &[f64]) {
        for (column, across) in self.0.chunks_mut(vector.len().max(1)).zip(vector) {
            for (entry, down) in column.iter_mut().zip(vector) {
                *entry = weight * across * down + kept * *entry;
            }
        }
    }

    /// The lower triangle that gives this matrix when multiplied by its transpose, if this is positive definite.
    pub fn cholesky(&self) -> Option<Self> {
        let size = self.size();
        let mut lower = Self::zeros(size);
        for column in 0..size {
            for row in column..size {
                let less = |left: f64, earlier| left - lower[(column, earlier)] * lower[(row, earlier)];
                let left = (0..column).fold(self[(row, column)], less);
                lower[(row, column)] = match row == column {
                    true => (left > 0.0).then(|| left.sqrt())?,
                    false => left / lower[(column, column)],
                };
            }
        }
        Some(lower)
    }

    /// The inverse, if this matrix is positive definite.
    pub fn inverse(&self) -> Option<Self> {
        let (size, lower) = (self.size(), self.cholesky()?);
        let mut inverse = Self::identity(size);
        for column in inverse.0.chunks_mut(size.max(1)) {
            for row in 0..size {
                let known: f64 = (0..row).map(|above| lower[(row, above)] * column[above]).sum();
                column[row] = (column[row] - known) / lower[(row, row)];
            }
            for row in (0..size).rev() {
                let known: f64 = (row + 1..size).map(|below| lower[(below, row)] * column[below]).sum();
                column[row] = (column[row] - known) / lower[(row, row)];
            }
        }
        Some(inverse)
    }
}

/// The sum of vectors of this `length`, each times its weight.
pub fn weighted_sum<'a>(length: usize, terms: impl IntoIterator<Item = (f64, &'a [f64])>) -> Vec<f64> {
    let mut sum = vec![0.0; length];
    for (weight, vector) in terms {
        sum.iter_mut().zip(vector).for_each(|(sum, entry)| *sum += entry * weight);
    }
    sum
}

/// A vector's length. The odd order of summing must stay, since the weights that a seed tunes depend on it.
pub fn length(vector: &[f64]) -> f64 {
    let (eights, rest) = vector.as_chunks::<8>();
    let part = |index: usize| eights.iter().map(|eight| eight[index] * eight[index]).sum::<f64>();
    let parts = (0..4).map(|index| part(index) + part(index + 4));
    parts.chain(rest.iter().map(|entry| entry * entry)).sum::<f64>().sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_factor_and_an_inverse_give_the_matrix_back() {
        let matrix = Matrix(vec![4.0, 2.0, -2.0, 2.0, 10.0, 5.0, -2.0, 5.0, 21.0]);
        assert_eq!(matrix.cholesky(), Some(Matrix(vec![2.0, 1.0, -1.0, 0.0, 3.0, 2.0, 0.0, 0.0, 4.0])));
        let product = matrix.times(&matrix.inverse().unwrap());
        assert!(
            product.0.iter().zip(Matrix::identity(3).0).all(|(found, wanted)| (found - wanted).abs() < 1e-12)
        );
        assert_eq!(Matrix(vec![1.0, 2.0, 2.0, 1.0]).inverse(), None);
    }

    #[test]
    fn a_length_counts_every_entry() {
        assert_eq!(length(&[2.0; 25]), 10.0);
    }
}
