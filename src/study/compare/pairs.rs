//! Playing two strategies on the same dice.

use std::ops::Range;

use ludolab_core::Result;
use serde::{Deserialize, Serialize};

use crate::engine::{Contest, Outcome};
use crate::run::{Detail, LuckJudge, Runner};
use crate::stats::{Differences, Mean};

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

    pub fn merge(&mut self, other: Self) {
        self.both += other.both;
        self.only_a += other.only_a;
        self.only_b += other.only_b;
        self.neither += other.neither;
        self.unfinished += other.unfinished;
    }
}

/// Stands for all that an outcome tells, which is too large to keep for every game of a chunk.
fn fingerprint(outcome: &Outcome) -> u32 {
    let counts = outcome.captures_made.iter().chain(&outcome.captures_suffered).chain([&outcome.throws]);
    counts.fold(u32::from_le_bytes(outcome.places), |print, &count| print.wrapping_mul(1_000_003) ^ count)
}

/// What some pairs of games showed.
#[derive(Default)]
pub struct Played {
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
    fingerprint: u32,
}

impl From<&Outcome> for Brief {
    fn from(outcome: &Outcome) -> Self {
        let winner = outcome.winner();
        Self { won: winner == Some(0), is_unfinished: winner.is_none(), fingerprint: fingerprint(outcome) }
    }
}

impl Played {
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

    pub fn plainly(runner: &Runner, a: &Contest, b: &Contest, games: Range<u64>) -> Result<Self> {
        let mut played = Self::default();
        let mut of_a = vec![Brief::default(); (games.end - games.start) as usize];
        let index = |outcome: &Outcome| (outcome.game - games.start) as usize;
        a.play(runner.engine(), games.clone(), |outcome| of_a[index(outcome)] = outcome.into())?;
        b.play(runner.engine(), games.clone(), |outcome| played.count(of_a[index(outcome)], outcome.into()))?;
        Ok(played)
    }

    pub fn with_judge(judge: &LuckJudge, a: &Contest, b: &Contest, games: Range<u64>) -> Result<Self> {
        let mut played = Self::default();
        for game in games {
            let (a_went, [of_a, ..]) = judge.play(a, game)?;
            let (b_went, [of_b, ..]) = judge.play(b, game)?;
            played.count((&a_went).into(), (&b_went).into());
            played
                .less_luck
                .iter_mut()
                .zip([of_a, of_b, of_a - of_b])
                .for_each(|(mean, value)| mean.add(value));
        }
        Ok(played)
    }
}

/// Whether the first of each pair of tables wins more than the second, by two standard errors, in `games` at each.
pub fn is_clearly_better(runner: &Runner, tables: &[[Contest; 2]], games: u64) -> Result<bool> {
    let mut pairs = Pairs::default();
    for (index, contests) in (0..).zip(tables) {
        let work = |games| Played::plainly(runner, &contests[0], &contests[1], games);
        runner.spread(
            index * games..(index + 1) * games,
            runner.pace(contests, Detail::Tally)?,
            work,
            |played| {
                pairs.merge(played.pairs);
                Ok(())
            },
        )?;
    }
    let Differences { above, below, .. } = pairs.differences();
    Ok(above - below > 2.0 * (above + below).sqrt())
}
