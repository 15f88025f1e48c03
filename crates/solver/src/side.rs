//! One player's values, and the Bellman update of a stretch of one row.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use ludolab_core::game::Decision;
use ludolab_core::strategy::Policy;
use ludolab_core::{Error, Result, Stop};
use rayon::prelude::*;

use super::move_tables::{Choice, MoveTables, ThrowChoices, options};
use super::space::{Next, Space, TurnState};
use crate::CERTAINTY;
use crate::memory::{Words, prefetch};

/// One player's chances of winning, in fixed point, row by row.
pub struct Side {
    /// When the player's turn has just ended.
    pub ended: Words,
    /// When the player is about to throw again.
    pub going: Words,
    won: Vec<u32>,
    /// For a player with a set strategy, the moves that it picks among: four bits for each throw.
    picked: Option<Words>,
}

/// Where a throw's bits are in a word of picks. A second six can be played differently from the first.
#[inline(always)]
fn picks_shift(die: u8, turn: TurnState) -> u32 {
    4 * u32::from(die - 1 + turn.sixes)
}

fn tabulate(space: &Space, policy: &Policy, stop: &Stop) -> Result<Words> {
    let most_sixes = u8::from(space.rules.options().third_six_lost);
    let throws: Vec<_> = (1..6).map(|die| (die, 0)).chain((0..=most_sixes).map(|sixes| (6, sixes))).collect();
    let mut picked = Words::new(space.width() * space.width() + BLOCK)?;
    picked.par_chunks_exact_mut(space.width()).take(space.width()).enumerate().try_for_each(
        |(placing, row)| {
            for (column, word) in row.iter_mut().enumerate() {
                for &(die, sixes) in &throws {
                    let turn = TurnState { sixes, tries_used: 0 };
                    let position = space.position(placing, column, turn);
                    let moves = space.ludo.legal_moves(&position, die);
                    let decision = Decision::among(&space.rules, &position, die, &moves);
                    let picks = decision.filter(|decision| decision.moves().len() > 1);
                    let picks = picks.map_or(Ok(1), |decision| {
                        let scores = policy.scores(&decision, stop)?;
                        Ok::<_, Error>(
                            decision.best_bits(|candidate| scores[usize::from(candidate.action)]) as u32
                        )
                    })?;
                    *word |= picks << picks_shift(die, turn);
                }
            }
            stop.check()
        },
    )?;
    Ok(picked)
}

/// Rows are worked in whole blocks of this many columns. What lies past a stretch is thrown away.
pub const BLOCK: usize = 16;
type Block = [u32; BLOCK];

/// Space to work in, which a thread keeps from row to row.
#[derive(Default)]
pub struct Scratch {
    by_throw: Vec<Block>,
    /// Room for one move's values.
    spare: Vec<Block>,
}

/// The columns being updated: some whole levels.
pub struct Stretch<'a> {
    pub space: &'a Space,
    pub moves: &'a MoveTables,
    pub levels: Range<usize>,
    pub columns: Range<usize>,
}

impl Stretch<'_> {
    #[inline(always)]
    fn blocks_of<'a>(&self, row: &'a [u32]) -> &'a [Block] {
        &row[self.columns.start..].as_chunks().0[..self.columns.len().div_ceil(BLOCK)]
    }
}

// These get their instruction set by being inlined into a dispatched function.
impl Side {
    /// A player who follows `policy`, or without one plays as well as can be.
    pub fn new(space: &Space, policy: Option<&Policy>, stop: &Stop) -> Result<Self> {
        let even = |rows: usize| {
            let mut values = Words::new(rows * space.width() + BLOCK)?;
            values
                .par_chunks_mut(1 << 20)
                .try_for_each(|part| stop.check().map(|()| part.fill(CERTAINTY / 2)))?;
            Ok::<_, Error>(values)
        };
        Ok(Self {
            ended: even(space.width())?,
            going: even(space.turns.len())?,
            won: vec![CERTAINTY; space.width() + BLOCK],
            picked: policy.map(|policy| tabulate(space, policy, stop)).transpose()?,
        })
    }

    /// The values from the start of a row on.
    #[inline(always)]
    fn row(&self, next: Next, width: usize) -> &[u32] {
        match next {
            Next::Won => &self.won,
            Next::Ended(row) => &self.ended[row as usize * width..],
            Next::Going(row) => &self.going[row as usize * width..],
        }
    }

