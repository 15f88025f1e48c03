//! The search: a fixed series of races, each between lists that are one change away from the best so far.
//!
//! In each heat of a race every list plays the same dice, and the half with fewer wins so far drops out.

use std::cmp::Reverse;

use ludolab_core::Result;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::PlainTuning;
use super::edits::{List, additions, placings, without};
use crate::run::Runner;
use crate::study::duel::{alone, fresh_dice, none_finished};

/// Rounds after the list could be full, in which a new rule must push another out.
const ROUNDS_OF_REPLACING: usize = 2;
/// The new rules that are tried at every place.
const SHORTLIST: usize = 3;
/// The most games that a thread plays at a time, so that a heat between two lists still fills a machine.
const BLOCK: u64 = 12_000;

/// What the lists in a race differ in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Race {
    /// Which rule is added.
    Add,
    /// Which of the best of those, and where.
    Place,
    /// Which rule is left out of a list that is too long.
    Cut,
    /// Which rule is moved, and where.
    Reorder,
}

impl Race {
    fn winners(self) -> usize {
        if self == Self::Add { SHORTLIST } else { 1 }
    }
}

/// How far the search has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Search {
    /// The best list so far.
    pub best: List,
    pub games: u64,
    /// Races that are over.
    races: usize,
    /// Heats that have been played, in all races.
    heats: u32,
    /// The lists still in the race that is under way, with their wins in it.
    field: Vec<(List, u64)>,
    /// How many lists began that race.
    starters: usize,
}

impl PlainTuning {
    /// Every race, with its parts of the budget. Later rounds get more, since they look for smaller gains.
    fn races(&self) -> Vec<(Race, u64)> {
        let mut races = Vec::new();
        let rounds = self.most_rules + ROUNDS_OF_REPLACING;
        for round in 0..rounds {
            let size = round as u64 + 2;
            races.extend([(Race::Add, 4 * size), (Race::Place, 3 * size)]);
            races.extend((round >= self.most_rules).then_some((Race::Cut, 2 * size)));
        }
        races.push((Race::Reorder, 3 * rounds as u64));
        races
    }

    pub(super) fn is_searching(&self) -> bool {
        self.search.races < self.races().len()
    }

    pub(super) fn is_search_sound(&self) -> bool {
        let Search { best, games, races, heats, field, starters } = &self.search;
        let is_list = |list: &List| {
            let is_new =
                |(at, rule): (usize, &usize)| *rule < self.vocabulary.len() && !list[..at].contains(rule);
            list.iter().enumerate().all(is_new)
        };
        let longest = self.most_rules + usize::from(self.is_searching());
        is_list(best)
            && best.len() <= longest
            && *races <= self.races().len()
            && *heats < u32::MAX / 2
            && *games < u64::MAX / 4
            && (field.len()..=u16::MAX.into()).contains(starters)
            && field.iter().all(|(list, wins)| is_list(list) && wins <= games)
    }

    /// The lists that start a `race`. The best so far is first, and so wins a tie.
    fn starters(&self, race: Race, last_winners: &[List]) -> Vec<List> {
        let best = &self.search.best;
        let changed: Vec<List> = match race {
            Race::Add => additions(best, &self.vocabulary),
            Race::Place => {
                let new_rule = |list: &List| list.iter().copied().find(|rule| !best.contains(rule));
                last_winners
                    .iter()
                    .filter_map(|list| Some(placings(list, new_rule(list)?)))
                    .flatten()
                    .collect()
            }
            Race::Cut if best.len() > self.most_rules => {
                return best.iter().rev().map(|&rule| without(best, rule)).collect();
            }
            Race::Cut => Vec::new(),
            Race::Reorder => best.iter().flat_map(|&rule| placings(best, rule)).collect(),
        };
        let mut starters = vec![best.clone()];
        for list in changed {
            if !starters.contains(&list) {
                starters.push(list);
            }
        }
        starters
    }

    /// Plays one heat, or ends a race and lines up the next.
    pub(super) fn search_on(&mut self, runner: &Runner) -> Result<()> {
        let races = self.races();
        let (race, parts) = races[self.search.races];
        if self.search.field.is_empty() {
            self.line_up(self.starters(race, &[]));
        }
        if self.search.field.len() > race.winners() {
            let heats = self.search.starters.div_ceil(race.winners()).next_power_of_two().ilog2();
            let all_parts: u64 = races.iter().map(|(_, parts)| parts).sum();
            let games = self.budget / all_parts * parts / u64::from(heats);
            return self.play_heat(runner, games, race.winners());
        }
        let winners: Vec<_> = self.search.field.drain(..).map(|(list, _)| list).collect();
        if race != Race::Add {
            self.search.best.clone_from(&winners[0]);
        }
        self.search.races += 1;
        if let Some(&(next, _)) = races.get(self.search.races) {
            self.line_up(self.starters(next, &winners));
        }
        Ok(())
    }

    fn line_up(&mut self, starters: Vec<List>) {
        self.search.starters = starters.len();
        self.search.field = starters.into_iter().map(|list| (list, 0)).collect();
    }

    /// Shares about so many `games` among the field, and keeps its better half, or at least the race's `winners`.
    fn play_heat(&mut self, runner: &Runner, games: u64, winners: usize) -> Result<()> {
        let tables = (self.search.field.len() * self.pool.len()) as u64;
        let games_each = (games / tables).max(1);
        // Even parts are the search's dice, and odd ones the measurements'.
        let setup = fresh_dice(&self.setup, 2 * u64::from(self.search.heats));
        let wins_and_ends = |(list, _): &(List, u64)| {
            let player = self.playing(list)?;
            let mut counts = [0, 0];
            for (first, against) in (0..).map(|opponent| opponent * games_each).zip(&self.pool) {
                let contest = runner.seat(&setup, &alone(&player, against, self.table_size))?;
                let play_block = |block: u64| {
                    let games = first + block * BLOCK..first + games_each.min((block + 1) * BLOCK);
                    let mut counts = [0, 0];
                    contest.play(runner.engine(), games, |outcome| {
                        let winner = outcome.winner();
                        counts = sum(counts, [winner == Some(0), winner.is_some()].map(u64::from));
                    })?;
                    Ok(counts)
                };
                let blocks = (0..games_each.div_ceil(BLOCK)).into_par_iter().map(play_block);
                let played: Result<_> = blocks.try_reduce(|| [0, 0], |a, b| Ok(sum(a, b)));
                counts = sum(counts, played?);
            }
            Ok(counts)
        };
        let field = self.search.field.par_iter().with_max_len(1);
        let counts: Vec<[u64; 2]> = runner.install(|| field.map(wins_and_ends).collect::<Result<_>>())?;
        if self.search.heats == 0 && counts.iter().all(|&[_, ended]| ended == 0) {
            return Err(none_finished(&self.setup));
        }
        let Search { field, games, heats, .. } = &mut self.search;
        field.iter_mut().zip(counts).for_each(|((_, wins), [more, _])| *wins += more);
        field.sort_by_key(|&(_, wins)| Reverse(wins));
        field.truncate(field.len().div_ceil(2).max(winners));
        *games += games_each * tables;
        *heats += 1;
        Ok(())
    }
}

fn sum(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}
