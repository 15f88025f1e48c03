//! One register of games, with their dice.

use fearless_simd::Simd;
use ludolab_core::game::{Ludo, MAX_PLAYERS, Options, Position, Rules};

use crate::dice::{Dice, Throws};
use crate::queue::{Queue, Start};
use crate::shape::WIDE;
use crate::step::{Games, OVER, Offer, counts_for};
use crate::vector::{Bytes, Mask};

/// The most packs that are played side by side, and the most games in them. Those are enough to gather, still fit
/// the first cache, and are as large a batch as outside bots are promised.
pub const PACKS: usize = 8;
pub const GAMES_AT_ONCE: usize = 256;

/// [`Games::last_throw`], for a game that has so many throws left.
#[inline(always)]
pub fn last_throw(left: u32) -> i8 {
    left.min(i8::MAX as u32) as i8
}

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
    pub fn begin<const ROOM: usize>(&mut self, lane: usize, start: &Start<'_>, queue: &Queue<'_, '_>) {
        let games = &mut self.games;
        let squares = start.position.placings().as_flattened();
        for (pieces, &square) in games.pieces[..=ROOM].as_flattened_mut().iter_mut().zip(squares) {
            pieces.set_lane(lane, square);
        }
        for counts in &mut games.counts[..counts_for(ROOM)] {
            counts.set_lane(lane, 0);
        }
        for places in &mut games.places[..=ROOM] {
            places.set_lane(lane, 0);
        }
        for (strategies, &strategy) in games.strategies[..=ROOM].iter_mut().zip(&start.strategies) {
            strategies.set_lane(lane, strategy as i8);
        }
        games.last_throw.set_lane(lane, last_throw(queue.throw_limit));
        games.answer.set_lane(lane, 0);
        games.turn.set_lane(lane, start.opening.first as i8);
        games.sixes.set_lane(lane, start.position.sixes() as i8);
        games.tries_used.set_lane(lane, start.position.tries_used() as i8);
        for (bytes, byte) in games.turns_left.iter_mut().zip(start.position.turns_left().to_le_bytes()) {
            bytes.set_lane(lane, byte as i8);
        }
        self.dice.seed(lane, start.game_seed);
        if ROOM == WIDE && queue.facts.options.keeps_captures() {
            self.set_captures(lane, queue.rules, start.position);
        }
    }

    fn set_captures(&mut self, lane: usize, rules: &Rules, position: &Position) {
        let mut lapping = 0;
        for (seat, bytes) in self.games.captures.iter_mut().enumerate().take(position.players()) {
            let captures = rules.captures_kept(position, seat).unwrap_or(0);
            lapping |= i8::from(captures == 0) << seat;
            for (bytes, byte) in bytes.iter_mut().zip(captures.to_le_bytes()) {
                bytes.set_lane(lane, byte as i8);
            }
        }
        self.games.lapping.set_lane(lane, lapping);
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

    /// Where the `strategy` with this index is in `seat`, and has two or more moves on offer.
    #[inline(always)]
    pub fn choosing(&self, seat: usize, strategy: usize) -> Mask<S> {
        let legal = self.offer.legal;
        legal.bit_and(legal - 1).gt(0) & self.games.strategies[seat].eq(strategy as i8)
    }

    /// The position in one lane, between rounds, with `seat` to throw. `blank` is any position of this table.
    #[inline]
    pub fn position(
        &self,
        ludo: &Ludo,
        options: &Options,
        mut blank: Position,
        seat: usize,
        lane: usize,
    ) -> Position {
        let games = &self.games;
        let byte = |bytes: &Bytes<S>| bytes.lane(lane) as u8;
        for (seat, pieces) in games.pieces.iter().enumerate().take(blank.players()) {
            *blank.placing_mut(seat) = pieces.each_ref().map(|piece| piece.lane(lane));
            if options.capture_before_home {
                blank.set_captures(seat, (!byte(&games.lapping) >> seat & 1).into());
            } else if options.keeps_captures() {
                blank.set_captures(seat, games.captures_kept(seat, lane));
            }
        }
        let turns_left = u16::from_le_bytes(games.turns_left.each_ref().map(byte));
        ludo.at_turn(blank.within_turn(byte(&games.sixes), byte(&games.tries_used)), seat, turns_left)
    }
}
