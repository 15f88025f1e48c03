//! Where on the board pieces are captured. Records do not hold that, so games are played again.

use std::ops::Range;

use ludolab_core::Result;
use ludolab_core::game::Board;

use crate::engine::Contest;
use crate::report::page::CaptureMap;
use crate::run::{Pace, Runner};

/// Replays about `games` games, shared among `tables`, which have one board.
pub fn sample_captures(tables: &[Contest], board: Board, games: u64, runner: &Runner) -> Result<CaptureMap> {
    let ring = board.track as usize;
    let count = tables.len() as u64;
    let play = |games: Range<u64>| {
        let mut captures = vec![0; ring];
        for game in games {
            tables[(game % count) as usize].replay(game / count, |step| {
                if let (Some(chosen), taken @ 1..) = (step.chosen, step.played.captures()) {
                    let start = Board::arm_of(step.before.players(), step.before.owner()) * ring / 4;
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
    Ok(CaptureMap { games, captures })
}
