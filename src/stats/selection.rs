//! Which of many win rates could be the best, even if they come from tables of different sizes.

use super::p_value;

/// One player's wins at a table.
#[derive(Clone, Copy)]
pub struct Contender {
    pub successes: u64,
    /// Trials that were cut short, and might have been successes.
    pub undecided: u64,
    pub trials: u64,
    /// How many others share the rest.
    pub rivals: usize,
}

impl Contender {
    fn rate(self) -> f64 {
        self.successes as f64 / self.trials as f64
    }

    /// With a success and a failure added, so that it is never certain.
    fn smoothed(self) -> f64 {
        (self.successes + 1) as f64 / (self.trials + 2) as f64
    }

    /// Converts a win `rate` at its own table to one among so many `rivals` of the same strength.
    fn among(self, rivals: usize, rate: f64) -> f64 {
        rate / (rate + (1.0 - rate) * (rivals as f64 / self.rivals as f64))
    }

    /// The variance of its converted win rate.
    fn variance_among(self, rivals: usize) -> f64 {
        let (own, there) = (self.smoothed(), self.among(rivals, self.smoothed()));
        (there * (1.0 - there)).powi(2) / (own * (1.0 - own) * self.trials as f64)
    }
}

/// The index of the best, and of the others that it is not clearly above. The truly best is lost only if
/// another seems clearly above it, so each test is at 5% over the number of others.
pub fn contenders(all: &[Contender]) -> Option<(usize, Vec<usize>)> {
    let strength = |index: &usize| all[*index].among(1, all[*index].rate());
    let best = (0..all.len()).rev().max_by(|a, b| strength(a).total_cmp(&strength(b)))?;
    let rivals = all[best].rivals;
    let could_be_higher = |&index: &usize| {
        let other = all[index];
        // One more success allows for counts being whole.
        let at_most = (other.rate() + (other.undecided + 1) as f64 / other.trials as f64).min(1.0);
        let lead = all[best].rate() - other.among(rivals, at_most);
        let error = (all[best].variance_among(rivals) + other.variance_among(rivals)).sqrt();
        p_value(lead.max(0.0), error) * (all.len() - 1) as f64 > 0.05
    };
    Some((best, (0..all.len()).filter(|&index| index != best).filter(could_be_higher).collect()))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    fn of(successes: u64, undecided: u64, trials: u64) -> Contender {
        Contender { successes, undecided, trials, rivals: 1 }
    }

    #[test]
    fn the_truly_best_is_seldom_left_out_even_among_many_as_good() {
        let mut random = Pcg32::seed_from_u64(1);
        for (count, trials, chance) in
            [(2, 500, 0.5), (40, 200, 0.25), (40, 10, 0.5), (10, 300, 0.01), (10, 1, 0.5)]
        {
            let is_left_out = |_: &u32| {
                let draw =
                    |_| of((0..trials).filter(|_| random.random_bool(chance)).count() as u64, 0, trials);
                let (best, others) = contenders(&(0..count).map(draw).collect::<Vec<_>>()).unwrap();
                best != 0 && !others.contains(&0)
            };
            assert!((0..400).filter(is_left_out).count() <= 20, "{count} of {trials}");
        }
    }

    #[test]
    fn one_strength_is_seldom_told_from_itself_at_tables_of_other_sizes() {
        let mut random = Pcg32::seed_from_u64(1);
        for (strength, trials) in [(2.0, 2000), (0.3, 500), (1.0, 30)] {
            let has_a_lone_best = |_: &u32| {
                let draw = |rivals: usize| {
                    let chance = strength / (strength + rivals as f64);
                    let successes = (0..trials).filter(|_| random.random_bool(chance)).count() as u64;
                    Contender { successes, undecided: 0, trials, rivals }
                };
                contenders(&[1, 2, 3].map(draw)).unwrap().1.is_empty()
            };
            assert!((0..400).filter(has_a_lone_best).count() <= 20, "{strength}");
        }
    }

    #[test]
    fn a_clear_loser_is_left_out_unless_its_undecided_trials_could_save_it() {
        let all = [of(490, 0, 1000), of(500, 0, 1000), of(400, 0, 1000), of(400, 100, 1000)];
        assert_eq!(contenders(&all), Some((1, vec![0, 3])));
    }
}
