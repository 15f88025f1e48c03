//! Proposing terms: those that best explain how a strong judge rates the moves of real decisions.

use ludolab_core::formula::{Expression, Formula};
use ludolab_core::game::Rules;
use ludolab_core::{Result, Stop};
use rayon::prelude::*;

use super::space::{Numbers, reweighted, spread};
use crate::engine::{Contest, Setup};
use crate::player::Player;
use crate::run::Runner;
use crate::stats::Regression;
use crate::strategy::{Evaluator, Feature, Heuristic};
use crate::study::duel::{alone, fresh, none_finished};

/// The most terms that are proposed. About half are then sifted out.
const NEW_TERMS: usize = 28;
/// Decisions whose moves are within this much winning chance all count about alike.
const CLOSE: f64 = 0.01;
/// A product must explain this much more than a lone feature to be taken before it.
const PRODUCT_HANDICAP: f64 = 1.25;
/// Plenty for so few weights.
const MAX_MOVES: usize = 400_000;
/// The size of the largest term, as in a strategy that is tuned from nothing.
const SCALE: f64 = 100.0;

/// Those tried besides the standard ones. The chances of a hit are left to whoever names them, being slow.
const FURTHER_FEATURES: [Feature; 9] = {
    use Feature::{Die, Finished, GapAfter, InYard, Lead, OnTrack, Rank, Star, VictimRank};
    [Die, InYard, OnTrack, Finished, Lead, Rank, VictimRank, GapAfter, Star]
};

/// Features and conditions whose products are tried.
fn factors(start: &Heuristic, rules: &Rules, players: usize) -> Vec<String> {
    let features =
        Feature::STANDARD.iter().chain(&FURTHER_FEATURES).filter(|feature| feature.can_apply(rules, players));
    let mut factors: Vec<String> = features.map(|feature| feature.name().to_owned()).collect();
    factors.extend(["(threats_after - threats_before)", "(risk_after - risk_before)"].map(String::from));
    factors.extend(
        ["(targets_after - targets_before)", "(enemy_start_after - enemy_start_before)"].map(String::from),
    );
    factors.extend((1..4).map(|quarter| format!("(progress > {})", quarter * rules.board().arm())));
    for count in 1..rules.pieces() {
        factors.extend([
            format!("(on_track > {count})"),
            format!("(on_track == {count})"),
            format!("(finished >= {count})"),
        ]);
    }
    factors.extend(["(lead < 0)", "(die == 6)", "(in_yard > 0)", "(gap_after <= 6)"].map(String::from));
    factors.extend(["(threats_before > 0)", "(threats_after > 0)"].map(String::from));
    let last = rules.board().last_track;
    factors.extend([format!("(progress > {})", last - 5), format!("(progress + gain > {})", last - 5)]);
    factors.extend(
        ["(progress + gain)", "(on_track == 0)", "(die < 6)", "(threats_after == 0)"].map(String::from),
    );
    let is_of_game = |formula: Formula| rules.check_features(formula.expression.features()).is_ok();
    factors.retain(|factor| start.formula(factor).is_ok_and(is_of_game));
    // The start's own terms are fitted whatever they explain.
    let own: Vec<_> =
        start.weights().map(|(key, _)| key.to_owned()).filter(|key| !factors.contains(key)).collect();
    [factors, own].concat()
}

/// The moves of many decisions.
#[derive(Default)]
struct Sample {
    /// How many moves each decision has.
    sizes: Vec<usize>,
    /// The judge's chance after each move.
    chances: Vec<f64>,
    /// Each move's value of each factor, move by move.
    values: Vec<f32>,
}

impl Sample {
    /// A factor for each move. Least squares would otherwise dwell on decisions that are easy, such as captures.
    fn emphasis(&self) -> Vec<f64> {
        let mut rest = &self.chances[..];
        let mut emphasis = Vec::new();
        for &size in &self.sizes {
            let chances;
            (chances, rest) = rest.split_at(size);
            let gap =
                chances.iter().copied().fold(0.0, f64::max) - chances.iter().copied().fold(1.0, f64::min);
            emphasis.extend(std::iter::repeat_n(1.0 / (gap + CLOSE).sqrt(), size));
        }
        emphasis
    }
}

struct Sampler<'a> {
    judge: &'a dyn Evaluator,
    factors: Vec<Expression>,
}

impl Sampler<'_> {
    /// The choices of the first player in one game.
    fn of_game(&self, contest: &Contest, game: u64) -> Result<Sample> {
        let mut sample = Sample::default();
        let seating = contest.opening(game);
        contest.follow(game, |step| {
            let is_wanted = seating.seating()[step.before.mover()] == 0;
            let Some((decision, _)) = step.choice(&contest.setup().rules).filter(|_| is_wanted) else {
                return;
            };
            sample.sizes.push(decision.moves().len());
            for &legal in decision.moves() {
                sample.chances.push(decision.chance(self.judge, legal));
                let of_feature = |feature| decision.feature(feature, legal);
                sample.values.extend(self.factors.iter().map(|factor| factor.value(&of_feature) as f32));
            }
        })?;
        Ok(sample)
    }

    fn of_games(&self, contests: &[Contest], games: u64) -> Result<Sample> {
        const AT_ONCE: u64 = 50;
        let mut whole = Sample::default();
        for first in (0..games).step_by(AT_ONCE as usize) {
            let of_game = |game| self.of_game(&contests[(first / AT_ONCE) as usize % contests.len()], game);
            for sample in (first..first + AT_ONCE).into_par_iter().map(of_game).collect::<Result<Vec<_>>>()? {
                if whole.chances.len() >= MAX_MOVES {
                    return Ok(whole);
                }
                whole.sizes.extend(sample.sizes);
                whole.chances.extend(sample.chances);
                whole.values.extend(sample.values);
            }
        }
        Ok(whole)
    }
}

