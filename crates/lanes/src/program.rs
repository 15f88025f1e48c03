//! The numbered games of a table.

use std::ops::Range;

use ludolab_core::choice::Feature;
use ludolab_core::game::{MAX_PLAYERS, Relative};
use ludolab_core::play::Schedule;
use ludolab_core::strategy::Heuristic;
use ludolab_core::{InstructionSet, Result};

use crate::kernel;
use crate::queue::{Ask, Queue, Seat, Sink, Start};
use crate::scoring::Scoring;
use crate::view::Shape;

/// The games of a cycle that have the same strategies in the same seats.
#[derive(Clone)]
struct SeatingGroup {
    /// For each seat, the first player who plays as its own does.
    players: [usize; MAX_PLAYERS],
    /// Their numbers within the cycle.
    residues: Vec<u64>,
}

/// The strategies of a table, compiled for the lanes.
#[derive(Clone)]
pub struct Program {
    /// By player; `None` for one who is asked.
    scorings: Vec<Option<Scoring>>,
    groups: Vec<SeatingGroup>,
    cycle: u64,
}

impl Program {
    /// For the games of `schedule`. Each player has a heuristic, whose scores cannot overflow in Ludo, or else is asked.
    /// `None` for Sorry!, and for Pachisi if someone is asked or its larger board could make a score overflow.
    pub fn new(schedule: &Schedule, heuristics: &[Option<Heuristic>]) -> Option<Self> {
        let setup = schedule.setup();
        let range = |feature: Feature| feature.range(&setup.rules, schedule.seats());
        let fits = |each: &Heuristic| each.peak(&range) <= i32::MAX.into();
        let is_playable = match setup.rules.relative() {
            Some(Relative::Pachisi(_)) => heuristics.iter().all(|each| each.as_ref().is_some_and(fits)),
            other => other.is_none(),
        };
        if !(is_playable && kernel::CAN_RUN) {
            return None;
        }
        let compile = |each: &Heuristic| Scoring::new(each, &setup.rules, schedule.seats());
        let scorings: Vec<_> = heuristics.iter().map(|each| each.as_ref().map(compile)).collect();
        let first_alike = |&player: &u8| {
            let own = &scorings[usize::from(player)];
            scorings.iter().position(|other| other.is_some() && other == own).unwrap_or(player.into())
        };
        let cycle = setup.seating.cycle_length(heuristics.len());
        let mut groups: Vec<SeatingGroup> = Vec::new();
        for residue in 0..cycle {
            let opening = schedule.opening(residue);
            let players = std::array::from_fn(|seat| opening.seating().get(seat).map_or(0, first_alike));
            match groups.iter_mut().find(|group| group.players == players) {
                Some(group) => group.residues.push(residue),
                None => groups.push(SeatingGroup { players, residues: vec![residue] }),
            }
        }
        Some(Self { scorings, groups, cycle })
    }

    /// Whether some player is asked.
    pub fn asks(&self) -> bool {
        self.scorings.contains(&None)
    }

    /// How many seatings it plays apart. Each takes some time, however few its games.
    pub fn seatings(&self) -> u64 {
        self.groups.len() as u64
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
        ask: &mut Ask<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<()> {
        let setup = schedule.setup();
        let position = &setup.start(schedule.seats(), 0);
        let cycle = self.cycle;
        for group in &self.groups {
            let numbers = group.residues.iter().flat_map(|residue| {
                let ahead = (residue + cycle - games.start % cycle) % cycle;
                (games.start.saturating_add(ahead)..games.end).step_by(cycle as usize)
            });
            let start =
                |game| Start { opening: schedule.opening(game), position, game_seed: setup.game_seed(game) };
            let seat =
                |player: usize| self.scorings[player].as_ref().map_or(Seat::Asked(player), Seat::Scored);
            let mut queue = Queue {
                rules: &setup.rules,
                shape: Shape::new(*setup.rules.options(), schedule.seats(), setup.finish),
                throw_limit: setup.throw_limit,
                seats: group.players.map(seat),

                starts: &mut numbers.map(start),
                ask,
                sink,
            };
            kernel::play(set, &mut queue)?;
        }
        Ok(())
    }
}
