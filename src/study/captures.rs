//! Where on the board pieces are captured. Records do not hold that, so games are played again.

use std::ops::Range;

use ludolab_core::Result;
use ludolab_core::game::{Board, Move, Rules};

use crate::engine::{Contest, Step};
use crate::report::page::CaptureMap;
use crate::run::{Pace, Runner};

/// The square of the ring on which each of a throw's captures was made, counted from the first of seat 0.
fn capture_squares<'a>(rules: &Rules, step: &'a Step<'_>) -> impl Iterator<Item = usize> + use<'a> {
    let board = rules.board();
    let chosen = step.chosen.unwrap_or(Move::PASS);
    let before = step.before;
    rules.victims(before, chosen).map(move |(seat, piece)| {
        let swapped = chosen.legs().find(|leg| (leg.seat.into(), leg.piece.into()) == (seat, piece));
        let along = board.along(swapped.map_or(before.pieces(seat)[piece], |leg| leg.to)) - board.first_track;
        (board.arm_of(before.players(), seat) * board.arm() as usize + along as usize) % board.track as usize
    })
}

/// Replays about `games` games, shared among `tables`, which have one board.
pub fn sample_captures(tables: &[Contest], board: Board, games: u64, runner: &Runner) -> Result<CaptureMap> {
    let ring = board.track as usize;
    let count = tables.len() as u64;
    let play = |games: Range<u64>| {
        let mut captures = vec![0; ring];
        for game in games {
            let table = &tables[(game % count) as usize];
            table.follow(game / count, |step| {
                capture_squares(&table.setup().rules, step).for_each(|square| captures[square] += 1);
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
