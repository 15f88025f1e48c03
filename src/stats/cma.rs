//! CMA-ES, with the default settings of Hansen's "The CMA Evolution Strategy: A Tutorial".
//!
//! It is written here because its state must be stored, and must not depend on the processor: so
//! it samples through a Cholesky factor, and uses no matrix product and only `libm`'s functions.

use nalgebra::{DMatrix, DVector};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

/// A search for the point with the highest score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CmaEs {
    pub mean: Vec<f64>,
    pub step: f64,
    covariance: Vec<f64>,
    step_path: Vec<f64>,
    covariance_path: Vec<f64>,
}

/// A point to be scored.
pub struct Candidate {
    pub point: Vec<f64>,
    normal: DVector<f64>,
    shaped: DVector<f64>,
}

fn normal(generator: &mut Pcg64) -> f64 {
    let mut uniform = || ((generator.next_u64() >> 11) + 1) as f64 / (1u64 << 53) as f64;
    (-2.0 * libm::log(uniform())).sqrt() * libm::cos(std::f64::consts::TAU * uniform())
}

impl CmaEs {
    pub fn new(mean: Vec<f64>, step: f64) -> Self {
        let n = mean.len();
        let covariance = DMatrix::identity(n, n).data.into();
        Self { mean, step, covariance, step_path: vec![0.0; n], covariance_path: vec![0.0; n] }
    }

    /// The same search, whose first steps are a normal blend of these `directions`.
    pub fn shaped_by(mut self, directions: &[Vec<f64>]) -> Self {
        let mut covariance = DMatrix::zeros(self.mean.len(), self.mean.len());
        for direction in directions.iter().map(|direction| DVector::from_column_slice(direction)) {
            covariance.ger(1.0, &direction, &direction, 1.0);
        }
        self.covariance = covariance.data.into();
        self
    }

    /// Whether a stored search is one over `n` numbers.
    pub fn has_dimension(&self, n: usize) -> bool {
        [&self.mean, &self.step_path, &self.covariance_path].iter().all(|vector| vector.len() == n)
            && self.covariance.len() == n * n
    }

    /// Scales the whole search down until no coordinate of its centre is past `limit`. Where scores
    /// depend on direction alone this changes nothing, and keeps the centre from drifting outwards.
    pub fn shrink_to(&mut self, limit: f64) {
        let factor = limit / self.mean.iter().fold(limit, |largest, x| largest.max(x.abs()));
        self.mean.iter_mut().chain([&mut self.step]).for_each(|x| *x *= factor);
    }

    fn covariance(&self) -> DMatrix<f64> {
        DMatrix::from_column_slice(self.mean.len(), self.mean.len(), &self.covariance)
    }

    pub fn ask(&self, population: usize, seed: u64) -> Vec<Candidate> {
        let n = self.mean.len();
        let mut generator = Pcg64::seed_from_u64(seed);
        let factor =
            self.covariance().cholesky().map_or_else(|| DMatrix::identity(n, n), |found| found.unpack());
        let sample = |_| {
            let normal = DVector::from_fn(n, |_, _| normal(&mut generator));
            let mut shaped = DVector::zeros(n);
            shaped.gemv(1.0, &factor, &normal, 0.0);
            let point =
                self.mean.iter().zip(&shaped).map(|(mean, offset)| mean + self.step * offset).collect();
            Candidate { point, normal, shaped }
        };
        (0..population).map(sample).collect()
    }

    pub fn tell(&mut self, candidates: &[Candidate], scores: &[f64]) {
        let size = self.mean.len();
        let n = self.mean.len() as f64;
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

        let blend = |part: fn(&Candidate) -> &DVector<f64>| {
            best.iter().fold(DVector::zeros(size), |sum, (weight, candidate)| sum + part(candidate) * *weight)
        };
        let follow = |path: &[f64], rate: f64, latest: &DVector<f64>| {
            DVector::from_column_slice(path) * (1.0 - rate) + latest * (rate * (2.0 - rate) * mass).sqrt()
        };
        let shift = blend(|candidate| &candidate.shaped);
        let step_path = follow(&self.step_path, step_rate, &blend(|candidate| &candidate.normal));
        let covariance_path = follow(&self.covariance_path, path_rate, &shift);

        let mut covariance = self.covariance();
        covariance.ger(rank_one, &covariance_path, &covariance_path, 1.0 - rank_one - rank_mu);
        for (weight, candidate) in &best {
            covariance.ger(rank_mu * weight, &candidate.shaped, &candidate.shaped, 1.0);
        }
        self.mean.iter_mut().zip(&shift).for_each(|(mean, shift)| *mean += self.step * shift);
        let usual_length = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        self.step *= libm::exp(step_rate / damping * (step_path.norm() / usual_length - 1.0));
        self.covariance = covariance.data.into();
        self.step_path = step_path.data.into();
        self.covariance_path = covariance_path.data.into();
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
