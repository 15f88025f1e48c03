//! Playing two strategies on the same dice.

use std::ops::Range;

use ludolab_core::Result;
use serde::{Deserialize, Serialize};

use crate::engine::{Contest, Outcome, Setup};
use crate::player::Player;
use crate::run::{Detail, LuckJudge, Runner};
use crate::stats::{Differences, Estimate, Mean};
use crate::study::duel::alone;

/// Games that each of the two played on the same dice, by who won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairs {
    pub both: u64,
    pub only_a: u64,
    pub only_b: u64,
    pub neither: u64,
    /// Games of either that reached the limit on throws.
    pub unfinished: u64,
}

impl Pairs {
    pub fn games(self) -> u64 {
        [self.both, self.only_a, self.only_b, self.neither].into_iter().fold(0, u64::saturating_add)
    }

    pub fn differences(self) -> Differences {
        Differences {
            above: self.only_a as f64,
            level: (self.both + self.neither) as f64,
            below: self.only_b as f64,
        }
    }

    /// The win rates of A and of B.
    pub fn rates(self) -> [Estimate; 2] {
        [self.only_a, self.only_b].map(|alone| Estimate::rate(self.both + alone, self.games()))
    }

    /// A's win rate less B's, for a number of games that was fixed beforehand.
    pub fn gap(self) -> Estimate {
        let Differences { above, below, .. } = self.differences();
        let games = self.games() as f64;
        // Two standard errors. Two who never differed are still not surely equal.
        let reach = 2.0 * (above + below).max(1.0).sqrt();
        let lead = above - below;
        Estimate { value: lead, ci_low: lead - reach, ci_high: lead + reach }.map(|wins| wins / games)
    }

    /// Whether A wins more than B, by more than chance explains.
    pub fn is_a_better(self) -> bool {
        self.gap().ci_low > 0.0
    }

    pub fn merge(&mut self, other: Self) {
        self.both += other.both;
        self.only_a += other.only_a;
        self.only_b += other.only_b;
        self.neither += other.neither;
        self.unfinished += other.unfinished;
    }
}

/// What some pairs of games showed.
#[derive(Default)]
pub struct PairCounts {
    pub pairs: Pairs,
    /// Some game went differently for the two.
    pub differed: bool,
    /// With a judge: A's results less their luck, B's, and the first less the second.
    pub less_luck: [Mean; 3],
}

/// All that is needed of one game.
#[derive(Clone, Copy, Default)]
struct Brief {
    won: bool,
    is_unfinished: bool,
    /// A hash of the whole outcome, which is too large to keep for every game of a chunk.
    fingerprint: u32,
}

impl From<&Outcome> for Brief {
    fn from(outcome: &Outcome) -> Self {
        let counts = outcome.captures_made.iter().chain(&outcome.captures_suffered).chain([&outcome.throws]);
        let fingerprint = counts
            .copied()
            .chain(outcome.places.map(u32::from))
            .fold(0u32, |hash, count| hash.wrapping_mul(1_000_003) ^ count);
        Self { won: outcome.winner() == Some(0), is_unfinished: outcome.winner().is_none(), fingerprint }
    }
}

impl PairCounts {
    fn count(&mut self, a: Brief, b: Brief) {
        let pairs = &mut self.pairs;
        self.differed |= a.fingerprint != b.fingerprint;
        pairs.unfinished += u64::from(a.is_unfinished) + u64::from(b.is_unfinished);
        *match (a.won, b.won) {
            (true, true) => &mut pairs.both,
            (true, false) => &mut pairs.only_a,
            (false, true) => &mut pairs.only_b,
            (false, false) => &mut pairs.neither,
        } += 1;
    }

    /// Plays the same numbered `games` at A's table and at B's, where each is the first player.
    pub fn play(
        runner: &Runner,
        judge: Option<&LuckJudge>,
        tables: &[Contest],
        games: Range<u64>,
    ) -> Result<Self> {
        let (a, b) = (&tables[0], &tables[1]);
        let mut played = Self::default();
        if let Some(judge) = judge {
            for game in games {
                let (a_went, [of_a, ..]) = judge.play(a, game)?;
                let (b_went, [of_b, ..]) = judge.play(b, game)?;
                played.count((&a_went).into(), (&b_went).into());
                for (mean, value) in played.less_luck.iter_mut().zip([of_a, of_b, of_a - of_b]) {
                    mean.add(value);
                }
            }
        } else {
            let mut of_a = vec![Brief::default(); (games.end - games.start) as usize];
            let index = |outcome: &Outcome| (outcome.game - games.start) as usize;
            a.play(runner.engine(), games.clone(), |went| of_a[index(went)] = went.into())?;
            b.play(runner.engine(), games.clone(), |went| played.count(of_a[index(went)], went.into()))?;
        }
        Ok(played)
    }
}

/// Plays the same numbered `games` with each of a `pair` alone against the same opponent.
pub fn play_pairs(
    runner: &Runner,
    setup: &Setup,
    pair: [&Player; 2],
    against: &Player,
    table_size: usize,
    games: Range<u64>,
) -> Result<Pairs> {
    let seat = |one| runner.seat(setup, &alone(one, against, table_size));
    let tables = [seat(pair[0])?, seat(pair[1])?];
    let mut pairs = Pairs::default();
    let work = |games| PairCounts::play(runner, None, &tables, games);
    runner.spread(games, runner.pace(&tables, Detail::Tally)?, work, |played| {
        pairs.merge(played.pairs);
        Ok(())
    })?;
    Ok(pairs)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::Pairs;

    /// The rate is summed exactly, since it lies too near its limit for a quick simulation to tell.
    #[test]
    fn a_player_who_is_only_as_good_is_called_better_at_most_one_time_in_forty() {
        const GAMES: u64 = 960;
        let chance_of_passing = |split: u64| {
            let wins = Binomial::new(0.5, split).unwrap();
            let pairs =
                |only_a| Pairs { only_a, only_b: split - only_a, both: GAMES - split, ..Pairs::default() };
            (0..=split).filter(|&won| pairs(won).is_a_better()).map(|won| wins.pmf(won)).sum::<f64>()
        };
        for chance_of_a_split in [0.004, 0.02, 0.1, 0.4, 0.8] {
            let splits = Binomial::new(chance_of_a_split, GAMES).unwrap();
            let rate: f64 = (1..=GAMES).map(|split| splits.pmf(split) * chance_of_passing(split)).sum();
            assert!(0.0 < rate && rate <= 1.0 / 40.0, "{chance_of_a_split}: {rate}");
        }
    }
}
