//! One register of games, with their dice.

use fearless_simd::Simd;
use ludolab_core::dice::Throw;
use ludolab_core::game::{MAX_PLAYERS, Position, partner_of};

use crate::dice::{Dice, Throws};
use crate::queue::Start;
use crate::step::{Games, OVER, Offer};
use crate::vector::Bytes;

/// The most packs that are played side by side.
pub const MAX_PACKS: usize = 16;

#[derive(Clone, Copy)]
pub struct Pack<S: Simd> {
    pub games: Games<S>,
    pub dice: Dice<S>,
    /// This round's, by seat.
    pub throws: [Throws<S>; MAX_PLAYERS],
    /// The moves of the step that is under way.
    pub offer: Offer<S>,
}

impl<S: Simd> Pack<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        let throws = [Throws::of(Bytes::splat(simd, 0)); MAX_PLAYERS];
        Self { games: Games::empty(simd), dice: Dice::new(simd), throws, offer: Offer::none(simd) }
    }

    /// A bit for each lane whose game is over, or that has none.
    #[inline(always)]
    pub fn free_lanes(&self) -> u64 {
        self.games.turn.eq(OVER).bits()
    }

    #[inline(always)]
    pub fn draw_round(&mut self, players: usize) {
        for pair in self.throws.chunks_exact_mut(2).take(players.div_ceil(2)) {
            let slots = self.dice.draw_pair();
            pair[0] = Throws::of(slots[0]);
            pair[1] = Throws::of(slots[1]);
        }
    }

    /// Puts a new game in a lane, between rounds.
    #[inline(always)]
    pub fn begin(&mut self, lane: usize, start: &Start<'_>) {
        let games = &mut self.games;
        let squares = start.position.placings().as_flattened();
        for (pieces, &square) in games.pieces.as_flattened_mut().iter_mut().zip(squares) {
            pieces.set_lane(lane, square);
        }
        for counts in &mut games.counts {
            counts.set_lane(lane, 0);
        }
        for places in &mut games.places {
            places.set_lane(lane, 0);
        }
        games.turn.set_lane(lane, start.opening.first as i8);
        if let Some(position) = start.position.ludo() {
            games.sixes.set_lane(lane, position.sixes() as i8);
            games.tries_used.set_lane(lane, position.tries_used() as i8);
            for (bytes, byte) in games.turns_left.iter_mut().zip(position.turns_left().to_le_bytes()) {
                bytes.set_lane(lane, byte as i8);
            }
        }
        self.dice.seed(lane, start.game_seed);
    }

    /// Moves a game here from a lane of `other`, between rounds.
    #[inline(always)]
    pub fn take(&mut self, lane: usize, other: &mut Self, from: usize) {
        for (mine, theirs) in self.games.parts().into_iter().zip(other.games.parts()) {
            for (mine, theirs) in mine.iter_mut().zip(theirs) {
                mine.set_lane(lane, theirs.lane(from));
            }
        }
        self.dice.set_state(lane, other.dice.state(from));
    }

    /// The position and the throw behind the offer to `seat` in one lane. `blank` is any position of this table.
    #[inline]
    pub fn situation(&self, blank: Position, seat: usize, lane: usize) -> (Position, Throw) {
        let games = &self.games;
        let byte = |bytes: &Bytes<S>| bytes.lane(lane) as u8;
        let owner = if byte(&self.offer.helps) == 0 { seat } else { partner_of(seat) };
        let mut position = blank.within_turn(byte(&games.sixes), byte(&games.tries_used)).at_turn(
            seat,
            owner,
            u16::from_le_bytes(games.turns_left.each_ref().map(byte)),
        );
        for (seat, pieces) in (owner..blank.players()).chain(0..owner).zip(&games.pieces) {
            *position.placing_mut(seat) = pieces.each_ref().map(|piece| piece.lane(lane));
        }
        let throws = &self.throws[seat];
        (position, Throw { die: byte(&throws.die), tie_break: byte(&throws.tie_break) })
    }
}
