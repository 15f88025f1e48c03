//! The test of the faces for few throws, where χ² is no guide to its own tail.

/// The chance that a fair die gives faces at least as uneven as these, by Pearson's measure.
pub fn faces_p_value(faces: &[u64; 6]) -> f64 {
    let throws = faces.iter().sum::<u64>() as usize;
    let mut factorials = vec![1.0; throws + 1];
    for count in 1..=throws {
        factorials[count] = factorials[count - 1] * count as f64;
    }
    let tail = Tail { least_squares: faces.iter().map(|&count| (count * count) as usize).sum(), factorials };
    let ways = tail.weight(&mut [0; 6], 0, throws) * tail.factorials[throws];
    (ways / 6f64.powi(throws as i32)).min(1.0)
}

/// The ways to share throws among the faces whose squares add up to at least so much.
struct Tail {
    least_squares: usize,
    factorials: Vec<f64>,
}

impl Tail {
    /// Sums over the ways to share `left` among the faces from `next` on, largest count first.
    fn weight(&self, counts: &mut [usize; 6], next: usize, left: usize) -> f64 {
        if next == counts.len() {
            return self.weight_of(counts);
        }
        let most = counts[..next].last().map_or(left, |&before| before.min(left));
        let shares = left.div_ceil(counts.len() - next)..=most;
        let weights = shares.map(|count| {
            counts[next] = count;
            self.weight(counts, next + 1, left - count)
        });
        weights.sum()
    }

    fn weight_of(&self, counts: &[usize; 6]) -> f64 {
        const FACTORIALS: [f64; 7] = [1.0, 1.0, 2.0, 6.0, 24.0, 120.0, 720.0];
        if counts.iter().map(|count| count * count).sum::<usize>() < self.least_squares {
            return 0.0;
        }
        let ties: f64 = counts.chunk_by(|a, b| a == b).map(|tied| FACTORIALS[tied.len()]).product();
        FACTORIALS[6] / ties / counts.iter().map(|&count| self.factorials[count]).product::<f64>()
    }
}
