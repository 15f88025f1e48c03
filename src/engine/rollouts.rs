//! Rollouts, on the lanes where they can be.

use std::sync::Arc;

use ludolab_core::InstructionSet;
use ludolab_core::game::Rules;
use ludolab_core::strategy::{Accelerator, Policy};
use ludolab_lanes::Rollouts;

/// Fewer for each move would leave most lanes idle, and be quicker one at a time.
const LEAST_GAMES: u32 = 8;

/// The policy that tries each move in `games` games, which `policy` plays in all the `seats`.
pub fn rollouts(policy: Policy, games: u32, rules: &Rules, seats: usize) -> Policy {
    let heuristic = policy.heuristic().filter(|_| games >= LEAST_GAMES);
    let lanes =
        heuristic.and_then(|heuristic| Rollouts::new(&heuristic, rules, seats, InstructionSet::best()));
    let accelerator = lanes.map(|lanes| Arc::new(lanes) as Arc<dyn Accelerator>);
    Policy::Rollouts { games, policy: Arc::new(policy), accelerator }
}
