//! Measuring a new network. These types are the JSON that `ludo train` prints.

use ludolab_core::Result;
use ludolab_core::game::Rules;
use serde::Serialize;

use super::Training;
use crate::engine::Setup;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::run::Runner;
use crate::strategy::{Design, Recipe};
use crate::study::Change;
use crate::study::compare::{Pairs, play_pairs};
use crate::study::duel::{Duel, alone, fresh};

const TEST_GAMES: u64 = 4800;

/// How well a network plays.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TrainingSummary {
    /// The rules.
    pub rules: String,
    /// The seed.
    pub seed: u64,
    /// Games of self-play at each size of table.
    pub games: u64,
    /// Its results on fresh dice.
    pub results: Vec<TableResult>,
    /// For a specialist, how it compares with the general network that it began as, over all the sizes of table.
    pub change: Option<Change>,
    /// What could change its conclusion, and notes on who played.
    #[serde(flatten, serialize_with = "as_two_lists")]
    pub caveats: Vec<Caveat>,
    /// The network that was trained, or its start if that is clearly the better.
    #[serde(skip)]
    pub player: Player,
    #[serde(skip)]
    pub(super) played_under: Rules,
    #[serde(skip)]
    pub(super) design: Design,
}

/// A result at one size of table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TableResult {
    /// Players at the table.
    pub players: usize,
    /// The result.
    #[serde(flatten)]
    pub duel: Duel,
}

impl Training {
    /// Holds the network against its start, and plays it against `tuned` and `random` at each size of table.
    pub fn summary(&self, runner: &Runner) -> Result<TrainingSummary> {
        let Recipe { rules, players, seed, .. } = self.recipe();
        let setup = Setup::new(rules.clone(), *seed);
        let opponents = Player::each_built_in(&["tuned", "random"])?;
        let (mut player, mut change) = (self.player(), None);
        if self.network.design == Design::Specialist {
            let start = Self::new(self.recipe().clone())?.player();
            let pairs = self.play_both([&player, &start], &opponents[0], runner)?;
            // A real gain is mostly too small for these games to show, so only a clear loss is undone.
            let is_worse = pairs.gap().ci_high < 0.0;
            change = Some(Change::of(pairs, is_worse));
            player = if is_worse { start } else { player };
        }
        let mut results = Vec::new();
        for &players in players {
            for against in &opponents {
                let setup = fresh(&setup, results.len() as u64);
                let duel =
                    Duel::play(runner, setup, alone(&player, against, rules.sides(players)), TEST_GAMES)?;
                results.push(TableResult { players, duel });
            }
        }
        let start_kept = change.filter(|change| change.start_kept).map(|_| Caveat::StartKept);
        Ok(TrainingSummary {
            rules: rules.to_string(),
            seed: *seed,
            games: self.played,
            results,
            change,
            caveats: Caveats::of(&opponents, rules).and(start_kept).list(),
            player,
            played_under: rules.clone(),
            design: self.network.design,
        })
    }

    /// Plays each of a `pair` alone against an opponent, at every size of table. Both get the dice on which the summary
    /// measures the network against that opponent.
    fn play_both(&self, pair: [&Player; 2], against: &Player, runner: &Runner) -> Result<Pairs> {
        let Recipe { rules, players, seed, .. } = self.recipe();
        let mut all = Pairs::default();
        for (index, &players) in (0..).zip(players) {
            let setup = fresh(&Setup::new(rules.clone(), *seed), 2 * index);
            let [first, second] =
                pair.map(|one| runner.seat(&setup, &alone(one, against, rules.sides(players))));
            all.merge(play_pairs(runner, &[first?, second?], 0..TEST_GAMES)?);
        }
        Ok(all)
    }
}
