//! Which of many rates could be the highest.

use super::p_value;

/// A rate that is measured from its `par`.
#[derive(Clone, Copy)]
pub struct Contender {
    pub successes: u64,
    /// Trials that were cut short, and might have been successes.
    pub undecided: u64,
    pub trials: u64,
    pub par: f64,
}

impl Contender {
    fn score(self) -> f64 {
        self.successes as f64 / self.trials as f64 - self.par
    }

    /// With a success and a failure added, so that it is never 0.
    fn variance(self) -> f64 {
        let rate = (self.successes + 1) as f64 / (self.trials + 2) as f64;
        rate * (1.0 - rate) / self.trials as f64
    }
}

/// The index of the highest, and of the others that it is not clearly above. The truly highest is lost
/// only if one of its rivals seems clearly above it, so each test is at 5% over the number of rivals.
pub fn contenders(all: &[Contender]) -> Option<(usize, Vec<usize>)> {
    let best = (0..all.len()).rev().max_by(|&a, &b| all[a].score().total_cmp(&all[b].score()))?;
    let could_be_higher = |&index: &usize| {
        let rival = all[index];
        // One more success allows for counts being whole.
        let lead = all[best].score() - rival.score() - (rival.undecided + 1) as f64 / rival.trials as f64;
        let error = (all[best].variance() + rival.variance()).sqrt();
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
        Contender { successes, undecided, trials, par: 0.0 }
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
    fn a_clear_loser_is_left_out_unless_its_undecided_trials_could_save_it() {
        let all = [of(490, 0, 1000), of(500, 0, 1000), of(400, 0, 1000), of(400, 100, 1000)];
        assert_eq!(contenders(&all), Some((1, vec![0, 3])));
    }
}
