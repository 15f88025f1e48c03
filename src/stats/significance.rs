//! Tests, and their correction for being many.

use statrs::function::erf::erfc;

/// The two-sided p-value of a difference with a normal error.
pub fn p_value(difference: f64, standard_error: f64) -> f64 {
    if difference == 0.0 {
        1.0
    } else {
        erfc((difference / standard_error).abs().min(100.0) / std::f64::consts::SQRT_2)
    }
}

/// Holm's adjusted p-values. Calling those under 0.05 real is wrong about any of them at most 5% of the time.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![1.0; p_values.len()];
    let mut highest = 0.0f64;
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max(p_values[index] * (p_values.len() - rank) as f64);
        adjusted[index] = highest.min(1.0);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holm_steps_down_and_never_reorders() {
        assert_eq!(holm(&[0.25, 0.0625, 0.1875, 0.5]), [0.5625, 0.25, 0.5625, 0.5625]);
    }

    #[test]
    fn two_standard_errors_are_just_significant() {
        assert!((p_value(-1.959_964, 1.0) - 0.05).abs() < 1e-6);
        assert_eq!((p_value(0.0, 0.0), p_value(1.0, 0.0)), (1.0, 0.0));
    }
}
