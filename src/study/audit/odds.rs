//! The tests of cowries and cards, whose outcomes are not equally likely.
//!
//! Each cast is held to the odds that it had, which for a card are those of the deck that was left. What came, less what
//! was due, is then a martingale, so one bound on its tail serves both, however rare the outcome or short the log.

use ludolab_core::game::{Position, Rules};
use serde::Serialize;

use super::battery::DiceTest;
use super::power::{GREATEST_BIAS, least};

/// The normal deviate that is passed nine times in ten.
const NINE_IN_TEN: f64 = 1.282;

/// How often one throw of cowries, or one card, came.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OutcomeCount {
    /// What the throw is worth, or the card's name.
    pub name: String,
    /// How often it came.
    pub observed: u64,
    /// The sum of its chances; for a card, by the deck that was left at each draw.
    pub expected: f64,
}

/// The odds of the next cast.
pub struct Odds {
    rules: Rules,
    /// For each of the rules' throws. With cards they are how many are left.
    weights: Vec<f64>,
    at_start: Vec<f64>,
}

fn weights_in(rules: &Rules, position: &Position) -> Vec<f64> {
    rules.throws().iter().map(|&cast| rules.game().odds(position, cast)).collect()
}

impl Odds {
    pub fn new(rules: &Rules) -> Self {
        let at_start = weights_in(rules, &rules.start(2, 0));
        Self { rules: rules.clone(), weights: at_start.clone(), at_start }
    }

    /// Begins a game: at the start, with a shuffle, unless it has a position.
    pub fn begin_game(&mut self, position: Option<&Position>) {
        self.weights = position.map_or_else(|| self.at_start.clone(), |start| weights_in(&self.rules, start));
    }

    pub fn names(&self) -> Vec<String> {
        self.rules.throws().iter().map(|&cast| self.rules.throw_name(cast)).collect()
    }

    /// Counts a cast in each of the `series`, and says whether it could have come. A card that could not is taken to
    /// begin a new deck.
    pub fn add<'a>(&mut self, cast: u8, series: impl Iterator<Item = &'a mut OutcomeCounts>) -> bool {
        let Some(outcome) = self.rules.throws().iter().position(|&known| known == cast) else { return false };
        let is_possible = self.weights[outcome] > 0.0;
        if !is_possible {
            self.begin_game(None);
        }
        series.for_each(|counts| counts.add(outcome, &self.weights));
        if self.rules.has_cards() {
            self.weights[outcome] -= 1.0;
            if self.weights.iter().all(|&left| left == 0.0) {
                self.begin_game(None);
            }
        }
        is_possible
    }
}

/// How often something happened, beside the chances that it had.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    observed: u64,
    expected: f64,
    variance: f64,
    /// The casts at which it could have happened.
    trials: u64,
}

impl Occurrences {
    fn add(&mut self, chance: f64, has_happened: bool) {
        self.observed += u64::from(has_happened);
        self.expected += chance;
        self.variance += chance * (1.0 - chance);
        self.trials += u64::from(chance > 0.0);
    }

    /// Freedman's bound on the chance of so large a gap, either way.
    fn chance_of_gap(&self, gap: f64) -> f64 {
        let exponent = (self.variance + gap) * libm::log1p(gap / self.variance) - gap;
        (2.0 * libm::exp(-exponent)).min(1.0)
    }

    fn p_value(&self) -> Option<f64> {
        (self.variance > 0.0).then(|| self.chance_of_gap((self.observed as f64 - self.expected).abs()))
    }

    /// The extra chance that a test at `level` would catch nine times in ten.
    fn detectable_bias(&self, level: f64) -> f64 {
        let trials = self.trials as f64;
        least(GREATEST_BIAS, |bias| {
            let chance = (self.expected / trials + bias).min(1.0);
            let gap =
                trials * chance - self.expected - NINE_IN_TEN * (trials * chance * (1.0 - chance)).sqrt();
            self.variance > 0.0 && gap > 0.0 && self.chance_of_gap(gap) <= level
        })
    }
}

/// All that the tests need to know of a series of casts, in fixed memory.
#[derive(Clone, Default)]
pub struct OutcomeCounts {
    each: Vec<Occurrences>,
    /// Each outcome after each.
    pairs: Vec<Vec<Occurrences>>,
    repeats: Occurrences,
    last: Option<usize>,
}

impl OutcomeCounts {
    fn add(&mut self, outcome: usize, weights: &[f64]) {
        if self.each.is_empty() {
            self.each = vec![Occurrences::default(); weights.len()];
            self.pairs = vec![self.each.clone(); weights.len()];
        }
        let total: f64 = weights.iter().sum();
        let add_to = |all: &mut [Occurrences]| {
            for (index, (one, weight)) in all.iter_mut().zip(weights).enumerate() {
                one.add(weight / total, index == outcome);
            }
        };
        add_to(&mut self.each);
        if let Some(last) = self.last.replace(outcome) {
            add_to(&mut self.pairs[last]);
            self.repeats.add(weights[last] / total, last == outcome);
        }
    }

    pub fn casts(&self) -> u64 {
        self.each.iter().map(|one| one.observed).sum()
    }

    pub fn counts(&self, names: &[String]) -> Vec<OutcomeCount> {
        let count = |(index, name): (usize, &String)| {
            let Occurrences { observed, expected, .. } = self.each.get(index).copied().unwrap_or_default();
            OutcomeCount { name: name.clone(), observed, expected }
        };
        names.iter().enumerate().map(count).collect()
    }

    /// Not yet corrected. `noun` is what one cast is called.
    pub fn tests(&self, noun: &str, names: &[String], player: Option<&str>) -> Vec<DiceTest> {
        let pairs = Vec::from_iter(self.pairs.iter().flatten().filter_map(Occurrences::p_value));
        let oddest_pair =
            pairs.iter().copied().reduce(f64::min).map(|least| (least * pairs.len() as f64).min(1.0));
        let each = names.iter().zip(&self.each).map(|(name, one)| (format!("{noun} {name}"), one.p_value()));
        let in_order =
            [("repeats".to_owned(), self.repeats.p_value()), ("successive pairs".to_owned(), oddest_pair)];
        each.chain(in_order)
            .filter_map(|(test, p_value)| Some(DiceTest::new(&test, player, p_value?)))
            .collect()
    }

    /// The extra chance of any one outcome that tests at `level` would catch nine times in ten.
    pub fn detectable_bias(&self, level: f64) -> f64 {
        self.each.iter().map(|one| one.detectable_bias(level)).reduce(f64::max).unwrap_or(GREATEST_BIAS)
    }
}
