//! Where on the board pieces are captured.

use std::ops::Range;

use crate::Result;
use crate::engine::Contest;
use crate::game::Board;
use crate::run::{Pace, Runner};

/// The captures in a sample of games. Records do not hold them, so the games are played again.
pub struct CaptureMap {
    pub games: u64,
    /// By square of the ring, from seat 0's start.
    pub captures: Vec<u64>,
}

impl CaptureMap {
    /// Replays about `games` games, shared among `tables`, which have one board.
    pub fn sample(tables: &[Contest], board: Board, games: u64, runner: &Runner) -> Result<Self> {
        let (ring, count) = (board.track as usize, tables.len() as u64);
        let play = |games: Range<u64>| {
            let mut captures = vec![0; ring];
            for game in games {
                tables[(game % count) as usize].replay(game / count, |step| {
                    if let (Some(chosen), taken @ 1..) = (step.chosen, step.played.captures()) {
                        let start = Board::arm_of(step.before.players(), step.before.mover()) * ring / 4;
                        captures[(start + chosen.to as usize) % ring] += u64::from(taken);
                    }
                })?;
            }
            Ok(captures)
        };
        let mut captures = vec![0; ring];
        runner.spread(0..games, Pace::SCALAR, play, |more| {
            captures.iter_mut().zip(more).for_each(|(total, more)| *total += more);
            Ok(())
        })?;
        Ok(Self { games, captures })
    }
}