/// A factor, or the product of two.
#[derive(Clone, Copy)]
struct Term(usize, Option<usize>);

struct Selection<'a> {
    factors: &'a [String],
    /// Each factor's value for every move.
    columns: Vec<Vec<f32>>,
    emphasis: Vec<f64>,
}

/// Terms with weights, and changes to those weights that alter the scores in unrelated ways.
struct Fit {
    keys: Vec<String>,
    weights: Vec<f64>,
    directions: Vec<Vec<f64>>,
}

/// A strategy to start from, and the ways in which to vary its weights.
pub struct Proposal {
    pub heuristic: Heuristic,
    pub directions: Vec<Numbers>,
}

impl Selection<'_> {
    fn values(&self, Term(first, second): Term) -> Vec<f64> {
        let column = self.columns[first]
            .iter()
            .zip(&self.emphasis)
            .map(|(&value, emphasis)| emphasis * f64::from(value));
        match second {
            Some(second) => column.zip(&self.columns[second]).map(|(a, &b)| a * f64::from(b)).collect(),
            None => column.collect(),
        }
    }

    fn text(&self, Term(first, second): Term) -> String {
        let first = &self.factors[first];
        match second {
            Some(second) => format!("{first} * {}", self.factors[second]),
            None => {
                first.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(first).to_owned()
            }
        }
    }

    /// Forward selection: after the terms that are `given`, each next is the one that explains most of what is left.
    fn select(&self, sample: &Sample, given: Vec<(String, usize)>, tried: usize, stop: &Stop) -> Result<Fit> {
        let products =
            (0..tried).flat_map(|first| (first..tried).map(move |second| Term(first, Some(second))));
        let terms: Vec<_> = (0..tried).map(|factor| Term(factor, None)).chain(products).collect();
        let target: Vec<_> =
            sample.chances.iter().zip(&self.emphasis).map(|(chance, emphasis)| chance * emphasis).collect();
        let mut regression =
            Regression::new(&sample.sizes, &target, terms.len(), |index| self.values(terms[index]));
        let mut keys = Vec::new();
        for (key, factor) in given {
            keys.extend(regression.add(self.values(Term(factor, None))).then_some(key));
        }
        for _ in 0..NEW_TERMS {
            stop.check()?;
            let handicap = |term: Term| if term.1.is_some() { PRODUCT_HANDICAP } else { 1.0 };
            let merits =
                regression.gains().into_iter().zip(&terms).map(|(gain, &term)| (gain / handicap(term), term));
            // Of equals the first is taken, which is the simplest.
            let Some((_, best)) =
                merits.filter(|merit| merit.0 > 0.0).rev().max_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            keys.extend(regression.add(self.values(best)).then(|| self.text(best)));
        }
        Ok(Fit { keys, weights: regression.coefficients(), directions: regression.directions() })
    }
}

/// `start` with new terms, and all its weights fitted to the judge's opinions in `games` against the `pool`.
pub fn propose(
    start: &Heuristic,
    judge: &Player,
    pool: &[Player],
    (setup, players): (&Setup, usize),
    games: u64,
    runner: &Runner,
) -> Result<Proposal> {
    let rules = &setup.rules;
    let factors = factors(start, rules, players);
    let tried = self::factors(&Heuristic::default(), rules, players).len();
    let expressions =
        factors.iter().map(|factor| Ok(start.formula(factor)?.expression)).collect::<Result<_>>()?;
    let sampler = Sampler { judge: &*judge.evaluator(rules, players, runner.stop())?, factors: expressions };
    let seat = |against| runner.seat(&fresh(setup, u64::MAX), &alone(judge, against, players));
    let contests: Vec<_> = pool.iter().map(seat).collect::<Result<_>>()?;
    let sample = runner.install(|| sampler.of_games(&contests, games))?;
    if sample.sizes.is_empty() && rules.pieces() > 1 {
        return Err(none_finished(setup));
    }

    let column = |factor| sample.values.iter().copied().skip(factor).step_by(factors.len()).collect();
    let selection = Selection {
        factors: &factors,
        columns: (0..factors.len()).map(column).collect(),
        emphasis: sample.emphasis(),
    };
    let index_of =
        |(key, _): (&str, f64)| Some((key.to_owned(), factors.iter().position(|factor| factor == key)?));
    let given = start.weights().filter_map(index_of).collect();
    let fit = runner.install(|| selection.select(&sample, given, tried, runner.stop()))?;

    let size = |(key, weight): (&String, &f64)| weight.abs() * spread(start, key, rules);
    let largest = fit.keys.iter().zip(&fit.weights).map(size).fold(f64::MIN_POSITIVE, f64::max);
    let scaled = |weights: &Vec<f64>| -> Numbers {
        fit.keys.iter().cloned().zip(weights.iter().map(|weight| SCALE * (weight / largest))).collect()
    };
    let fitted = scaled(&fit.weights);
    let cleared = start.weights().map(|(key, _)| (key, 0.0));
    let weights: Vec<_> = cleared.chain(fitted.iter().map(|(key, weight)| (key.as_str(), *weight))).collect();
    Ok(Proposal {
        heuristic: reweighted(start, &weights)?,
        directions: fit.directions.iter().map(scaled).collect(),
    })
}
