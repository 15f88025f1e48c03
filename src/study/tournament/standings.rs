//! What a tournament found. These types are the JSON that `ludo tournament` prints.

use std::collections::HashMap;

use serde::Serialize;

use super::{TableTally, Tournament, is_random};
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::run::Work;
use crate::stats::{Entrant, Estimate, Ratings, cycles, holm, p_value};
use crate::study::duel::Duel;
use crate::study::flat;

/// The results of a tournament.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// Players at each table.
    pub players: usize,
    /// How many tables there are.
    pub tables: usize,
    /// Games played in all.
    pub games: u64,
    /// Games that reached the limit on throws.
    pub unfinished: u64,
    /// False if it was interrupted, or some shards are missing.
    pub complete: bool,
    /// Best first.
    pub ratings: Vec<Rating>,
    /// The strategies that have no rating yet, since no finished games link them to `random`.
    pub unrated: Vec<String>,
    /// Each strategy alone against a table of each other that it has met, in the order of the ratings.
    pub matrix: Vec<Duel>,
    /// Every pair that is rated, the higher rated first.
    pub differences: Vec<Gap>,
    /// Lists in which each really beats the next head to head, and the last beats the first.
    pub cycles: Vec<Vec<String>>,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
}

/// One strategy's strength on the Elo scale, with `random` at 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// Its name.
    pub strategy: String,
    /// Its rating.
    #[serde(flatten, serialize_with = "flat::rating")]
    pub rating: Estimate,
}

/// The difference between two strategies.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The higher rated.
    pub a: String,
    /// The lower rated.
    pub b: String,
    /// The rating of `a` less that of `b`.
    pub difference: f64,
    /// Its p-value, corrected by Holm's method for the number of pairs.
    pub p_value: f64,
    /// Whether that is under 0.05.
    pub real: bool,
    /// The win rate of `a` alone against `b`, less that of `b` alone against `a`; NaN until both are played.
    pub head_to_head: f64,
    /// Whether that differs from 0, corrected in the same way.
    pub head_to_head_real: bool,
}

/// A difference is called real if its corrected p-value is under this.
const SIGNIFICANCE: f64 = 0.05;

/// The distinct strategies at a table, each with its seats and its wins in them.
fn entrants(table: &TableTally) -> Vec<Entrant> {
    let mut entrants: Vec<Entrant> = Vec::new();
    for (&competitor, &wins) in table.players.iter().zip(&table.wins) {
        match entrants.iter_mut().find(|entrant| entrant.competitor == competitor) {
            Some(entrant) => {
                *entrant = Entrant { competitor, seats: entrant.seats + 1, wins: entrant.wins + wins }
            }
            None => entrants.push(Entrant { competitor, seats: 1, wins }),
        }
    }
    entrants
}

/// The results of one strategy alone against another, by their indexes, if any of their games has been played.
type Duels = HashMap<(usize, usize), Duel>;

/// Whether each of the `pool` has met the `anchor` at one of the `tables`, or has met someone who has.
fn linked_to(anchor: usize, pool: usize, tables: &[Vec<Entrant>]) -> Vec<bool> {
    let mut is_linked = vec![false; pool];
    let mut reached = vec![anchor];
    while let Some(player) = reached.pop() {
        let own = tables.iter().filter(|table| table.iter().any(|entrant| entrant.competitor == player));
        for entrant in own.flatten() {
            if !std::mem::replace(&mut is_linked[entrant.competitor], true) {
                reached.push(entrant.competitor);
            }
        }
    }
    is_linked
}

