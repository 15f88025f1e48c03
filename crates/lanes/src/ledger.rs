//! What is kept of each game outside the registers: how it began, and its counts so far.

use fearless_simd::Simd;
use ludolab_core::Result;
use ludolab_core::dice::DecisionSeed;
use ludolab_core::game::USUAL_ARMS as MAX_PLAYERS;
use ludolab_core::play::{Finish, Outcome};

use crate::pack::Pack;
use crate::queue::Queue;
use crate::step::{COUNTS, MADE, OVER, SUFFERED, THROWS};
use crate::vector::{Bytes, MAX_LANES, set_bits};
use crate::view::Shape;

/// That of one pack. It lies apart from it, so that the packs are together in the cache.
#[derive(Clone, Copy)]
pub struct Ledger {
    /// A bit for each lane that has a game.
    playing: u64,
    /// What has been flushed out of the byte counters.
    totals: [[u32; MAX_LANES]; COUNTS],
    /// Each lane's game as it began, with its seed.
    openings: [(Outcome, u64); MAX_LANES],
}

impl Ledger {
    pub fn empty() -> Self {
        Self { playing: 0, totals: [[0; _]; _], openings: [(Outcome::casual(MAX_PLAYERS, 0), 0); _] }
    }

    /// How many games are under way.
    #[inline(always)]
    pub fn games(&self) -> usize {
        self.playing.count_ones() as usize
    }

    /// Empties the byte counters into the totals, and stops games that have passed the limit.
    #[inline(always)]
    pub fn flush<S: Simd>(&mut self, pack: &mut Pack<S>, throw_limit: u32) {
        for (totals, counts) in self.totals.iter_mut().zip(&mut pack.games.counts) {
            for (totals, counts) in
                totals.as_chunks_mut::<8>().0.iter_mut().zip(counts.as_slice().as_chunks::<8>().0)
            {
                *totals = std::array::from_fn(|lane| totals[lane] + u32::from(counts[lane] as u8));
            }
            *counts = Bytes::splat(counts.simd(), 0);
        }
        let throws = &self.totals[THROWS][..Bytes::<S>::LANES];
        if throws.iter().fold(0, |most, &throws| throws.max(most)) > throw_limit {
            for (lane, _) in throws.iter().enumerate().filter(|(_, throws)| **throws > throw_limit) {
                pack.games.turn.set_lane(lane, OVER);
            }
        }
    }

    /// Reports the games that are over, and starts the next ones in their lanes.
    #[inline(always)]
    pub fn harvest<S: Simd>(&mut self, pack: &mut Pack<S>, queue: &mut Queue<'_, '_>) -> Result<()> {
        let free = pack.free_lanes();
        for lane in set_bits(free & self.playing) {
            (queue.sink)(&self.outcome(pack, &queue.shape, lane))?;
        }
        self.playing &= !free;
        for (lane, start) in set_bits(free).zip(&mut queue.starts) {
            pack.begin(lane, &start);
            for totals in &mut self.totals {
                totals[lane] = 0;
            }
            self.openings[lane] = (start.opening, start.game_seed);
            self.playing |= 1 << lane;
        }
        Ok(())
    }

    /// Moves games here from another pack, for as long as there is room.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, pack: &mut Pack<S>, other: &mut Self, other_pack: &mut Pack<S>) {
        for (lane, from) in set_bits(pack.free_lanes()).zip(set_bits(other.playing)) {
            pack.take(lane, other_pack, from);
            for (mine, theirs) in self.totals.iter_mut().zip(&other.totals) {
                mine[lane] = theirs[from];
            }
            self.openings[lane] = other.openings[from];
            self.playing |= 1 << lane;
            other.playing &= !(1 << from);
        }
    }

    #[inline(always)]
    fn count<S: Simd>(&self, pack: &Pack<S>, index: usize, lane: usize) -> u32 {
        self.totals[index][lane] + u32::from(pack.games.counts[index].lane(lane) as u8)
    }

    #[inline(always)]
    fn outcome<S: Simd>(&self, pack: &Pack<S>, shape: &Shape, lane: usize) -> Outcome {
        let (mut outcome, _) = self.openings[lane];
        outcome.throws = self.count(pack, THROWS, lane);
        for seat in 0..MAX_PLAYERS {
            outcome.places[seat] = pack.games.places[seat].lane(lane) as u8;
            outcome.captures_made[seat] = self.count(pack, MADE + seat, lane);
            outcome.captures_suffered[seat] = self.count(pack, SUFFERED + seat, lane);
        }
        if shape.finish == Finish::Places {
            outcome.place_the_last();
        } else if shape.options.teams {
            outcome.credit_partners();
        }
        outcome
    }

    /// The number of a lane's game, and the seed of its next decision.
    pub fn identity<S: Simd>(&self, pack: &Pack<S>, lane: usize) -> (u64, DecisionSeed) {
        let (opening, game_seed) = &self.openings[lane];
        (opening.game, DecisionSeed::InGame(*game_seed, self.count(pack, THROWS, lane)))
    }
}
