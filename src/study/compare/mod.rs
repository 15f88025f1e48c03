//! Which of two strategies is stronger, stopping as soon as that is known.

mod report;
mod verdict;

use std::ops::Range;

use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};
pub use verdict::{Conclusion, Question, Verdict};

use crate::engine::{Contest, Outcome, Setup};
use crate::formats::is_default;
use crate::formats::record::Recorded;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats};
use crate::run::{Detail, MAX_GAMES, Runner, Work, check_games};
use crate::stats::{Differences, Estimate};
use crate::study::duel::alone;
use crate::wording::Setting;

/// Games that each of the two played on the same dice, by who won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Pairs {
    both: u64,
    only_a: u64,
    only_b: u64,
    neither: u64,
    /// Games of either that reached the limit on throws.
    unfinished: u64,
}

impl Pairs {
    fn games(self) -> u64 {
        [self.both, self.only_a, self.only_b, self.neither].into_iter().fold(0, u64::saturating_add)
    }

    fn differences(self) -> Differences {
        Differences {
            above: self.only_a as f64,
            level: (self.both + self.neither) as f64,
            below: self.only_b as f64,
        }
    }

    fn merge(&mut self, other: Self) {
        self.both += other.both;
        self.only_a += other.only_a;
        self.only_b += other.only_b;
        self.neither += other.neither;
        self.unfinished += other.unfinished;
    }
}

/// Two strategies, each in turn against the same opponents on the same dice and seats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    setup: Setup,
    /// A, B and their opponent.
    players: [Player; 3],
    table_size: usize,
    margin: f64,
    most_games: u64,
    pairs: Pairs,
    #[serde(default, skip_serializing_if = "is_default")]
    question: Question,
    /// No game has yet gone differently for the two. Records of version 1 do not know.
    #[serde(default, skip_serializing_if = "is_default")]
    same_moves: bool,
}

/// What a comparison found: the JSON that `ludo compare` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ComparisonSummary {
    /// What can be said of A.
    #[serde(rename = "verdict")]
    pub conclusion: Conclusion,
    /// The same, with [`Conclusion::NoWorse`] as inconclusive.
    #[serde(skip)]
    pub verdict: Verdict,
    /// A's win rate less B's.
    pub difference: f64,
    /// The low end of its 95% interval, which is valid under early stopping.
    pub ci_low: f64,
    /// The high end.
    pub ci_high: f64,
    /// Games that each of the two played.
    pub games: u64,
    /// Games of either that reached the limit on throws.
    pub unfinished: u64,
    /// A difference smaller than this counts as equal.
    pub margin: f64,
    /// If inconclusive, how many more games each would need if the rates held.
    pub games_still_needed: Option<u64>,
    /// The share of games that playing on the same dice saved.
    pub pairing_saved: f64,
    /// The first strategy.
    pub a: String,
    /// The second.
    pub b: String,
    /// The first's wins over its games.
    pub a_win_rate: f64,
    /// The second's.
    pub b_win_rate: f64,
    /// The strategy in every other seat.
    pub against: String,
    /// Players at the table, or with teams sides.
    pub players: usize,
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// False if it was interrupted.
    pub complete: bool,
    /// Whether every game went alike for the two: the same length, captures and winner.
    pub same_moves: bool,
    /// What could change its conclusion.
    pub caveats: Vec<Caveat>,
}

impl Comparison {
    /// Compares `a` with `b`, each against `against` in the other seats of a table of `table_size`.
    ///
    /// `margin` is a fraction, and `most_games` is rounded down to whole cycles of seatings.
    pub fn new(
        setup: Setup,
        [a, b]: [Player; 2],
        against: Player,
        table_size: usize,
        margin: f64,
        most_games: u64,
    ) -> Result<Self> {
        let comparison = Self {
            table_size: setup.rules.sides(table_size),
            setup,
            players: [a, b, against],
            margin,
            most_games,
            pairs: Pairs::default(),
            question: Question::default(),
            same_moves: true,
        };
        comparison.check()?;
        Ok(comparison)
    }

    /// The same comparison, to answer another question.
    #[must_use]
    pub fn asking(self, question: Question) -> Self {
        Self { question, ..self }
    }

