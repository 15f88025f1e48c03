//! The vector engine of ludolab: the rules again, with one game in each byte of a register. It is a
//! crate of its own because it is slow to compile. Use it through `ludolab`; what is here may change.
//!
//! Seats take steps in turn, and a lane sits out the steps of seats whose turn it is not. That
//! idles a third of the lanes, but each step runs one strategy only. Games that share a seating
//! are therefore played together.
//!
//! Everything here is `#[inline(always)]`: code gets its instruction set by being inlined into
//! the function that `vectorize` makes. For the same reason, loops are used and not iterator chains.

mod contact;
mod danger;
mod dice;
mod features;
mod goal;
mod kernel;
mod machine;
mod moves;
mod pachisi;
mod routine;
mod score;
mod scoring;
mod standing;
mod step;
mod vector;
mod view;

use std::ops::Range;

use ludolab_core::choice::Feature;
use ludolab_core::game::{MAX_PLAYERS, Relative};
use ludolab_core::play::{Outcome, Schedule};
use ludolab_core::strategy::Heuristic;
use ludolab_core::{InstructionSet, Result, Stop};
use scoring::Scoring;

/// The games of a cycle that have the same weights in the same seats.
#[derive(Clone)]
struct SeatingGroup {
    /// The index of each seat's scoring.
    scorings: [usize; MAX_PLAYERS],
    /// Their numbers within the cycle.
    residues: Vec<u64>,
}

/// The strategies of a table, compiled for the lanes.
#[derive(Clone)]
pub struct Program {
    scorings: Vec<Scoring>,
    groups: Vec<SeatingGroup>,
    cycle: u64,
}

impl Program {
    /// For the games of `schedule`, with a heuristic for each of its players, whose scores cannot overflow in Ludo.
    /// `None` for Sorry!, and for Pachisi if its larger board could make one overflow.
    pub fn new(schedule: &Schedule, heuristics: &[Heuristic]) -> Option<Self> {
        let setup = schedule.setup();
        let range = |feature: Feature| feature.range(&setup.rules, schedule.seats());
        let is_playable = match setup.rules.relative() {
            Some(Relative::Pachisi(_)) => heuristics.iter().all(|each| each.peak(&range) <= i32::MAX.into()),
            other => other.is_none(),
        };
        if !is_playable {
            return None;
        }
        let scorings: Vec<Scoring> =
            heuristics.iter().map(|each| Scoring::new(each, &setup.rules, schedule.seats())).collect();
        let first_alike = |player: Option<&u8>| {
            let scoring = player.map(|&player| &scorings[usize::from(player)]);
            scorings.iter().position(|other| Some(other) == scoring).unwrap_or(0)
        };
        let cycle = setup.seating.cycle_length(heuristics.len());
        let mut groups: Vec<SeatingGroup> = Vec::new();
        for residue in 0..cycle {
            let opening = schedule.opening(residue);
            let seated = std::array::from_fn(|seat| first_alike(opening.seating().get(seat)));
            match groups.iter_mut().find(|group| group.scorings == seated) {
                Some(group) => group.residues.push(residue),
                None => groups.push(SeatingGroup { scorings: seated, residues: vec![residue] }),
            }
        }
        Some(Self { scorings, groups, cycle })
    }

    /// Plays the numbered games of the same `schedule`, and hands over each outcome, in no set order.
    ///
    /// Lanes notice the limit on throws late. An outcome with more throws than that is good only for
    /// its number: the scalar engine must play that game again.
    pub fn play(
        &self,
        schedule: &Schedule,
        set: InstructionSet,
        games: Range<u64>,
        stop: &Stop,
        sink: &mut dyn FnMut(&Outcome) -> Result<()>,
    ) -> Result<()> {
        let cycle = self.cycle;
        for group in &self.groups {
            stop.check()?;
            let mut numbers = group.residues.iter().flat_map(|residue| {
                let ahead = (residue + cycle - games.start % cycle) % cycle;
                (games.start.saturating_add(ahead)..games.end).step_by(cycle as usize)
            });
            let mut queue = kernel::Queue {
                schedule,
                scorings: group.scorings.map(|index| &self.scorings[index]),
                games: &mut numbers,
                sink,
            };
            if let Some(Relative::Pachisi(pachisi)) = schedule.setup().rules.relative() {
                fearless_simd::dispatch!(set.level(), simd => kernel::play_pachisi(simd, pachisi, &mut queue))?;
            } else if self.scorings.iter().all(|scoring| scoring.routine.is_empty()) {
                // Formulas have a loop of their own, so that plain weights pay nothing for them.
                fearless_simd::dispatch!(set.level(), simd => kernel::play(simd, &mut queue))?;
            } else {
                fearless_simd::dispatch!(set.level(), simd => kernel::play_formulas(simd, &mut queue))?;
            }
        }
        Ok(())
    }
}