impl Tournament {
    /// The ratings and the results of each pair, from the games played so far.
    pub fn standings(&self) -> Standings {
        let pool = self.players.len();
        let anchor = self.players.iter().position(is_random).unwrap_or(0);
        let decided = self.tables.iter().filter(|table| table.games() > table.unfinished);
        let mut tables: Vec<_> = decided.map(entrants).collect();
        let is_rated = linked_to(anchor, pool, &tables);
        tables.retain(|table| is_rated[table[0].competitor]);
        let fit = Ratings::fit(pool, anchor, &tables);
        let (mut ranked, unrated): (Vec<usize>, Vec<usize>) = (0..pool).partition(|&player| is_rated[player]);
        ranked.sort_by(|&a, &b| fit.rating(b).value.total_cmp(&fit.rating(a).value));

        let duels = self.duels();
        let pairs: Vec<(usize, usize)> = (0..ranked.len())
            .flat_map(|a| (a + 1..ranked.len()).map(move |b| (a, b)))
            .map(|(a, b)| (ranked[a], ranked[b]))
            .collect();
        let differences = self.gaps(&pairs, &fit, &duels);
        let mut beats = vec![vec![false; pool]; pool];
        for (&(a, b), gap) in pairs.iter().zip(&differences).filter(|(_, gap)| gap.head_to_head_real) {
            beats[a][b] = gap.head_to_head > 0.0;
            beats[b][a] = gap.head_to_head < 0.0;
        }
        let names = |cycle: Vec<usize>| cycle.into_iter().map(|player| self.name(player)).collect();
        let rating = |&player: &usize| Rating { strategy: self.name(player), rating: fit.rating(player) };
        let everyone = || ranked.iter().chain(&unrated).copied();
        let cells = everyone().flat_map(|one| everyone().map(move |rest| (one, rest)));
        let unfinished = self.tables.iter().map(|table| table.unfinished).sum();
        let played = self.coverage.played();
        Standings {
            rules: self.setup.rules.to_string(),
            seed: self.setup.seed,
            players: self.table_size,
            tables: self.tables.len(),
            games: played,
            unfinished,
            complete: self.is_complete(),
            ratings: ranked.iter().map(rating).collect(),
            unrated: names(unrated.clone()),
            matrix: cells.filter_map(|pair| duels.get(&pair).cloned()).collect(),
            differences,
            cycles: cycles(pool, |a, b| beats[a][b]).into_iter().map(names).collect(),
            caveats: Caveats::of(&self.players, &self.setup.rules)
                .and(self.coverage.part())
                .seating(&self.setup, "the lone or first listed strategy")
                .incomplete(self.is_complete(), self.progress())
                .unfinished(unfinished, played, self.setup.throw_limit)
                .list(),
        }
    }

    fn name(&self, player: usize) -> String {
        self.players[player].label(&self.setup.rules)
    }

    fn duels(&self) -> Duels {
        let mut duels = Duels::new();
        for table in self.tables.iter().filter(|table| table.games() > 0) {
            let [a, b] = entrants(table)[..] else { continue };
            for (one, rest) in [(a, b), (b, a)].into_iter().filter(|(one, _)| one.seats == 1) {
                let [strategy, against] = [one, rest].map(|entrant| self.name(entrant.competitor));
                let duel = Duel::new(&strategy, &against, one.wins, table.games(), table.unfinished);
                duels.insert((one.competitor, rest.competitor), duel);
            }
        }
        duels
    }

    /// How much better `a` does against `b` than `b` against `a`, and its p-value.
    fn head_to_head(&self, duels: &Duels, a: usize, b: usize) -> (f64, f64) {
        let (Some(a), Some(b)) = (duels.get(&(a, b)), duels.get(&(b, a))) else { return (f64::NAN, 1.0) };
        let difference = a.win_rate - b.win_rate;
        let pooled = (a.wins + b.wins) as f64 / (a.games + b.games) as f64;
        // At a table of two, the two duels are the same games.
        let per_game = if self.table_size == 2 { pooled } else { pooled * (1.0 - pooled) };
        (difference, p_value(difference, (per_game * (1.0 / a.games as f64 + 1.0 / b.games as f64)).sqrt()))
    }

    fn gaps(&self, pairs: &[(usize, usize)], fit: &Ratings, duels: &Duels) -> Vec<Gap> {
        let corrected = |test: &dyn Fn(usize, usize) -> f64| {
            holm(&pairs.iter().map(|&(a, b)| test(a, b)).collect::<Vec<_>>())
        };
        let of_ratings = corrected(&|a, b| p_value(fit.difference(a, b).0, fit.difference(a, b).1));
        let of_duels = corrected(&|a, b| self.head_to_head(duels, a, b).1);
        let gap = |(index, &(a, b)): (usize, &(usize, usize))| Gap {
            a: self.name(a),
            b: self.name(b),
            difference: fit.difference(a, b).0,
            p_value: of_ratings[index],
            real: of_ratings[index] < SIGNIFICANCE,
            head_to_head: self.head_to_head(duels, a, b).0,
            head_to_head_real: of_duels[index] < SIGNIFICANCE,
        };
        pairs.iter().enumerate().map(gap).collect()
    }
}
