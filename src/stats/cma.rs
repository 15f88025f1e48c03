//! CMA-ES, with the default settings of Hansen's "The CMA Evolution Strategy: A Tutorial".
//!
//! It is written here because its state must be stored, and must not depend on the processor: so
//! it samples through a Cholesky factor, and uses only `libm`'s functions.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use super::matrix::{Matrix, length, weighted_sum};

/// A search for the point with the highest score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CmaEs {
    pub mean: Vec<f64>,
    pub step: f64,
    covariance: Matrix,
    step_path: Vec<f64>,
    covariance_path: Vec<f64>,
}

/// A point to be scored.
pub struct Candidate {
    pub point: Vec<f64>,
    normal: Vec<f64>,
    shaped: Vec<f64>,
}

fn normal(generator: &mut Pcg64) -> f64 {
    let mut uniform = || ((generator.next_u64() >> 11) + 1) as f64 / (1u64 << 53) as f64;
    (-2.0 * libm::log(uniform())).sqrt() * libm::cos(std::f64::consts::TAU * uniform())
}

impl CmaEs {
    pub fn new(mean: Vec<f64>, step: f64) -> Self {
        let n = mean.len();
        let covariance = Matrix::identity(n);
        Self { mean, step, covariance, step_path: vec![0.0; n], covariance_path: vec![0.0; n] }
    }

    /// The same search, whose first steps are a normal blend of these `directions`.
    pub fn shaped_by(mut self, directions: &[Vec<f64>]) -> Self {
        self.covariance = Matrix::zeros(self.mean.len());
        directions.iter().for_each(|direction| self.covariance.add_outer_product(1.0, 1.0, direction));
        self
    }

    /// Whether a stored search is one over `n` numbers.
    pub fn has_dimension(&self, n: usize) -> bool {
        [&self.mean, &self.step_path, &self.covariance_path].iter().all(|vector| vector.len() == n)
            && self.covariance.has_size(n)
    }

    /// Scales the whole search down until no coordinate of its centre is past `limit`. Where scores
    /// depend on direction alone this changes nothing, and keeps the centre from drifting outwards.
    pub fn shrink_to(&mut self, limit: f64) {
        let factor = limit / self.mean.iter().fold(limit, |largest, x| largest.max(x.abs()));
        self.mean.iter_mut().chain([&mut self.step]).for_each(|x| *x *= factor);
    }

    /// Draws the candidates of a generation.
    pub fn ask(&self, population: usize, seed: u64) -> Vec<Candidate> {
        let n = self.mean.len();
        let mut generator = Pcg64::seed_from_u64(seed);
        let factor = self.covariance.cholesky().unwrap_or_else(|| Matrix::identity(n));
        let sample = |_| {
            let normal: Vec<_> = (0..n).map(|_| normal(&mut generator)).collect();
            let shaped = factor.times_vector(&normal);
            let point =
                self.mean.iter().zip(&shaped).map(|(mean, offset)| mean + self.step * offset).collect();
            Candidate { point, normal, shaped }
        };
        (0..population).map(sample).collect()
    }

    /// Moves and reshapes the search towards the better half of the candidates.
    pub fn tell(&mut self, candidates: &[Candidate], scores: &[f64]) {
        let size = self.mean.len();
        let n = size as f64;
        let parents = candidates.len() / 2;
        let mut ranked: Vec<_> = candidates.iter().zip(scores).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(a.1));
        let raw = (1..=parents).map(|rank| libm::log((parents as f64 + 0.5) / rank as f64));
        let total: f64 = raw.clone().sum();
        let best: Vec<_> =
            raw.zip(ranked).map(|(weight, (candidate, _))| (weight / total, candidate)).collect();
        let mass = 1.0 / best.iter().map(|(weight, _)| weight * weight).sum::<f64>();

        let step_rate = (mass + 2.0) / (n + mass + 5.0);
        let damping = 1.0 + step_rate + 2.0 * (((mass - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0);
        let path_rate = (4.0 + mass / n) / (n + 4.0 + 2.0 * mass / n);
        let rank_one = 2.0 / ((n + 1.3) * (n + 1.3) + mass);
        let rank_mu = (2.0 * (mass - 2.0 + 1.0 / mass) / ((n + 2.0) * (n + 2.0) + mass)).min(1.0 - rank_one);

        let blend = |part: fn(&Candidate) -> &[f64]| {
            weighted_sum(size, best.iter().map(|(weight, candidate)| (*weight, part(candidate))))
        };
        let follow = |path: &[f64], rate: f64, latest: &[f64]| {
            weighted_sum(size, [(1.0 - rate, path), ((rate * (2.0 - rate) * mass).sqrt(), latest)])
        };
        let shift = blend(|candidate| &candidate.shaped);
        let step_path = follow(&self.step_path, step_rate, &blend(|candidate| &candidate.normal));
        let covariance_path = follow(&self.covariance_path, path_rate, &shift);

        self.covariance.add_outer_product(1.0 - rank_one - rank_mu, rank_one, &covariance_path);
        for (weight, candidate) in &best {
            self.covariance.add_outer_product(1.0, rank_mu * weight, &candidate.shaped);
        }
        self.mean.iter_mut().zip(&shift).for_each(|(mean, shift)| *mean += self.step * shift);
        let usual_length = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        self.step *= libm::exp(step_rate / damping * (length(&step_path) / usual_length - 1.0));
        self.step_path = step_path;
        self.covariance_path = covariance_path;
    }
}

#[cfg(test)]
mod tests {
    use super::CmaEs;

    #[test]
    fn it_follows_rosenbrock_s_curved_valley_to_the_bottom() {
        let height = |x: &[f64]| {
            x.windows(2).map(|x| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2)).sum::<f64>()
        };
        let mut search = CmaEs::new(vec![0.0; 6], 0.3);
        for generation in 0..300 {
            let candidates = search.ask(24, generation);
            let scores: Vec<_> = candidates.iter().map(|candidate| -height(&candidate.point)).collect();
            search.tell(&candidates, &scores);
        }
        assert!(search.mean.iter().all(|x| (x - 1.0).abs() < 1e-4), "{:?}", search.mean);
    }
}
