//! A run's tally as rates and intervals. These types are the JSON that `ludo run` prints.

use serde::Serialize;

use super::{NotableGame, PlayerTally, Run, Work};
use crate::engine::Finish;
use crate::report::caveat::{Caveat, Caveats};
use crate::stats::{Estimate, p_value};

/// What a run found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The rules, as the nearest preset and what differs from it.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// Games played, unfinished ones included.
    pub games: u64,
    /// Games that reached the limit on throws.
    pub unfinished: u64,
    /// False if it was interrupted, or some shards are missing.
    pub complete: bool,
    /// The win rate of each of equal players.
    pub fair_share: f64,
    /// In the order given.
    pub players: Vec<PlayerSummary>,
    /// How often whoever threw first won.
    pub first_thrower_win_rate: f64,
    /// That rate less the fair share.
    pub first_thrower_edge: Estimate,
    /// The results of whoever threw first, second, and so on.
    pub by_throwing_order: Vec<OrderSummary>,
    /// Throws per game.
    pub mean_throws: f64,
    /// The distribution of throws per game.
    pub throws: ThrowsSummary,
    /// Captures per game.
    pub mean_captures: f64,
    /// What could change its conclusion.
    pub caveats: Vec<Caveat>,
}

/// One player's results.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// The strategy's name.
    pub strategy: String,
    /// Games won.
    pub wins: u64,
    /// Wins over all games.
    pub win_rate: f64,
    /// The low end of its 95% interval.
    pub ci_low: f64,
    /// The high end.
    pub ci_high: f64,
    /// Opposing pieces captured per game.
    pub mean_captures_made: f64,
    /// Pieces lost to captures per game.
    pub mean_captures_suffered: f64,
    /// Results when throwing first, second, and so on.
    pub by_throwing_order: Vec<OrderSummary>,
    /// Games in each place, if they were played on for places.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<u64>>,
}

/// Results from one place in the throwing order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OrderSummary {
    /// Games played from it.
    pub games: u64,
    /// Games won from it.
    pub wins: u64,
    /// Wins over games; 0 if there were none.
    pub win_rate: f64,
    /// The low end of its 95% interval.
    pub ci_low: f64,
    /// The high end.
    pub ci_high: f64,
}

/// The distribution of game length.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThrowsSummary {
    /// The standard deviation.
    pub sd: f64,
    /// The 5th percentile.
    pub p05: u32,
    /// The lower quartile.
    pub p25: u32,
    /// The median.
    pub median: u32,
    /// The upper quartile.
    pub p75: u32,
    /// The 95th percentile.
    pub p95: u32,
    /// The shortest game.
    pub shortest: Option<NotableGame>,
    /// The longest game.
    pub longest: Option<NotableGame>,
}

impl OrderSummary {
    fn new(wins: u64, games: u64) -> Self {
        let Estimate { value: win_rate, ci_low, ci_high } = Estimate::rate(wins, games);
        Self { games, wins, win_rate, ci_low, ci_high }
    }
}

impl Run {
    /// Rates and intervals from the games played so far.
    pub fn summary(&self) -> Summary {
        let tally = &self.tally;
        let players = self.players.len();
        let fair_share = 1.0 / players as f64;
        let wins_from = |order: usize| tally.players.iter().map(|player| player.wins_by_order[order]).sum();
        let first_thrower = Estimate::rate(wins_from(0), tally.games);
        let [p05, p25, median, p75, p95] =
            [0.05, 0.25, 0.5, 0.75, 0.95].map(|share| tally.lengths.quantile(share));
        let named = self.players.iter().zip(&tally.players);
        Summary {
            rules: self.setup.rules.to_string(),
            seed: self.setup.seed,
            games: tally.games,
            unfinished: tally.unfinished,
            complete: self.is_complete(),
            fair_share,
            players: named
                .map(|(player, counts)| self.player_summary(&player.label(&self.setup.rules), counts))
                .collect(),
            first_thrower_win_rate: first_thrower.value,
            first_thrower_edge: first_thrower.map(|rate| rate - fair_share),
            by_throwing_order: (0..players)
                .map(|order| OrderSummary::new(wins_from(order), tally.games))
                .collect(),
            mean_throws: self.per_game(tally.throws),
            throws: ThrowsSummary {
                sd: tally.lengths.standard_deviation(),
                p05,
                p25,
                median,
                p75,
                p95,
                shortest: tally.shortest,
                longest: tally.longest,
            },
            mean_captures: self.per_game(tally.players.iter().map(|player| player.captures_made).sum()),
            caveats: Caveats::of(&self.players, &self.setup.rules)
                .incomplete(self.is_complete(), self.progress())
                .unfinished(tally.unfinished, tally.games, self.setup.throw_limit)
                .and(self.unsure_ranks())
                .list(),
        }
    }

    /// Different strategies that are next to each other in the ranking, and closer than chance explains.
    fn unsure_ranks(&self) -> Option<Caveat> {
        let mut ranked: Vec<_> =
            self.players.iter().zip(self.tally.players.iter().map(PlayerTally::wins)).collect();
        ranked.sort_by_key(|&(_, wins)| std::cmp::Reverse(wins));
        let unsure = ranked.array_windows().filter(|[(a, more), (b, fewer)]| {
            a != b && p_value((more - fewer).saturating_sub(1) as f64, ((more + fewer) as f64).sqrt()) > 0.05
        });
        let rules = &self.setup.rules;
        let pairs: Vec<_> =
            unsure.map(|[(a, _), (b, _)]| format!("{} above {}", a.label(rules), b.label(rules))).collect();
        (!pairs.is_empty()).then(|| Caveat::TooFewGames { to: format!("rank {}", pairs.join(", or ")) })
    }

    fn per_game(&self, count: u64) -> f64 {
        count as f64 / self.tally.games.max(1) as f64
    }

    fn player_summary(&self, name: &str, counts: &PlayerTally) -> PlayerSummary {
        let players = self.players.len();
        let Estimate { value: win_rate, ci_low, ci_high } = Estimate::rate(counts.wins(), self.tally.games);
        let from_order = |order| OrderSummary::new(counts.wins_by_order[order], counts.games_by_order[order]);
        PlayerSummary {
            strategy: name.to_owned(),
            wins: counts.wins(),
            win_rate,
            ci_low,
            ci_high,
            mean_captures_made: self.per_game(counts.captures_made),
            mean_captures_suffered: self.per_game(counts.captures_suffered),
            by_throwing_order: (0..players).map(from_order).collect(),
            places: (self.setup.finish == Finish::Places).then(|| counts.places[..players].to_vec()),
        }
    }
}