    fn check(&self) -> Result<()> {
        self.setup.check(self.table_size)?;
        check_games(self.most_games)?;
        if !(0.0..=1.0).contains(&self.margin) {
            refuse!("the margin must be from 0 to 100 points, not {}", 100.0 * self.margin);
        }
        if self.most_games < self.cycle() {
            refuse!(
                "a comparison needs at least {} games, one for each seating; raise {}",
                self.cycle(),
                Setting::Games
            );
        }
        let games = self.pairs.games();
        if games > self.most_games || !games.is_multiple_of(self.cycle()) || self.pairs.unfinished > 2 * games
        {
            refuse!("its tallies do not add up");
        }
        Ok(())
    }

    /// Seats differ in value, so only whole cycles of seatings have the true mean.
    fn cycle(&self) -> u64 {
        self.setup.seating.cycle_length(self.table_size)
    }

    /// The first count of cycles, from `cycles` on, at which the test is applied. These are fixed
    /// in advance, so that where it stops does not depend on threads or interruptions.
    fn look_from(&self, cycles: u64) -> u64 {
        let mut look = 96u64.div_ceil(self.cycle());
        while look < cycles {
            look += look.div_ceil(10);
        }
        look.min(self.most_games / self.cycle())
    }

    /// What could be said after `factor` times the games, if the rates held, however the unfinished ones ended.
    fn conclusion(&self, factor: f64) -> Conclusion {
        let doubtful = factor * self.pairs.unfinished as f64;
        self.question
            .conclude(self.pairs.differences().scaled(factor).estimate_despite(doubtful), self.margin)
    }

    /// Whether the finished games have had their say, and only the unfinished ones stand in the way for good.
    fn is_hopeless(&self) -> bool {
        let plain = self.pairs.differences().estimate();
        let doubt = self.pairs.unfinished as f64 / self.pairs.games().max(1) as f64;
        let at_best = Estimate { ci_low: plain.value - doubt, ci_high: plain.value + doubt, ..plain };
        self.question.conclude(plain, self.margin) != Conclusion::Inconclusive
            && self.question.conclude(at_best, self.margin) == Conclusion::Inconclusive
    }

    fn games_still_needed(&self) -> Option<u64> {
        let games = self.pairs.games() as f64;
        let factors = std::iter::successors(Some(1.0), |factor| Some(factor * 1.02));
        let mut factors = factors.take_while(|factor| (1.0..=MAX_GAMES as f64).contains(&(factor * games)));
        let settles = |&factor: &f64| self.conclusion(factor) != Conclusion::Inconclusive;
        factors
            .find(settles)
            .filter(|&factor| factor > 1.0)
            .map(|factor| ((factor - 1.0) * games).ceil() as u64)
    }

    /// The verdict and the figures behind it, from the games played so far.
    pub fn summary(&self) -> ComparisonSummary {
        let pairs = self.pairs;
        let estimate = self.pairs.differences().estimate();
        let share = |count: u64| count as f64 / pairs.games().max(1) as f64;
        let a = share(pairs.both + pairs.only_a);
        let b = share(pairs.both + pairs.only_b);
        let unpaired_variance = a * (1.0 - a) + b * (1.0 - b);
        let covariance = share(pairs.both) - a * b;
        let conclusion = self.conclusion(1.0);
        let [a_name, b_name, against] = self.players.each_ref().map(|player| player.label(&self.setup.rules));
        ComparisonSummary {
            conclusion,
            verdict: conclusion.as_verdict(),
            difference: estimate.value,
            ci_low: estimate.ci_low,
            ci_high: estimate.ci_high,
            games: pairs.games(),
            unfinished: pairs.unfinished,
            margin: self.margin,
            games_still_needed: self.games_still_needed(),
            pairing_saved: if unpaired_variance > 0.0 { 2.0 * covariance / unpaired_variance } else { 0.0 },
            a: a_name,
            b: b_name,
            a_win_rate: a,
            b_win_rate: b,
            against,
            players: self.table_size,
            rules: self.setup.rules.to_string(),
            seed: self.setup.seed,
            complete: self.is_complete(),
            same_moves: self.same_moves && pairs.games() > 0,
            caveats: Caveats::of(&self.players, &self.setup.rules)
                .seating(&self.setup, "each of the two")
                .incomplete(self.is_complete(), self.progress())
                .unfinished(pairs.unfinished, 2 * pairs.games(), self.setup.throw_limit)
                .list(),
        }
    }
}

