//! The best player to be had for some rules, which studies measure by.

use ludolab_core::Result;
use ludolab_core::game::Rules;

use crate::engine::Setup;
use crate::player::Player;
use crate::run::{Run, Runner, Work};
use crate::solve::{Problem, Solver};
use crate::strategy::Network;

/// Games that are solved within seconds, which includes two pieces under every preset.
const QUICK_SOLVE_BYTES: u64 = 50_000_000;
const USUAL_GAMES: f64 = 24_000.0;
/// Protected pieces make for more choices, and for a larger network.
const USUAL_GAMES_WITH_PROTECTION: f64 = 16_000.0;
/// Where games are longer than this, fewer are played.
const USUAL_THROWS: f64 = 480.0;

/// The traditional advice, or simpler advice in a game that lacks its features.
pub fn usual_field(rules: &Rules) -> Result<Player> {
    Player::suited_to(rules, &["textbook"])?.pop().map_or_else(|| Player::built_in("capture-then-lead"), Ok)
}

/// The games for a study of luck that takes about as long as one of classic Ludo, or less.
pub fn usual_games(setup: &Setup, table_size: usize, runner: &Runner) -> Result<u64> {
    setup.check(table_size)?;
    let mut pilot = Setup::new(setup.rules.clone(), 0);
    pilot.throw_limit = setup.throw_limit.min(20_000);
    let mut run = Run::new(pilot, vec![usual_field(&setup.rules)?; table_size], 240)?;
    run.play(runner)?;
    let most = if setup.rules.options().has_protection() { USUAL_GAMES_WITH_PROTECTION } else { USUAL_GAMES };
    let games = most * (USUAL_THROWS / run.summary().mean_throws).min(1.0);
    Ok((games as u64).next_multiple_of(240))
}

/// The best player that seconds can buy: a perfect table, `champion`, or where it has no network, tuned weights.
pub fn strongest(setup: &Setup, table_size: usize, runner: &Runner, tell: &dyn Fn(&str)) -> Result<Player> {
    let rules = &setup.rules;
    if !Network::can_learn(rules) {
        return Player::tuned_for(rules);
    }
    let problem = Problem::perfect(rules.clone());
    if table_size == 2 && rules.pieces() <= 2 && problem.fit(Some(QUICK_SOLVE_BYTES)).is_ok() {
        tell("Solving the game first, so that the strongest player is perfect.");
        return Solver::solve(problem, runner)?.into_player();
    }
    Player::built_in("champion")
}
