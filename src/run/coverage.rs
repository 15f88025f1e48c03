//! Which games of a piece of work have been played.

use std::ops::Range;

use ludolab_core::input::excerpt;
use ludolab_core::{Error, Result, refuse};
use serde::{Deserialize, Serialize};

use super::Pace;
use crate::report::Caveat;
use crate::wording::{Mention, Setting};

/// The most games in one piece of work: over a week of a fast core. No counter overflows below it.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;

/// One of several equal parts of a piece of work, written `I/N` and counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which part.
    pub index: u32,
    /// Of how many.
    pub count: u32,
}

impl std::str::FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse())) {
            Some((Ok(index), Ok(count))) if index < count => Ok(Self { index, count }),
            _ => refuse!(
                "`{}` is not a shard; they count from 0, so four are 0/4, 1/4, 2/4 and 3/4",
                excerpt(text)
            ),
        }
    }
}

/// The games that are wanted, and those of them that have been played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    games: u64,
    shard: Option<Shard>,
    /// In order, and neither empty nor touching.
    played: Vec<Range<u64>>,
    /// The only games that are to be played here, if the others are played elsewhere.
    #[serde(skip)]
    confined_to: Option<Range<u64>>,
}

impl Coverage {
    pub(crate) fn new(games: u64) -> Result<Self> {
        check_games(games)?;
        Ok(Self { games, shard: None, played: Vec::new(), confined_to: None })
    }

    /// The size of the whole work, all shards together.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How many games have been played.
    pub fn played(&self) -> u64 {
        self.played.iter().map(|range| range.end - range.start).sum()
    }

    /// How many of these games have been played.
    pub(crate) fn played_of(&self, games: Range<u64>) -> u64 {
        self.played.iter().map(|own| own.end.min(games.end).saturating_sub(own.start.max(games.start))).sum()
    }

    /// The games that are wanted: the shard's, or all.
    pub(super) fn wanted(&self) -> Range<u64> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 0, count: 1 });
        let boundary = |index: u32| (u128::from(self.games) * u128::from(index) / u128::from(count)) as u64;
        boundary(index)..boundary(index + 1)
    }

    /// The games that are wanted and have not been played.
    pub fn missing(&self) -> Vec<Range<u64>> {
        let wanted = self.wanted();
        let starts = [wanted.start].into_iter().chain(self.played.iter().map(|range| range.end));
        let ends = self.played.iter().map(|range| range.start).chain([wanted.end]);
        let here = self.confined_to.clone().unwrap_or(wanted);
        starts
            .zip(ends)
            .map(|(start, end)| start.max(here.start)..end.min(here.end))
            .filter(|gap| !gap.is_empty())
            .collect()
    }

    /// The missing games, in stretches that can each be played at one pace. The games are numbered through equal
    /// parts, such as the tables of a tournament, and `paces` has the pace of each part.
    pub(crate) fn missing_by_pace(&self, paces: &[Pace]) -> Vec<(Range<u64>, Pace)> {
        let games_each = self.games / paces.len() as u64;
        let missing = self.missing();
        let mut stretches = Vec::new();
        let mut start = 0;
        for alike in paces.chunk_by(|a, b| a == b) {
            let end = start + alike.len() as u64 * games_each;
            let within = missing.iter().map(|gap| gap.start.max(start)..gap.end.min(end));
            stretches.extend(within.filter(|games| !games.is_empty()).map(|games| (games, alike[0])));
            start = end;
        }
        stretches
    }

    /// The missing games in words, as in `0 to 99, 200 to 299`.
    pub fn describe_missing(&self) -> String {
        listed(&self.missing())
    }

    /// Whether every game that `other` has played has been played here.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        let is_played = |games: &Range<u64>| {
            self.played.iter().any(|own| own.start <= games.start && games.end <= own.end)
        };
        other.played.iter().all(is_played)
    }

    /// Games played, and games wanted.
    pub(crate) fn progress(&self) -> (u64, u64) {
        (self.played(), self.wanted().end - self.wanted().start)
    }

    /// What must be said of a shard.
    pub(crate) fn part(&self) -> Option<Caveat> {
        let games = self.progress().1;
        let Shard { index, count } = self.shard.filter(|_| games < self.games)?;
        Some(Caveat::Part { index, count, games, whole: self.games })
    }

    /// Plays no games but these, until the work is stored. The others are still wanted.
    pub fn confine(&mut self, games: Range<u64>) {
        self.confined_to = Some(games);
    }

    /// Wants only one part of the games, or with `None` the whole.
    pub fn restrict(&mut self, shard: Option<Shard>) -> Result<()> {
        *self = Self { shard, ..self.clone() }.checked()?;
        Ok(())
    }

    /// Marks games as played. They must be new.
    pub(crate) fn add(&mut self, games: Range<u64>) {
        self.played.insert(self.played.partition_point(|range| range.start < games.start), games);
        self.played.dedup_by(|later, earlier| {
            let touches = earlier.end == later.start;
            earlier.end = if touches { later.end } else { earlier.end };
            touches
        });
    }

    /// Takes in the games of another part. The whole work is then wanted.
    pub(crate) fn merge(&mut self, other: &Self) -> Result<()> {
        let common = |a: &Range<u64>, b: &Range<u64>| a.start.max(b.start)..a.end.min(b.end);
        let pairs =
            self.played.iter().flat_map(|mine| other.played.iter().map(move |theirs| common(mine, theirs)));
        let overlaps: Vec<_> = pairs.filter(|overlap| !overlap.is_empty()).collect();
        if !overlaps.is_empty() {
            refuse!("games {} would be counted twice; give each shard once", listed(&overlaps));
        }
        other.played.iter().for_each(|games| self.add(games.clone()));
        self.shard = None;
        Ok(())
    }

    /// Makes sure that a coverage from outside is sound.
    pub(crate) fn checked(self) -> Result<Self> {
        check_games(self.games)?;
        if let Some(Shard { index, count }) = self.shard.filter(|shard| shard.index >= shard.count) {
            refuse!("there is no shard {index}/{count}; they count from 0");
        }
        let wanted = self.wanted();
        let is_wanted = |range: &Range<u64>| {
            wanted.start <= range.start && range.start < range.end && range.end <= wanted.end
        };
        if !self.played.iter().all(is_wanted) || !self.played.is_sorted_by(|a, b| a.end < b.start) {
            refuse!("the games played are out of order or out of range");
        }
        Ok(self)
    }
}

/// Where games are numbered through parts of `games_each`: each part that has some of these `games`, and which
/// of its own they are.
pub(crate) fn by_part(games: Range<u64>, games_each: u64) -> impl Iterator<Item = (usize, Range<u64>)> {
    (games.start / games_each..games.end.div_ceil(games_each)).map(move |part| {
        let first = part * games_each;
        (part as usize, games.start.max(first) - first..(games.end - first).min(games_each))
    })
}

pub(crate) fn check_games(games: u64) -> Result<()> {
    if !(1..=MAX_GAMES).contains(&games) {
        refuse!(
            "the number of games must be from 1 to 1e12, not {games}; try {}",
            Mention::Value(Setting::Games, "1M")
        );
    }
    Ok(())
}

fn listed(ranges: &[Range<u64>]) -> String {
    ranges.iter().map(|range| format!("{} to {}", range.start, range.end - 1)).collect::<Vec<_>>().join(", ")
}