    /// Starts to load what updating a placing will read. The wait for memory is most of the cost.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, stretch: &Stretch<'_>, placing: usize) {
        let Some(row) = stretch.moves.rows.get(placing) else { return };
        let width = stretch.space.width();
        for throw in &row.throws {
            for choice in throw.choices() {
                let quiet = self.row(choice.quiet, width);
                // The processor takes over once it sees a stream.
                for block in 0..=(stretch.columns.len() / BLOCK).min(4) {
                    prefetch(simd, &quiet[stretch.columns.start + block * BLOCK]);
                }
                for &stack in choice.victims() {
                    let holders = stretch.moves.stacks[usize::from(stack)].holders(&stretch.levels);
                    for &(_, left) in holders.iter().step_by(BLOCK / 2).chain(holders.last()) {
                        prefetch(simd, &self.row(choice.capturing, width)[left as usize]);
                    }
                }
            }
        }
    }

    /// Writes to `out` a placing's new values over the stretch, one turn state after another.
    #[inline(always)]
    pub fn update<S: Simd>(
        &self,
        simd: S,
        stretch: &Stretch<'_>,
        placing: usize,
        scratch: &mut Scratch,
        out: &mut [Block],
    ) {
        let row = &stretch.moves.rows[placing];
        let blocks = stretch.columns.len().div_ceil(BLOCK);
        scratch.by_throw.resize(scratch.by_throw.len().max(row.throws.len() * blocks), [0; BLOCK]);
        scratch.spare.resize(blocks, [0; BLOCK]);
        for (index, throw) in row.throws.iter().enumerate() {
            let values = &mut scratch.by_throw[index * blocks..][..blocks];
            match &self.picked {
                Some(picked) if throw.choices().len() > 1 => {
                    let picks = stretch.blocks_of(&picked[placing * stretch.space.width()..]);
                    self.mean_of_picks(stretch, throw, picks, &mut scratch.spare, values);
                }
                _ => self.best(simd, stretch, throw, scratch.spare.as_flattened_mut(), values),
            }
            for &stack in &throw.irregular {
                for &(column, _) in stretch.moves.stacks[usize::from(stack)].holders(&stretch.levels) {
                    values.as_flattened_mut()[column as usize - stretch.columns.start] =
                        self.by_rules(stretch.space, placing, column as usize, throw);
                }
            }
        }
        for (state, throws) in row.sums.iter().enumerate() {
            for (block, out) in out[state * blocks..][..blocks].iter_mut().enumerate() {
                let mut sum = u32x16::splat(simd, 3);
                for &throw in throws {
                    sum += u32x16::simd_from(simd, scratch.by_throw[usize::from(throw) * blocks + block]);
                }
                *out = <Block>::from(sum).map(|sum| sum / 6);
            }
        }
    }

    /// Visits each column where a move captures, with its place in the stretch and the move's value.
    #[inline(always)]
    fn captures(&self, stretch: &Stretch<'_>, choice: &Choice, mut visit: impl FnMut(usize, u32)) {
        for &stack in choice.victims() {
            let row = self.row(choice.capturing, stretch.space.width());
            for &(column, left) in stretch.moves.stacks[usize::from(stack)].holders(&stretch.levels) {
                visit(column as usize - stretch.columns.start, row[left as usize]);
            }
        }
    }

    #[inline(always)]
    fn best<S: Simd>(
        &self,
        simd: S,
        stretch: &Stretch<'_>,
        throw: &ThrowChoices,
        kept: &mut [u32],
        out: &mut [Block],
    ) {
        let mut so_far = u32x16::splat(simd, 0);
        for choice in throw.choices() {
            let quiet = stretch.blocks_of(self.row(choice.quiet, stretch.space.width()));
            self.captures(stretch, choice, |at, value| {
                kept[at] = value.max(out.as_flattened()[at] & so_far[0])
            });
            for (best, &values) in out.iter_mut().zip(quiet) {
                *best = (u32x16::simd_from(simd, *best) & so_far).max(values).into();
            }
            self.captures(stretch, choice, |at, _| out.as_flattened_mut()[at] = kept[at]);
            so_far = u32x16::splat(simd, u32::MAX);
        }
    }

    #[inline(always)]
    fn mean_of_picks(
        &self,
        stretch: &Stretch<'_>,
        throw: &ThrowChoices,
        picks: &[Block],
        spare: &mut [Block],
        out: &mut [Block],
    ) {
        let shift = picks_shift(throw.die, throw.turn);
        let picks = picks.as_flattened();
        let out = out.as_flattened_mut();
        out.fill(0);
        for (bit, choice) in (shift..).zip(throw.choices()) {
            spare.copy_from_slice(stretch.blocks_of(self.row(choice.quiet, stretch.space.width())));
            let values = spare.as_flattened_mut();
            self.captures(stretch, choice, |at, value| values[at] = value);
            for ((sum, &value), &word) in out.iter_mut().zip(&*values).zip(picks) {
                *sum += value * (word >> bit & 1);
            }
        }
        for (sum, &word) in out.iter_mut().zip(picks) {
            *sum = mean(*sum, word >> shift & 15);
        }
    }

    /// The value of a throw in one position, straight from the scalar rules.
    fn by_rules(&self, space: &Space, placing: usize, column: usize, throw: &ThrowChoices) -> u32 {
        let position = space.position(placing, column, throw.turn);
        let moves = space.ludo.legal_moves(&position, throw.die);
        let values = options(&moves).map(|chosen| {
            let (next, column) = space.follow(&position, throw.die, chosen);
            self.row(next, space.width())[column]
        });
        match &self.picked {
            Some(picked) if moves.len() > 1 => {
                let picks =
                    picked[placing * space.width() + column] >> picks_shift(throw.die, throw.turn) & 15;
                mean(values.zip(0..).map(|(value, bit)| value * (picks >> bit & 1)).sum(), picks)
            }
            _ => values.fold(0, u32::max),
        }
    }
}

/// The mean over the picked moves. Each divisor is a constant, so that it can be vectorised.
#[inline(always)]
fn mean(sum: u32, picks: u32) -> u32 {
    let count = picks.count_ones();
    let few = if count == 1 { sum } else { sum.div_ceil(2) };
    let many = if count == 3 { (sum + 1) / 3 } else { (sum + 2) / 4 };
    if count < 3 { few } else { many }
}
