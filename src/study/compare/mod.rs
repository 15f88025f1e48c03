//! Which of two strategies is stronger, stopping as soon as that is known.

mod report;

use std::fmt;
use std::ops::Range;

use ludolab_core::input::find_name;
use ludolab_core::{Error, Result, refuse};
use serde::{Deserialize, Serialize};

use crate::engine::{Contest, Setup};
use crate::formats::record::Recorded;
use crate::player::Player;
use crate::run::{Detail, MAX_GAMES, Runner, Work, check_games};
use crate::stats::{Differences, Estimate};
use crate::study::duel::alone;
use crate::wording::Setting;

/// What a comparison says of its first strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It wins more often than the second.
    Better,
    /// It wins less often.
    Worse,
    /// Any difference is within the margin.
    Equal,
    /// The games played do not tell.
    Inconclusive,
}

impl Verdict {
    const NAMES: [(&str, Self); 4] = [
        ("better", Self::Better),
        ("worse", Self::Worse),
        ("equal", Self::Equal),
        ("inconclusive", Self::Inconclusive),
    ];

    fn of(difference: Estimate, margin: f64) -> Self {
        match difference {
            Estimate { ci_low, ci_high, .. } if -margin < ci_low && ci_high < margin => Self::Equal,
            Estimate { ci_low, .. } if ci_low > 0.0 => Self::Better,
            Estimate { ci_high, .. } if ci_high < 0.0 => Self::Worse,
            _ => Self::Inconclusive,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(Self::NAMES[*self as usize].0)
    }
}

impl std::str::FromStr for Verdict {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(find_name("verdict", text, &Self::NAMES)?)
    }
}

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
}

/// What a comparison found: the JSON that `ludo compare` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ComparisonSummary {
    /// What can be said of A.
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
    /// Players at the table.
    pub players: usize,
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// False if it was interrupted.
    pub complete: bool,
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
        let comparison =
            Self { setup, players: [a, b, against], table_size, margin, most_games, pairs: Pairs::default() };
        comparison.check()?;
        Ok(comparison)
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

    fn verdict(&self) -> Verdict {
        Verdict::of(self.pairs.differences().estimate(), self.margin)
    }

    fn games_still_needed(&self) -> Option<u64> {
        let games = self.pairs.games() as f64;
        let factors = std::iter::successors(Some(1.0), |factor| Some(factor * 1.02));
        let mut factors = factors.take_while(|factor| (1.0..=MAX_GAMES as f64).contains(&(factor * games)));
        let settles = |&factor: &f64| {
            Verdict::of(self.pairs.differences().scaled(factor).estimate(), self.margin)
                != Verdict::Inconclusive
        };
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
        ComparisonSummary {
            verdict: self.verdict(),
            difference: estimate.value,
            ci_low: estimate.ci_low,
            ci_high: estimate.ci_high,
            games: pairs.games(),
            unfinished: pairs.unfinished,
            margin: self.margin,
            games_still_needed: self.games_still_needed(),
            pairing_saved: if unpaired_variance > 0.0 { 2.0 * covariance / unpaired_variance } else { 0.0 },
            a: self.players[0].name().to_owned(),
            b: self.players[1].name().to_owned(),
            a_win_rate: a,
            b_win_rate: b,
            against: self.players[2].name().to_owned(),
            players: self.table_size,
            rules: self.setup.rules.to_string(),
            seed: self.setup.seed,
            complete: self.is_complete(),
        }
    }
}

fn play_pairs(runner: &Runner, a: &Contest, b: &Contest, games: Range<u64>) -> Result<Pairs> {
    let mut pairs = Pairs::default();
    let mut a_won = vec![false; (games.end - games.start) as usize];
    a.play(runner.engine(), games.clone(), |outcome| {
        a_won[(outcome.game - games.start) as usize] = outcome.winner() == Some(0);
        pairs.unfinished += u64::from(outcome.winner().is_none());
    })?;
    b.play(runner.engine(), games.clone(), |outcome| {
        pairs.unfinished += u64::from(outcome.winner().is_none());
        *match (a_won[(outcome.game - games.start) as usize], outcome.winner() == Some(0)) {
            (true, true) => &mut pairs.both,
            (true, false) => &mut pairs.only_a,
            (false, true) => &mut pairs.only_b,
            (false, false) => &mut pairs.neither,
        } += 1;
    })?;
    Ok(pairs)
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
            runner.spread(done..self.look_from(done + 1), pace, work, |pairs| {
                self.pairs.merge(pairs);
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
        games == most || (cycles == self.look_from(cycles) && self.verdict() != Verdict::Inconclusive)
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

    fn validate(&self) -> Result<()> {
        self.check()
    }
}
