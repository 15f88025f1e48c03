//! The mean of a few values of which most are 0 or small, and some are large.

use super::interval::{Estimate, Z};

/// The mean of `values`, none of them negative, with the gamma interval of Fay and Feuer.
///
/// Student's interval is too low whenever the sample has missed the rare large values. The high end of this one
/// allows for one more value, half as large again as the `largest` that any of them could have been.
pub fn skewed_mean(values: &[f64], largest: f64) -> Estimate {
    let count = values.len() as f64;
    let sum: f64 = values.iter().sum();
    let squares: f64 = values.iter().map(|value| value * value).sum();
    let extra = 1.5 * largest;
    Estimate {
        value: sum / count,
        ci_low: gamma_quantile(sum, squares, -Z) / count,
        ci_high: gamma_quantile(sum + extra, squares + extra * extra, Z) / count,
    }
}

/// Wilson and Hilferty's approximation, at the level of the normal quantile `z`.
fn gamma_quantile(mean: f64, variance: f64, z: f64) -> f64 {
    let spread = if mean > 0.0 { variance.sqrt() / mean / 3.0 } else { 0.0 };
    mean * (1.0 - spread * spread + z * spread).max(0.0).powi(3)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::skewed_mean;

    #[test]
    fn a_count_gets_poisson_s_interval() {
        // The exact ends for 10 events are 4.795 and 18.39, and for none 0 and 3.689.
        let ten = skewed_mean(&[1.0; 10], 1.0 / 1.5);
        assert!((ten.ci_low - 0.4795).abs() < 2e-3 && (ten.ci_high - 1.839).abs() < 2e-3, "{ten:?}");
        let none = skewed_mean(&[0.0; 10], 1.0 / 1.5);
        assert!(none.ci_low == 0.0 && (none.ci_high - 0.3689).abs() < 3e-3, "{none:?}");
    }

    #[test]
    fn twenty_values_with_a_long_tail_cover_their_mean() {
        let generator = &mut rand_pcg::Pcg32::seed_from_u64(1);
        for share in [0.05, 0.3, 1.0] {
            // The square of an exponential has a mean of 2.
            let mut covers = || {
                let possible = [(); 20].map(|()| generator.random::<f64>().ln().powi(2));
                let values = possible.map(|value| value * f64::from(generator.random_bool(share)));
                skewed_mean(&values, possible.into_iter().fold(0.0, f64::max)).covers(2.0 * share)
            };
            let covered = (0..2000).filter(|_| covers()).count();
            assert!(covered >= 1880, "{share}: {covered}");
        }
    }
}
