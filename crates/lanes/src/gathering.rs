//! Gathering the lanes that have a choice. They are about a third, and scoring them is most of the work.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, mask8x16, u8x16};
use ludolab_core::game::{MAX_PIECES, MAX_PLAYERS};

use crate::pack::{GAMES_AT_ONCE, Pack};
use crate::shape::{Shape, WIDE};
use crate::vector::{Bytes as LaneBytes, MAX_LANES, Mask, per_piece};
use crate::view::Pieces;

/// A byte for each lane of every pack, with room for a whole register after the last.
type Row = [i8; GAMES_AT_ONCE + MAX_LANES];

/// Lanes that are shuffled together. Most processors cannot shuffle a wider register in one step.
const BLOCK: usize = 16;

/// Some lanes of a register, and their places in a row.
struct Selection<S: Simd> {
    /// Brings them to the front of each block.
    shuffle: S::u8s,
    /// Where each block's go.
    places: [usize; MAX_LANES / BLOCK],
}

impl<S: Simd> Selection<S> {
    /// They follow the `count` that a row has, and are added to it.
    #[inline(always)]
    fn of(lanes: Mask<S>, count: &mut usize) -> Self {
        let simd = lanes.0.token();
        let mut selection = Self { shuffle: S::u8s::splat(simd, 0), places: [0; _] };
        let masks = LaneBytes::<S>(lanes.0.to_vector());
        let blocks = selection
            .shuffle
            .as_mut_slice()
            .chunks_exact_mut(BLOCK)
            .zip(masks.as_slice().chunks_exact(BLOCK));
        for ((shuffle, mask), place) in blocks.zip(&mut selection.places) {
            let mask = mask8x16::from_vector(i8x16::from_slice(simd, mask));
            u8x16::from_fn(simd, |lane| lane as u8).compress(mask).store_slice(shuffle);
            // The remainder changes nothing, but spares every write a check of its bounds.
            *place = *count % GAMES_AT_ONCE;
            *count += mask.to_bitmask().count_ones() as usize;
        }
        selection
    }

    #[inline(always)]
    fn write(&self, bytes: LaneBytes<S>, row: &mut Row) {
        let shuffled = bytes.0.swizzle_dyn_within_blocks(self.shuffle);
        for (block, &place) in shuffled.as_slice().chunks_exact(BLOCK).zip(&self.places) {
            row[place..place + BLOCK].copy_from_slice(block);
        }
    }
}

/// All that a move is chosen by.
pub struct Choice<'a, S: Simd> {
    /// From the mover's on.
    pub pieces: &'a [Pieces<S>; MAX_PLAYERS],
    pub lapping: LaneBytes<S>,
    pub die: LaneBytes<S>,
    pub to: &'a Pieces<S>,
    /// A bit for each piece that may move.
    pub legal: LaneBytes<S>,
}

/// Room for the pieces of a [`Choice`], and for where they would arrive.
pub type Loaded<S> = ([Pieces<S>; MAX_PLAYERS], Pieces<S>);

/// The choices of several packs, side by side with no gaps.
pub struct Gathered {
    pieces: [[Row; MAX_PIECES]; MAX_PLAYERS],
    lapping: Row,
    die: Row,
    to: [Row; MAX_PIECES],
    pub legal: Row,
}

impl Gathered {
    pub const EMPTY: Self =
        Self { pieces: [[[0; _]; _]; _], lapping: [0; _], die: [0; _], to: [[0; _]; _], legal: [0; _] };

    /// Takes those that `strategy` has in `seat`, and says how many there are.
    #[inline(always)]
    pub fn gather<S: Simd, const ROOM: usize>(
        &mut self,
        packs: &[Pack<S>],
        shape: Shape<'_, ROOM>,
        seat: usize,
        strategy: usize,
    ) -> usize {
        let mut count = 0;
        for pack in packs {
            let lanes = pack.choosing(seat, strategy);
            // A large table has every seating in one queue, but few of them on the lanes at a time.
            if ROOM == WIDE && lanes.bits() == 0 {
                continue;
            }
            let chosen = Selection::of(lanes, &mut count);
            for (rows, pieces) in self.pieces.iter_mut().zip(&pack.games.pieces).take(shape.seats()) {
                for (row, &piece) in rows.iter_mut().zip(pieces) {
                    chosen.write(piece, row);
                }
            }
            for (row, &to) in self.to.iter_mut().zip(&pack.offer.to) {
                chosen.write(to, row);
            }
            if ROOM == WIDE && shape.board.has_laps {
                chosen.write(pack.games.lapping, &mut self.lapping);
            }
            chosen.write(pack.throws[seat].die, &mut self.die);
            chosen.write(pack.offer.legal, &mut self.legal);
        }
        count
    }

    /// A register of them.
    #[inline(always)]
    pub fn load<'a, S: Simd, const ROOM: usize>(
        &self,
        at: usize,
        (pieces, to): &'a mut Loaded<S>,
    ) -> Choice<'a, S> {
        let simd = to[0].simd();
        let at = at % GAMES_AT_ONCE;
        for (pieces, rows) in pieces[..=ROOM].iter_mut().zip(&self.pieces) {
            *pieces = per_piece!(piece => LaneBytes::load(simd, &rows[piece], at));
        }
        *to = per_piece!(piece => LaneBytes::load(simd, &self.to[piece], at));
        Choice {
            pieces,
            to,
            lapping: LaneBytes::load(simd, &self.lapping, at),
            die: LaneBytes::load(simd, &self.die, at),
            legal: LaneBytes::load(simd, &self.legal, at),
        }
    }
}

/// Narrows the offer of each lane that was gathered to the next of the sets that are `kept`.
#[inline(always)]
pub fn scatter<S: Simd, const ROOM: usize>(kept: &Row, packs: &mut [Pack<S>], seat: usize, strategy: usize) {
    let mut at = 0;
    for pack in packs {
        let lanes = pack.choosing(seat, strategy);
        if ROOM == WIDE && lanes.bits() == 0 {
            continue;
        }
        let legal = pack.offer.legal;
        pack.offer.legal =
            LaneBytes(LaneBytes::load(legal.simd(), kept, at).0.expand_merge(lanes.0, legal.0));
        at += lanes.bits().count_ones() as usize;
    }
}
