//! Value iteration, in an order that follows the game backwards.
//!
//! A forward move always leads to an earlier level, so a sweep that takes the levels in order for
//! both players at once is exact but for captures. Only those need further sweeps.

use std::ops::Range;

use ludolab_core::InstructionSet;
use rayon::prelude::*;

use super::move_tables::MoveTables;
use super::side::{BLOCK, Scratch, Side, Stretch};
use super::space::Space;
use crate::CERTAINTY;

/// Columns are joined up to this many, so that a tile stays in the cache.
const TILE_COLUMNS: usize = 512;
/// Fewer positions than this are not worth waking another thread for.
const TASK_POSITIONS: usize = 8192;
/// Rows written together when a tile is transposed: one cache line of the tile's.
const LINE: usize = 16;
/// The most times that the rows which can stand still are repeated in one step.
const MAX_REPEATS: usize = 50;

/// The positions in which one player is in each of two layers. Moves never lead to a later pair.
#[derive(Clone)]
pub struct LayerPair {
    /// The layer whose levels are the steps of a sweep.
    pub stepped: Range<usize>,
    other: Range<usize>,
}

impl LayerPair {
    pub fn all(space: &Space) -> Vec<Self> {
        // A step's rows are as long as its level, so the steps go through the layer with longer ones.
        let pair = |(a, b): (&Range<usize>, &Range<usize>)| {
            let a_is_wider = space.span(a).len() * b.len() > space.span(b).len() * a.len();
            let (stepped, other) = if a_is_wider { (a, b) } else { (b, a) };
            Self { stepped: stepped.clone(), other: other.clone() }
        };
        let layers = &space.layers;
        let pairs = layers
            .iter()
            .enumerate()
            .flat_map(|(last, other)| layers[..=last].iter().map(move |stepped| (stepped, other)));
        pairs.map(pair).collect()
    }

    pub fn positions(&self, space: &Space) -> u64 {
        let one_way = space.span(&self.stepped).len() as u64 * space.span(&self.other).len() as u64;
        if self.stepped == self.other { one_way } else { 2 * one_way }
    }
}

/// Both players' values, and what is needed to improve them.
pub struct Values {
    pub space: Space,
    moves: MoveTables,
    /// One, if the players are alike.
    pub sides: Vec<Side>,
    tile: Vec<u32>,
    /// The most turn states that a placing has, the fresh one included.
    states: usize,
    instruction_set: InstructionSet,
}

impl Values {
    pub fn new(space: Space, sides: Vec<Side>) -> Self {
        let moves = MoveTables::new(&space);
        let states = moves.rows.iter().map(|row| row.sums.len()).max().unwrap_or(1);
        Self { space, moves, sides, tile: Vec::new(), states, instruction_set: InstructionSet::best() }
    }

    /// Updates the positions of `pair` in which one player is on `level`, and gives the largest change.
    ///
    /// Two players who both pass depend on each other, so their rows are repeated until they change
    /// by less than `settled`.
    pub fn step(&mut self, pair: &LayerPair, level: usize, settled: u32) -> u32 {
        let own = level..level + 1;
        let others =
            if pair.stepped == pair.other { pair.other.start..level + 1 } else { pair.other.clone() };
        let before_own = others.start..others.end - usize::from(others.contains(&level));
        let mut change = self.update(self.space.span(&own), &before_own);
        for other in others.clone() {
            change = change.max(self.update(self.space.levels[other].clone(), &own));
        }

        let still = |levels: &Range<usize>| {
            self.space
                .span(levels)
                .filter(|&placing| self.moves.rows[placing].can_stand_still)
                .collect::<Vec<_>>()
        };
        let repeated = [(still(&own), &others), (still(&others), &own)];
        for _ in 0..MAX_REPEATS {
            let rows = repeated
                .iter()
                .flat_map(|(placings, levels)| placings.iter().map(move |&placing| (placing, levels)));
            let latest =
                rows.map(|(placing, levels)| self.update(placing..placing + 1, levels)).fold(0, u32::max);
            change = change.max(latest);
            if latest <= settled {
                break;
            }
        }
        change
    }

