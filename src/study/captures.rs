//! Where on the board pieces are captured. Records do not hold that, so games are played again.

use std::ops::Range;

use ludolab_core::Result;
use ludolab_core::game::{Board, Square};

use crate::engine::{AnyStep, Contest};
use crate::report::page::CaptureMap;
use crate::run::{Pace, Runner};

/// Tells of each capture a seat, and how far along the ring from that seat's first square it was made.
fn each_capture(step: &AnyStep<'_>, tell: &mut dyn FnMut(usize, Square)) {
    match step {
        AnyStep::Ludo(step) => {
            let Some(chosen) = step.chosen else { return };
            (0..step.played.captures()).for_each(|_| tell(step.before.owner(), chosen.to));
        }
        AnyStep::Relative(step) => {
            let before = step.decision.state();
            for (seat, piece) in before.bumped(step.choice()).filter(|&(seat, _)| seat != before.mover()) {
                let swapped = step
                    .choice()
                    .legs()
                    .iter()
                    .find(|leg| (leg.seat.into(), leg.piece.into()) == (seat, piece));
                let square = swapped.map_or(before.pieces(seat)[piece], |leg| leg.to);
                tell(seat, square - before.relative().course().first_track);
            }
        }
    }
}

/// Replays about `games` games, shared among `tables`, which have one board.
pub fn sample_captures(tables: &[Contest], board: Board, games: u64, runner: &Runner) -> Result<CaptureMap> {
    let ring = board.track as usize;
    let count = tables.len() as u64;
    let play = |games: Range<u64>| {
        let mut captures = vec![0; ring];
        for game in games {
            tables[(game % count) as usize].follow(game / count, |step| {
                each_capture(step, &mut |seat, along| {
                    let start = Board::arm_of(step.before().players(), seat) * ring / 4;
                    captures[(start + along as usize) % ring] += 1;
                });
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
