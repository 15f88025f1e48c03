//! Choosing which mistakes to try next.
//!
//! More mistakes do not always win fewer games: a strategy's worst move can be better than a random one.
//! So the search assumes only that the win rate changes smoothly.

use serde::{Deserialize, Serialize};

use crate::stats::Estimate;
use crate::strategy::Mistakes;

/// In thousandths, from 0, the strategy itself, through 1000, much like random play, to 2000, always the worst move.
pub type Weakness = u32;

pub const SURVEY: [Weakness; 9] = [0, 150, 300, 500, 750, 1000, 1250, 1500, 2000];
const WEAKEST: Weakness = 2000;

/// One step of weakness can move a win rate by almost this much, so no nearer aim could be met.
const SLACK: f64 = 0.001;
/// A dip or a peak between two measurements is looked for only if one of them is this near the target,
/// and only while they are this far apart.
const NEAR: f64 = 0.025;
const LEAST_GAP: Weakness = 50;

/// Which mistakes each weakness stands for.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    /// A share of random moves. A checkpoint that names no scale was begun on this one, and ends on it.
    #[default]
    Shares,
    /// A size of mistakes.
    Sizes,
}

impl Scale {
    pub fn mistakes_at(self, weakness: Weakness) -> Mistakes {
        let share = |thousandths: Weakness| f64::from(thousandths) / 1000.0;
        let worst = share(weakness.saturating_sub(1000));
        match self {
            Self::Shares => {
                Mistakes { random: share(weakness.min(WEAKEST.saturating_sub(weakness))), worst, size: None }
            }
            Self::Sizes => Mistakes { random: 0.0, worst, size: Some(size_at(share(weakness.min(1000)))) },
        }
    }
}

/// From 0 to the largest, to three decimals. Win rates fall about evenly along the `way`.
fn size_at(way: f64) -> f64 {
    const HALF_WAY: f64 = 4.0;
    let size = way / (way / Mistakes::LARGEST_SIZE + (1.0 - way) / HALF_WAY);
    (1000.0 * size).round() / 1000.0
}

/// Whether a win rate could be the `target`.
pub fn meets(rate: Estimate, target: f64) -> bool {
    (rate.ci_low - SLACK..=rate.ci_high + SLACK).contains(&target)
}

/// The win rate that was measured at one weakness.
#[derive(Clone, Copy)]
pub struct Point {
    pub weakness: Weakness,
    pub rate: Estimate,
}

/// The full `tries`, and the points of the rough `survey` that no try has replaced.
pub fn best_known(survey: &[Point], tries: &[Point]) -> Vec<Point> {
    let untried = survey.iter().filter(|rough| tries.iter().all(|full| full.weakness != rough.weakness));
    untried.chain(tries).copied().collect()
}

/// The weakness to try next, given the rough `survey` and the full `tries`, which all missed. `None` if the
/// target is out of reach.
pub fn next_try(survey: &[Point], tries: &[Point], target: f64) -> Option<Weakness> {
    let mut points = best_known(survey, tries);
    points.sort_by_key(|point| point.weakness);
    let (hopeful, missed): (Vec<Point>, Vec<Point>) =
        points.iter().partition(|point| meets(point.rate, target));
    let distance = |point: &Point| (point.rate.value - target).abs();

    let is_crossing = |[a, b]: &&[Point; 2]| {
        (a.rate.value > target) != (b.rate.value > target) && b.weakness > a.weakness + 1
    };
    if let Some([a, b]) = missed.array_windows().find(is_crossing) {
        let share = distance(a) / (distance(a) + distance(b));
        let step = (share * f64::from(b.weakness - a.weakness)).round() as Weakness;
        return Some((a.weakness + step).clamp(a.weakness + 1, b.weakness - 1));
    }
    let nearest_of =
        |points: &[Point]| points.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    if let Some(nearest) = nearest_of(&hopeful) {
        return Some(nearest.weakness);
    }
    let nearest = nearest_of(&points).filter(|point| distance(point) < NEAR)?;
    let gaps = points.array_windows().map(|[a, b]| (a.weakness, b.weakness));
    let beside = gaps.filter(|&(from, to)| [from, to].contains(&nearest.weakness) && to - from > LEAST_GAP);
    beside.max_by_key(|(from, to)| to - from).map(|(from, to)| from.midpoint(to))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    /// From 58% it falls to 21.5% at 1350, and rises again to 27%.
    fn truth(weakness: Weakness) -> f64 {
        let from_lowest = (f64::from(weakness) - 1350.0) / 1000.0;
        0.215 + from_lowest.powi(2) * if from_lowest < 0.0 { 0.2 } else { 0.13 }
    }

    /// The true win rate of the weakness that the search settles on.
    fn settled(target: f64, random: &mut Pcg32) -> Option<f64> {
        let mut measure = |weakness, games: f64| {
            let rate = truth(weakness);
            let noise = (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0;
            let wins = games * rate + noise * (games * rate * (1.0 - rate)).sqrt();
            Point { weakness, rate: Estimate::rate(wins as u64, games as u64) }
        };
        let survey = SURVEY.map(|weakness| measure(weakness, 5333.0));
        let mut tries = Vec::new();
        while tries.len() < 24 {
            let tried = measure(next_try(&survey, &tries, target)?, 48_000.0);
            if meets(tried.rate, target) {
                return Some(truth(tried.weakness));
            }
            tries.push(tried);
        }
        None
    }

    #[test]
    fn every_target_in_range_is_met_to_a_point_and_the_others_are_refused() {
        let mut random = Pcg32::seed_from_u64(1);
        let targets = (215..=579).map(|thousandths| f64::from(thousandths) / 1000.0);
        let mut over_a_point = 0;
        for target in targets.cycle().take(2000) {
            let rate = settled(target, &mut random).unwrap_or_else(|| panic!("{target} was refused"));
            over_a_point += usize::from((rate - target).abs() > 0.01);
        }
        assert!(over_a_point <= 10, "{over_a_point} of 2,000");
        for target in [0.1, 0.2, 0.595, 0.9] {
            assert_eq!(settled(target, &mut random), None);
        }
    }
}