/// Stands for all that an outcome tells, which is too large to keep for every game of a chunk.
fn fingerprint(outcome: &Outcome) -> u32 {
    let counts = outcome.captures_made.iter().chain(&outcome.captures_suffered).chain([&outcome.throws]);
    counts.fold(u32::from_le_bytes(outcome.places), |print, &count| print.wrapping_mul(1_000_003) ^ count)
}

/// The pairs, and whether every one of them went alike.
fn play_pairs(runner: &Runner, a: &Contest, b: &Contest, games: Range<u64>) -> Result<(Pairs, bool)> {
    let mut pairs = Pairs::default();
    let mut were_alike = true;
    let mut of_a = vec![(false, 0); (games.end - games.start) as usize];
    a.play(runner.engine(), games.clone(), |outcome| {
        of_a[(outcome.game - games.start) as usize] = (outcome.winner() == Some(0), fingerprint(outcome));
        pairs.unfinished += u64::from(outcome.winner().is_none());
    })?;
    b.play(runner.engine(), games.clone(), |outcome| {
        let (a_won, a_went) = of_a[(outcome.game - games.start) as usize];
        were_alike &= a_went == fingerprint(outcome);
        pairs.unfinished += u64::from(outcome.winner().is_none());
        *match (a_won, outcome.winner() == Some(0)) {
            (true, true) => &mut pairs.both,
            (true, false) => &mut pairs.only_a,
            (false, true) => &mut pairs.only_b,
            (false, false) => &mut pairs.neither,
        } += 1;
    })?;
    Ok((pairs, were_alike))
}

/// Whether the first of each pair of tables wins more than the second, by two standard errors, in `games` at each.
pub(super) fn is_clearly_better(runner: &Runner, tables: &[[Contest; 2]], games: u64) -> Result<bool> {
    let mut pairs = Pairs::default();
    for (index, contests) in (0..).zip(tables) {
        let work = |games| play_pairs(runner, &contests[0], &contests[1], games);
        runner.spread(
            index * games..(index + 1) * games,
            runner.pace(contests, Detail::Tally)?,
            work,
            |(more, _)| {
                pairs.merge(more);
                Ok(())
            },
        )?;
    }
    let Differences { above, below, .. } = pairs.differences();
    Ok(above - below > 2.0 * (above + below).sqrt())
}

impl Work for Comparison {
    fn advance(&mut self, runner: &Runner, watch: &mut dyn FnMut(&Self) -> Result<()>) -> Result<()> {
        let contests = self.contests(runner)?;
        let cycle = self.cycle();
        let pace = runner.pace(&contests, Detail::Tally)?.in_units_of(cycle);
        while !self.is_complete() {
            let done = self.pairs.games() / cycle;
            let work = |cycles: Range<u64>| {
                play_pairs(runner, &contests[0], &contests[1], cycles.start * cycle..cycles.end * cycle)
            };
            runner.spread(done..self.look_from(done + 1), pace, work, |(pairs, were_alike)| {
                self.pairs.merge(pairs);
                self.same_moves &= were_alike;
                watch(self)
            })?;
        }
        Ok(())
    }

    fn contests(&self, runner: &Runner) -> Result<Vec<Contest>> {
        let [a, b, against] = &self.players;
        [a, b]
            .iter()
            .map(|contender| runner.seat(&self.setup, &alone(contender, against, self.table_size)))
            .collect()
    }

    fn progress(&self) -> (u64, u64) {
        (self.pairs.games(), self.most_games - self.most_games % self.cycle())
    }

    fn is_complete(&self) -> bool {
        let (games, most) = self.progress();
        let cycles = games / self.cycle();
        games == most
            || (cycles == self.look_from(cycles)
                && (self.conclusion(1.0) != Conclusion::Inconclusive || self.is_hopeless()))
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn players_mut(&mut self) -> &mut [Player] {
        &mut self.players
    }
}

impl Recorded for Comparison {
    const KIND: &'static str = "compare";
    const PROGRESS: &'static [&'static str] = &["/pairs", "/same_moves"];

    fn validate(&self) -> Result<()> {
        self.check()
    }
}
