//! The tests of a die.

use serde::Serialize;
use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, DiscreteCDF};

use super::counts::{Counts, Evenness, STRETCHES, scatter};
use super::exact::faces_p_value;

/// Pearson's test needs at least this many expected in each class.
const LEAST_EXPECTED: f64 = 5.0;
/// The tests of runs and droughts need more, since they have few classes and are judged far out in the tail.
const LEAST_EXPECTED_OF_LENGTHS: f64 = 10.0;
/// Past this many trials the binomial distribution is taken as normal.
const EXACT_TRIALS: u64 = 10_000;
/// The faces of this many throws are tested exactly. The work grows as their fifth power.
const EXACT_THROWS: u64 = 60;
/// Up to this many throws are tested exactly too, if they are so uneven that χ² would overstate the evidence.
const EXACT_TAIL_THROWS: u64 = 120;
const FAR_TAIL: f64 = 0.001;

/// One test, of everyone's throws or of one player's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DiceTest {
    /// What is tested.
    pub test: String,
    /// Whose throws; none for the whole log in order.
    pub player: Option<String>,
    /// How often a fair die would look this odd on this test. For cowries and cards it is at most that.
    pub p_value: f64,
    /// The same, corrected by Holm's method for the number of tests.
    pub corrected_p_value: f64,
}

impl DiceTest {
    /// A test that is not yet corrected.
    pub(super) fn new(test: &str, player: Option<&str>, p_value: f64) -> Self {
        Self { test: test.into(), player: player.map(Into::into), p_value, corrected_p_value: 1.0 }
    }
}

/// How often a length was in one range.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The least length.
    pub from: usize,
    /// The greatest; none for the last range.
    pub to: Option<usize>,
    /// How often it was seen.
    pub observed: u64,
    /// How often a fair die would give it, out of as many.
    pub expected: f64,
}

/// Sorts lengths, each of which goes on with chance `survival`, into the ranges that begin at
/// `starts`. `counts` and `starts` are from the shortest possible, which is `least`.
fn geometric(counts: &[u64], least: usize, survival: f64, starts: &[usize]) -> Vec<Count> {
    let total = counts.iter().sum::<u64>() as f64;
    let reaching = |index: usize| total * survival.powi(index as i32);
    let mut kept = vec![0];
    for &start in starts {
        let left = reaching(kept[kept.len() - 1]) - reaching(start);
        if left.min(reaching(start)) >= LEAST_EXPECTED_OF_LENGTHS {
            kept.push(start);
        }
    }
    let ends = kept.iter().skip(1).map(|&end| Some(end)).chain([None]);
    let count = |(&start, end): (&usize, Option<usize>)| Count {
        from: least + start,
        to: end.map(|end| least + end - 1),
        observed: counts[start..end.unwrap_or(counts.len())].iter().sum(),
        expected: reaching(start) - end.map_or(0.0, reaching),
    };
    kept.iter().zip(ends).map(count).collect()
}

pub fn six_runs(counts: &Counts) -> Vec<Count> {
    geometric(&counts.six_runs, 1, 1.0 / 6.0, &[1, 2, 3, 4, 5, 6, 7])
}

pub fn droughts(counts: &Counts) -> Vec<Count> {
    geometric(&counts.droughts, 0, 5.0 / 6.0, &[1, 3, 6, 10, 15, 20, 30, 40, 60])
}

/// The chances of a χ² that is less, and that is greater.
fn tails(scatter: f64, freedom: u64) -> Option<(f64, f64)> {
    let distribution = ChiSquared::new(freedom as f64).ok()?;
    Some((distribution.cdf(scatter), distribution.sf(scatter)))
}

fn either_tail((below, above): (f64, f64)) -> f64 {
    (2.0 * below.min(above)).min(1.0)
}

fn fit(classes: &[Count]) -> Option<f64> {
    let scatter =
        classes.iter().map(|class| (class.observed as f64 - class.expected).powi(2) / class.expected);
    tails(scatter.sum(), classes.len() as u64 - 1).map(|tails| tails.1)
}

/// Whether a throw depends on the one before, whatever the faces' own frequencies.
fn independence(pairs: &[[u64; 6]; 6]) -> Option<f64> {
    let firsts = pairs.map(|row| row.iter().sum::<u64>() as f64);
    let seconds: [f64; 6] = std::array::from_fn(|face| pairs.iter().map(|row| row[face]).sum::<u64>() as f64);
    let total = firsts.iter().sum::<f64>();
    let mut scatter = 0.0;
    for (row, first) in pairs.iter().zip(firsts) {
        for (&count, second) in row.iter().zip(seconds) {
            let expected = Some(first * second / total).filter(|&expected| expected >= LEAST_EXPECTED)?;
            scatter += (count as f64 - expected).powi(2) / expected;
        }
    }
    tails(scatter, 25).map(|tails| tails.1)
}

/// Whether something with a chance of one in six happened too often or too seldom.
fn one_in_six(count: u64, trials: u64) -> Option<f64> {
    if trials > EXACT_TRIALS {
        let expected = trials as f64 / 6.0;
        return Some(crate::stats::p_value(count as f64 - expected, (expected * 5.0 / 6.0).sqrt()));
    }
    let binomial = Binomial::new(1.0 / 6.0, trials).ok().filter(|_| trials > 0)?;
    Some(either_tail((binomial.cdf(count), count.checked_sub(1).map_or(1.0, |fewer| binomial.sf(fewer)))))
}

fn even_faces(counts: &Counts) -> Option<f64> {
    let rough = || tails(scatter(&counts.faces), 5).map(|tails| tails.1);
    match counts.throws() {
        0 => None,
        1..=EXACT_THROWS => Some(faces_p_value(&counts.faces)),
        throws if throws <= EXACT_TAIL_THROWS && rough()? < FAR_TAIL => Some(faces_p_value(&counts.faces)),
        _ => rough(),
    }
}

/// Whether stretches of `length` throws are too even or too uneven.
fn even_stretches(evenness: &Evenness, length: u64) -> Option<f64> {
    // χ² moves in steps. Half a step is allowed for, or a perfectly even stretch would count as impossible.
    let half_step = 6.0 / length as f64;
    let (below, _) = tails(evenness.scatter + half_step, 5 * evenness.stretches)?;
    let (_, above) = tails(evenness.scatter, 5 * evenness.stretches)?;
    Some(either_tail((below, above)))
}

/// The tests that there are enough throws for, not yet corrected. Throws in no order fill only the first two.
pub fn tests(counts: &Counts, player: Option<&str>) -> Vec<DiceTest> {
    let mut tests = Vec::new();
    let mut add = |test: &str, p_value: Option<f64>| {
        tests.extend(p_value.map(|p_value| DiceTest::new(test, player, p_value)));
    };
    add("faces", even_faces(counts));
    add("sixes", one_in_six(counts.faces[5], counts.throws()));
    add("successive pairs", independence(&counts.pairs));
    add("six then one", one_in_six(counts.pairs[5][0], counts.after_six()));
    add("runs of sixes", fit(&six_runs(counts)));
    add("droughts", fit(&droughts(counts)));
    for (evenness, length) in counts.evenness.iter().zip(STRETCHES) {
        add(&format!("evenness over {length}"), even_stretches(evenness, length));
    }
    tests
}
