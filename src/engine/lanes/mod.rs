//! The rules again, with one game in each byte of a vector register.
//!
//! Seats take steps in turn, and a lane sits out the steps of seats whose turn it is not. That
//! idles a third of the lanes, but each step runs one strategy only. Games that share a seating
//! are therefore played together.
//!
//! Everything here is `#[inline(always)]`: code gets its instruction set by being inlined into
//! the function that `vectorize` makes. For the same reason, loops are used and not iterator chains.

mod contact;
mod dice;
mod features;
mod kernel;
mod moves;
mod plan;
mod score;
mod step;
mod vector;
mod view;

use std::ops::Range;

use plan::Plan;
pub use plan::can_apply;

use super::{Contest, Order, Outcome, Setup};
use crate::Result;
use crate::game::MAX_PLAYERS;
use crate::instruction_set::InstructionSet;
use crate::strategy::Weights;

/// The games of a cycle that have the same weights in the same seats.
#[derive(Clone)]
struct Batch {
    /// The index of each seat's plan.
    plans: [usize; MAX_PLAYERS],
    /// Their numbers within the cycle.
    residues: Vec<u64>,
}

/// A contest's strategies, compiled for the lanes.
#[derive(Clone)]
pub struct Program {
    plans: Vec<Plan>,
    batches: Vec<Batch>,
}

impl Program {
    pub fn new(setup: &Setup, weights: &[&Weights], orders: &[Order]) -> Self {
        let plans: Vec<Plan> =
            weights.iter().map(|each| Plan::new(each, &setup.rules, weights.len())).collect();
        let first_alike = |player: u8| {
            let plan = plans.get(usize::from(player));
            plans.iter().position(|other| Some(other) == plan).unwrap_or(0)
        };
        let mut batches: Vec<Batch> = Vec::new();
        for (residue, order) in (0..).zip(orders) {
            let seated = order.map(first_alike);
            match batches.iter_mut().find(|batch| batch.plans == seated) {
                Some(batch) => batch.residues.push(residue),
                None => batches.push(Batch { plans: seated, residues: vec![residue] }),
            }
        }
        Self { plans, batches }
    }

    pub fn play(
        &self,
        contest: &Contest,
        set: InstructionSet,
        games: Range<u64>,
        sink: &mut dyn FnMut(&Outcome),
    ) -> Result<()> {
        let cycle = contest.orders.len() as u64;
        for batch in &self.batches {
            contest.stop.check()?;
            let mut numbers = batch.residues.iter().flat_map(|residue| {
                let ahead = (residue + cycle - games.start % cycle) % cycle;
                (games.start.saturating_add(ahead)..games.end).step_by(cycle as usize)
            });
            let mut job = kernel::Job {
                contest,
                plans: batch.plans.map(|index| &self.plans[index]),
                games: &mut numbers,
                sink,
            };
            fearless_simd::dispatch!(set.level(), simd => kernel::play(simd, &mut job))?;
        }
        Ok(())
    }
}
