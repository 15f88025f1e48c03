//! The best player to be had for some rules, which studies measure by.

use ludolab_core::Result;
use ludolab_core::game::Rules;

use crate::engine::Setup;
use crate::player::Player;
use crate::run::Runner;
use crate::solve::{Problem, Solver};

/// Games that are solved within seconds, which includes two pieces under every preset.
const QUICK_SOLVE_BYTES: u64 = 50_000_000;

/// Whether the game is solved within seconds. That is the same on every machine.
pub fn is_quickly_solved(rules: &Rules, table_size: usize) -> bool {
    table_size == 2
        && rules.pieces() <= 2
        && Problem::perfect(rules.clone()).fit(Some(QUICK_SOLVE_BYTES)).is_ok()
}

/// The best player that seconds can buy: a perfect table, or else `champion`.
pub fn strongest_at_hand(
    setup: &Setup,
    table_size: usize,
    runner: &Runner,
    tell: &dyn Fn(&str),
) -> Result<Player> {
    if is_quickly_solved(&setup.rules, table_size) {
        tell("Solving the game first, so that the strongest player is perfect.");
        return Solver::solve(Problem::perfect(setup.rules.clone()), runner)?.into_player();
    }
    Player::built_in("champion")
}
