//! How the answer depends on who else is at the table.

use serde::Serialize;

use super::{AGAINST_RANDOM, Luck};
use crate::stats::{Estimate, games_to_lead, rating_above};
use crate::study::flat;

/// The strongest player against one field.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldShare {
    /// The strategy in every other seat.
    pub field: String,
    /// The share of games that skill would have to decide outright, if a lottery decided the rest.
    #[serde(flatten, serialize_with = "flat::skill_share")]
    pub skill_share: Estimate,
    /// The strongest player's win rate.
    pub win_rate: Estimate,
    /// Games after which it has the most wins 95% of the time; none if it is no better.
    pub games_to_lead: Option<u64>,
}

impl FieldShare {
    /// The games to lead, if those played show that the strongest player is the better.
    pub(super) fn sure_lead(&self) -> Option<u64> {
        self.games_to_lead.filter(|_| self.skill_share.ci_low > 0.0)
    }
}

impl Luck {
    /// The lone player's win rate in a match.
    pub(super) fn rate(&self, index: usize) -> Estimate {
        match self.is_even(index) {
            true => Estimate::exact(1.0 / self.table_size as f64),
            false => self.matches[index].wins.estimate(),
        }
    }

    /// Whether a match's lone player wins exactly its share: it plays as the rest do, once in each seat.
    pub(super) fn is_even(&self, index: usize) -> bool {
        let (one, rest) = Self::sides_of(index);
        let results = &self.matches[index];
        (self.players[one] == self.players[rest] || !self.has_choices())
            && self.seats() == self.table_size
            && results.wins.clusters() > 0
            && results.unfinished == 0
    }

    pub(super) fn skill_share(&self, index: usize) -> Estimate {
        let fair = 1.0 / self.table_size as f64;
        self.rate(index).map(|won| (won - fair) / (1.0 - fair))
    }

    /// Each field that has been met, the easiest first.
    pub(super) fn by_field(&self) -> Vec<FieldShare> {
        let mut seen = Vec::new();
        let mut shares = Vec::new();
        for (index, field) in self.matches_of_strongest() {
            let field = &self.players[field];
            if self.matches[index].wins.clusters() > 0 && !seen.contains(&field) {
                shares.push(FieldShare {
                    field: field.label(&self.setup.rules),
                    skill_share: self.skill_share(index),
                    win_rate: self.rate(index),
                    games_to_lead: games_to_lead(self.rate(index).value, self.table_size - 1),
                });
            }
            seen.push(field);
        }
        shares.sort_by(|a, b| b.skill_share.value.total_cmp(&a.skill_share.value));
        shares
    }

    /// The strongest player's rating above `random`, on the scale of a tournament: 400 points are ten times the wins.
    pub(super) fn elo_range(&self) -> Estimate {
        let games = self.matches[AGAINST_RANDOM].wins.clusters().saturating_mul(self.seats() as u64);
        rating_above(self.table_size - 1, self.rate(AGAINST_RANDOM), games)
    }
}
