//! Measuring a new network. These types are the JSON that `ludo train` prints.

use ludolab_core::Result;
use ludolab_core::game::Rules;
use serde::Serialize;

use super::TrainJob;
use crate::engine::Setup;
use crate::player::Player;
use crate::report::caveat::{Caveat, Caveats, as_two_lists};
use crate::run::Runner;
use crate::strategy::{Design, Recipe};
use crate::study::Change;
use crate::study::compare::{Pairs, play_pairs};
use crate::study::duel::{Duel, alone, fresh_dice};

const TEST_GAMES: u64 = 4800;

/// How well a network plays.
#[derive(Serialize)]
pub struct TrainingSummary {
    pub rules: String,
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
    pub played_under: Rules,
    #[serde(skip)]
    pub design: Design,
}

/// A result at one size of table.
#[derive(Serialize)]
pub struct TableResult {
    pub players: usize,
    #[serde(flatten)]
    pub duel: Duel,
}

impl TrainJob {
    /// Holds the network against its start, and plays it against tuned weights and `random` at each size of table.
    pub(super) fn measure(&self, runner: &Runner) -> Result<TrainingSummary> {
        let Recipe { rules, players, seed, .. } = self.recipe();
        let setup = Setup::new(rules.clone(), *seed);
        // A general network of a game in teams learns at tables that its recipe's rules cannot seat.
        let players =
            &Vec::from_iter(players.iter().copied().filter(|size| rules.table_sizes().contains(size)));
        let design = self.network.design;
        let tuned = if design.edition() < 3 { Player::built_in("tuned")? } else { Player::tuned_for(rules)? };
        let opponents = [tuned, Player::built_in("random")?];
        let (mut player, mut change) = (self.player(), None);
        if Self::start_of(self.recipe(), design)?.is_some() {
            let start = Self::new(self.recipe().clone(), design)?.player();
            let mut pairs = Pairs::default();
            for (index, &players) in (0..).zip(players) {
                // These are the dice of the duel with `tuned` below.
                let setup = fresh_dice(&setup, 2 * index);
                let (pair, size) = ([&player, &start], rules.sides(players));
                pairs.merge(play_pairs(runner, &setup, pair, &opponents[0], size, 0..TEST_GAMES)?);
            }
            // A real gain is mostly too small for these games to show, so only a clear loss is undone.
            let is_worse = pairs.gap().ci_high < 0.0;
            change = Some(Change::of(pairs, is_worse));
            player = if is_worse { start } else { player };
        }
        let mut results = Vec::new();
        for &players in players {
            for against in &opponents {
                let setup = fresh_dice(&setup, results.len() as u64);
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
            design,
        })
    }
}
