//! What a tournament found. These types are the JSON that `ludo tournament` prints.

use std::collections::HashMap;

use serde::Serialize;

use super::{TableTally, Tournament, is_random};
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::run::Work;
use crate::stats::{Entrant, Estimate, Ratings, cycles, holm, p_value};
use crate::study::duel::Duel;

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
    pub rating: f64,
    /// The low end of the 95% interval.
    pub ci_low: f64,
    /// The high end.
    pub ci_high: f64,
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

/// The wins, games and unfinished games of each strategy alone against each other.
struct Duels {
    results: HashMap<(usize, usize), (u64, u64, u64)>,
    /// At a table of two, `a` alone against `b` and `b` alone against `a` are the same games.
    is_mirrored: bool,
}

impl Duels {
    fn new(tournament: &Tournament) -> Self {
        let mut results = HashMap::new();
        for table in &tournament.tables {
            if let [a, b] = entrants(table)[..] {
                for (one, rest) in [(a, b), (b, a)].into_iter().filter(|(one, _)| one.seats == 1) {
                    results.insert(
                        (one.competitor, rest.competitor),
                        (one.wins, table.games(), table.unfinished),
                    );
                }
            }
        }
        Self { results, is_mirrored: tournament.table_size == 2 }
    }

    /// How much better `a` does against `b` than `b` against `a`, and its p-value.
    fn head_to_head(&self, a: usize, b: usize) -> (f64, f64) {
        let (wins_a, games_a, _) = self.results[&(a, b)];
        let (wins_b, games_b, _) = self.results[&(b, a)];
        if games_a == 0 || games_b == 0 {
            return (f64::NAN, 1.0);
        }
        let difference = wins_a as f64 / games_a as f64 - wins_b as f64 / games_b as f64;
        let pooled = (wins_a + wins_b) as f64 / (games_a + games_b) as f64;
        let per_game = if self.is_mirrored { pooled } else { pooled * (1.0 - pooled) };
        (difference, p_value(difference, (per_game * (1.0 / games_a as f64 + 1.0 / games_b as f64)).sqrt()))
    }
}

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

        let duels = Duels::new(self);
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
        let rating = |&player: &usize| {
            let Estimate { value: rating, ci_low, ci_high } = fit.rating(player);
            Rating { strategy: self.name(player), rating, ci_low, ci_high }
        };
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
            matrix: cells.filter_map(|(one, rest)| self.cell(&duels, one, rest)).collect(),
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

    fn cell(&self, duels: &Duels, one: usize, rest: usize) -> Option<Duel> {
        let &(wins, games, unfinished) =
            duels.results.get(&(one, rest)).filter(|(_, games, _)| *games > 0)?;
        Some(Duel::new(&self.name(one), &self.name(rest), wins, games, unfinished))
    }

    fn gaps(&self, pairs: &[(usize, usize)], fit: &Ratings, duels: &Duels) -> Vec<Gap> {
        let corrected = |test: &dyn Fn(usize, usize) -> f64| {
            holm(&pairs.iter().map(|&(a, b)| test(a, b)).collect::<Vec<_>>())
        };
        let of_ratings = corrected(&|a, b| p_value(fit.difference(a, b).0, fit.difference(a, b).1));
        let of_duels = corrected(&|a, b| duels.head_to_head(a, b).1);
        let gap = |(index, &(a, b)): (usize, &(usize, usize))| Gap {
            a: self.name(a),
            b: self.name(b),
            difference: fit.difference(a, b).0,
            p_value: of_ratings[index],
            real: of_ratings[index] < SIGNIFICANCE,
            head_to_head: duels.head_to_head(a, b).0,
            head_to_head_real: of_duels[index] < SIGNIFICANCE,
        };
        pairs.iter().enumerate().map(gap).collect()
    }
}