    /// Updates both players' `placings` against `levels`, tile by tile.
    fn update(&mut self, placings: Range<usize>, levels: &Range<usize>) -> u32 {
        let mut change = 0;
        let mut first = levels.start;
        while first < levels.end {
            let fits = |&end: &usize| self.space.span(&(first..end)).len() <= TILE_COLUMNS;
            let end = (first + 2..=levels.end).take_while(fits).last().unwrap_or(first + 1);
            for side in 0..self.sides.len() {
                self.fill_tile(side, &placings, first..end);
                change = change.max(self.store_tile(side, &placings, self.space.span(&(first..end))));
            }
            first = end;
        }
        change
    }

    /// Threads only read the values and write the tile, so their number cannot change a result.
    fn fill_tile(&mut self, side: usize, placings: &Range<usize>, levels: Range<usize>) {
        let stretch =
            Stretch { space: &self.space, moves: &self.moves, columns: self.space.span(&levels), levels };
        let side = &self.sides[side];
        let stride = self.states * stretch.columns.len().next_multiple_of(BLOCK);
        let rows_per_task = TASK_POSITIONS.div_ceil(stretch.columns.len());
        self.tile.resize(self.tile.len().max(placings.len() * stride), 0);
        let tasks = self.tile[..placings.len() * stride].par_chunks_mut(rows_per_task * stride);
        tasks.enumerate().for_each_init(Scratch::default, |scratch, (task, part)| {
            fearless_simd::dispatch!(self.instruction_set.level(), simd => {
                for (placing, out) in (placings.start + task * rows_per_task..).zip(part.chunks_exact_mut(stride)) {
                    side.prefetch(simd, &stretch, placing + 1);
                    side.update(simd, &stretch, placing, scratch, out.as_chunks_mut().0);
                }
            });
        });
    }

    fn store_tile(&mut self, side: usize, placings: &Range<usize>, columns: Range<usize>) -> u32 {
        let space = &self.space;
        let tile = &self.tile;
        let width = self.space.width();
        let length = columns.len();
        let padded = length.next_multiple_of(BLOCK);
        let stride = self.states * padded;

        let rows = space.first_turn[placings.start]..space.first_turn[placings.end];
        let going = self.sides[side].going[rows.start * width..rows.end * width].par_chunks_mut(width);
        let going = going.zip(rows).with_min_len(TASK_POSITIONS.div_ceil(length)).map(|(stored, row)| {
            let placing = space.turns[row].0;
            let state = 1 + row - space.first_turn[placing];
            let new = &tile[(placing - placings.start) * stride + state * padded..][..length];
            fearless_simd::dispatch!(self.instruction_set.level(), _simd => replace(&mut stored[columns.clone()], new))
        });
        let change = going.max().unwrap_or(0);

        // The start of this player's turn is the end of the other's, with rows and columns swapped.
        let other = self.sides.len() - 1 - side;
        let ended =
            self.sides[other].ended[columns.start * width..columns.end * width].par_chunks_mut(LINE * width);
        let ended = ended.enumerate().with_min_len(TASK_POSITIONS.div_ceil(LINE * placings.len()));
        let ended = ended.map_init(Vec::new, |swapped, (line, stored)| {
            let count = placings.len();
            let rows = stored.len() / width;
            swapped.resize(LINE * count, 0);
            for (placing, fresh) in tile.chunks(stride).take(count).enumerate() {
                for (row, &value) in swapped.chunks_exact_mut(count).zip(&fresh[line * LINE..][..rows]) {
                    row[placing] = CERTAINTY - value;
                }
            }
            fearless_simd::dispatch!(self.instruction_set.level(), _simd => {
                let mut change = 0;
                for (stored, new) in stored.chunks_exact_mut(width).zip(swapped.chunks_exact(count)) {
                    change = replace(&mut stored[placings.clone()], new).max(change);
                }
                change
            })
        });
        change.max(ended.max().unwrap_or(0))
    }
}

/// Gives the largest change.
#[inline(always)]
fn replace(stored: &mut [u32], new: &[u32]) -> u32 {
    let mut change = 0;
    for (old, &new) in stored.iter_mut().zip(new) {
        change = old.abs_diff(new).max(change);
        *old = new;
    }
    change
}
