//! The rules that were found. These types are the JSON that `ludo tune` prints for them.

use ludolab_core::Result;
use serde::Serialize;

use super::PlainTuning;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, as_two_lists, described};
use crate::run::Work;
use crate::stats::Estimate;
use crate::study::duel::Duel;
use crate::study::flat;
use crate::study::tune::summary::{TUNED, mean_win_rate, provenance};

/// A list of rules, measured on dice that played no part in choosing them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlainSummary {
    /// The rules of the game.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// Players at the table.
    pub players: usize,
    /// False if it was interrupted.
    pub complete: bool,
    /// Games that the search played.
    pub games: u64,
    /// The sentences, in the order in which they are followed.
    pub advice: Vec<String>,
    /// The mean win rate against the opponents; NaN until that is measured.
    #[serde(flatten, serialize_with = "flat::win_rate")]
    pub win_rate: Estimate,
    /// Against each of them.
    pub tuned_against: Vec<Duel>,
    /// What each sentence adds, in the same order.
    pub worths: Vec<RuleWorth>,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
}

/// What one rule adds to the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RuleWorth {
    /// The rule in words.
    pub sentence: String,
    /// The rule as the strategy's `prefer` has it.
    pub formula: String,
    /// The win rate of the list, less that without this rule; NaN until that is measured.
    #[serde(flatten, serialize_with = "flat::worth")]
    pub worth: Estimate,
}

impl PlainTuning {
    /// The strategy that follows the rules found so far, and has their sentences as its description.
    pub fn player(&self) -> Result<Player> {
        let found = self.summary();
        let origin = provenance(TUNED, &self.pool, &self.setup, self.table_size);
        let description = [found.advice, vec![origin]].concat().join(" ");
        Ok(self.playing(&self.list())?.named("plain", &described(&description, &found.caveats)))
    }

    /// The rules, and as many of their results as have been measured.
    pub fn summary(&self) -> PlainSummary {
        let worth = |(place, rule): (usize, usize)| RuleWorth {
            sentence: self.vocabulary[rule].sentence.clone(),
            formula: self.vocabulary[rule].formula.clone(),
            worth: self.worths.get(place).map_or(Estimate::UNKNOWN, |pairs| pairs.gap()),
        };
        let worths: Vec<_> = self.list().into_iter().enumerate().map(worth).collect();
        PlainSummary {
            rules: self.setup.rules.to_string(),
            seed: self.setup.seed,
            players: self.table_size,
            complete: self.is_complete(),
            games: self.search.games,
            advice: worths.iter().map(|rule| rule.sentence.clone()).collect(),
            win_rate: mean_win_rate(&self.results, self.pool.len()),
            tuned_against: self.results.clone(),
            worths,
            caveats: Caveats::of(&self.pool, &self.setup.rules)
                .seating(&self.setup, "the player who follows the advice")
                .incomplete(self.is_complete(), self.progress())
                .unfinished_in(&self.results, self.setup.throw_limit)
                .list(),
        }
    }
}
