//! One seat's throw in every lane where it is that seat's turn; the twin of `game/ludo/turn.rs`.

use std::slice::from_mut;

use fearless_simd::Simd;
use ludolab_core::game::{Home, MAX_PIECES, MAX_PLAYERS, YARD, partner_of};
use ludolab_core::play::Finish;

use crate::contact::Strike;
use crate::dice::Throws;
use crate::moves::PerPiece;
use crate::score::break_tie;
use crate::shape::{Shape, WIDE, for_opponents};
use crate::vector::{Bytes, Mask, per_piece};
use crate::view::{NOWHERE, Pieces, View};

/// The turn of a lane whose game is over, or that has none.
pub const OVER: i8 = -1;

/// That of a lane that waits for an answer.
pub const WAITING: i8 = -2;

/// The first index of [`Games::counts`]. Each seat's captures follow, so that a smaller table uses only the first few.
pub const THROWS: usize = 0;

#[inline(always)]
pub const fn made_by(seat: usize) -> usize {
    1 + 2 * seat
}

#[inline(always)]
pub const fn suffered_by(seat: usize) -> usize {
    2 + 2 * seat
}

/// How many counts a table has, with room for so many opponents.
#[inline(always)]
pub const fn counts_for(room: usize) -> usize {
    suffered_by(room) + 1
}

/// The moves that a seat's throw allows.
#[derive(Clone, Copy)]
pub struct Offer<S: Simd> {
    /// A bit for each piece that may move; none where it is not that seat's turn.
    pub legal: Bytes<S>,
    /// Where each would arrive, before being repelled.
    pub to: Pieces<S>,
    /// The pieces are a partner's, and the table is turned round until the move is played.
    helps: Mask<S>,
    pub throwing: Mask<S>,
}

impl<S: Simd> Offer<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let zero = Bytes::splat(simd, 0);
        let nowhere = Mask::splat(simd, false);
        Self { legal: zero, to: [zero; MAX_PIECES], helps: nowhere, throwing: nowhere }
    }
}

/// A game in every lane.
#[derive(Clone, Copy)]
pub struct Games<S: Simd> {
    /// From the seat that steps next; by seat, between rounds. Moving them along at each step gives
    /// them fixed addresses, and keeps the compiler from masked stores, which stall the next load.
    pub pieces: [Pieces<S>; MAX_PLAYERS],
    /// The seat to throw, [`OVER`] or [`WAITING`].
    pub turn: Bytes<S>,
    pub sixes: Bytes<S>,
    pub tries_used: Bytes<S>,
    /// Each seat's place, or 0.
    pub places: [Bytes<S>; MAX_PLAYERS],
    /// Unsigned, and flushed before they can overflow.
    pub counts: [Bytes<S>; counts_for(WIDE)],
    /// The count of throws at which the game is at its limit, or the largest byte while that is far off.
    pub last_throw: Bytes<S>,
    /// The turns before points are counted: the low byte and the high.
    pub turns_left: [Bytes<S>; 2],
    /// For each seat, the index of its strategy.
    pub strategies: [Bytes<S>; MAX_PLAYERS],
    /// The bit of the piece that a player who was asked has chosen, until it is moved; otherwise 0.
    pub answer: Bytes<S>,
    /// A bit for each seat whose pieces go round again.
    pub lapping: Bytes<S>,
    /// Each seat's captures where they earn points: the low byte and the high.
    pub captures: [[Bytes<S>; 2]; MAX_PLAYERS],
    /// For [`View::zero`].
    pub zero: Bytes<S>,
}

/// Of the `squares`, that of the chosen piece; [`NOWHERE`] if there is none.
#[inline(always)]
pub fn of_chosen<S: Simd>(chosen: &PerPiece<S>, squares: &Pieces<S>) -> Bytes<S> {
    let first_two = chosen[0].select(squares[0], chosen[1].select(squares[1], NOWHERE));
    chosen[2].select(squares[2], chosen[3].select(squares[3], first_two))
}

impl<S: Simd> Games<S> {
    /// Lanes with no game.
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        let zero = Bytes::splat(simd, 0);
        Self {
            pieces: [[zero; MAX_PIECES]; MAX_PLAYERS],
            zero: std::hint::black_box(zero),
            turn: Bytes::splat(simd, OVER),
            sixes: zero,
            tries_used: zero,
            places: [zero; MAX_PLAYERS],
            counts: [zero; _],
            last_throw: zero,
            turns_left: [zero; 2],
            strategies: [zero; MAX_PLAYERS],
            answer: zero,
            lapping: zero,
            captures: [[zero; 2]; _],
        }
    }

    /// Everything that belongs to a lane's game.
    #[inline(always)]
    pub fn parts(&mut self) -> [&mut [Bytes<S>]; 12] {
        let Self {
            pieces,
            turn,
            sixes,
            tries_used,
            places,
            counts,
            last_throw,
            turns_left,
            strategies,
            answer,
            lapping,
            captures,
            zero: _,
        } = self;
        [
            pieces.as_flattened_mut(),
            from_mut(turn),
            from_mut(sixes),
            from_mut(tries_used),
            places,
            counts,
            turns_left,
            strategies,
            from_mut(answer),
            from_mut(last_throw),
            from_mut(lapping),
            captures.as_flattened_mut(),
        ]
    }

    /// A seat's captures in one lane, where they earn points.
    #[inline(always)]
    pub fn captures_kept(&self, seat: usize, lane: usize) -> u16 {
        u16::from_le_bytes(self.captures[seat].each_ref().map(|byte| byte.lane(lane) as u8))
    }

    /// Ends the games that have had their last throw.
    #[inline(always)]
    pub fn stop_at_limit(&mut self) {
        self.turn = self.counts[THROWS].eq(self.last_throw).select(OVER, self.turn);
    }

    /// Begins a step, which [`play`](Self::play) ends.
    #[inline(always)]
    pub fn offer<const ROOM: usize>(
        &mut self,
        shape: Shape<'_, ROOM>,
        seat: usize,
        die: Bytes<S>,
        offer: &mut Offer<S>,
    ) {
        if shape.options.teams {
            offer.helps =
                View::new(self.zero, shape, &self.pieces, self.lapping, seat).is_all_home(&self.pieces[0]);
            self.turn_table(shape, seat, offer.helps);
        }
        let moves = View::new(self.zero, shape, &self.pieces, self.lapping, seat).legal_moves(die);
        offer.throwing = self.turn.eq(seat as i8) & die.gt(0) & !self.is_skipped(shape, seat);
        offer.legal = (offer.throwing & !self.is_lost(shape, die)).select(moves.legal(), 0);
        offer.to = moves.to;
    }

    /// Where the turn has come to a seat that has its place already.
    #[inline(always)]
    fn is_skipped<const ROOM: usize>(&self, shape: Shape<'_, ROOM>, seat: usize) -> Mask<S> {
        match shape.finish {
            Finish::Winner => Mask::splat(self.zero.simd(), false),
            Finish::Places => self.turn.eq(seat as i8) & self.places[seat].gt(0),
        }
    }

    #[inline(always)]
    fn is_lost<const ROOM: usize>(&self, shape: Shape<'_, ROOM>, die: Bytes<S>) -> Mask<S> {
        match shape.options.third_six_lost {
            true => die.eq(6) & self.sixes.eq(2),
            false => Mask::splat(self.zero.simd(), false),
        }
    }

    /// Plays whichever of the moves on offer wins the tie-break.
    #[inline(always)]
    pub fn play<const ROOM: usize>(
        &mut self,
        shape: Shape<'_, ROOM>,
        seat: usize,
        throws: &Throws<S>,
        offer: &Offer<S>,
    ) {
        let options = &shape.options;
        let view = View::new(self.zero, shape, &self.pieces, self.lapping, seat);
        let chosen = break_tie(offer.legal, throws.tie_break);
        let arrival = of_chosen(&chosen, &offer.to);
        let from = of_chosen(&chosen, view.mine);
        let strike = view.strike(from, arrival);
        let to = view.ending(&strike, arrival);
        let mine = per_piece!(piece => chosen[piece].select(to, view.mine[piece]));
        let finished = offer.throwing & view.has_finished(&mine);

        let mut again = if options.again_on.six { throws.die.eq(6) } else { view.none() };
        if options.again_on.finish {
            again |= view.finishes(from, to);
        }
        if options.tries > 1 {
            let moved = offer.legal.gt(0);
            let uses_a_try = offer.throwing & !moved & !again & view.is_waiting();
            self.tries_used = moved.select(0, self.tries_used.count(uses_a_try));
            again |= uses_a_try & self.tries_used.lt(options.tries as i8);
        }
        let captures = self.capture_and_move_along(shape, seat, &strike, mine);
        if ROOM == WIDE && options.keeps_captures() {
            self.keep_captures(shape, seat, captures);
        }
        if options.again_on.capture {
            again |= captures.gt(0);
        }
        if options.teams {
            self.turn_table(shape, seat, offer.helps);
        }
        let goes_on = again & !self.is_lost(shape, throws.die) & !finished;
        self.end_throw(shape, seat, throws.die, offer.throwing, goes_on, finished);
    }

    /// Remembers captures, where they open the way home or earn points.
    #[inline(always)]
    fn keep_captures<const ROOM: usize>(&mut self, shape: Shape<'_, ROOM>, seat: usize, captures: Bytes<S>) {
        if shape.board.has_laps {
            let side: i8 = 1 << seat | if shape.options.teams { 1 << partner_of(seat) } else { 0 };
            self.lapping = captures.gt(0).select(self.lapping.bit_and(!side), self.lapping);
        } else {
            let [low, high] = self.captures[seat];
            let carries = !low.le_unsigned(low + captures);
            let is_full = carries & high.eq(-1);
            self.captures[seat] = [is_full.select(-1, low + captures), high.saturating_add(carries.ones())];
        }
    }

    /// Counts the throw, and passes the turn on unless it `goes_on`.
    #[inline(always)]
    fn end_throw<const ROOM: usize>(
        &mut self,
        shape: Shape<'_, ROOM>,
        seat: usize,
        die: Bytes<S>,
        throwing: Mask<S>,
        goes_on: Mask<S>,
        finished: Mask<S>,
    ) {
        let options = &shape.options;
        let next = shape.opponent(seat, 0);
        let turn_ends = throwing & !goes_on;
        self.counts[THROWS] = self.counts[THROWS].count(throwing);
        if options.third_six_lost {
            self.sixes = throwing.select((die.eq(6) & goes_on).select(self.sixes + 1, 0), self.sixes);
        }
        if options.tries > 1 {
            self.tries_used = turn_ends.select(0, self.tries_used);
        }
        self.turn = (turn_ends | self.is_skipped(shape, seat)).select(next as i8, self.turn);
        if finished.bits() != 0 {
            self.turn = self.award_place(shape, seat, finished).select(OVER, self.turn);
        }
        if options.turns > 0 {
            let is_up = self.count_turn(turn_ends & !finished);
            if is_up.bits() != 0 {
                self.count_points(&shape, next, is_up.bits());
            }
        }
    }

    /// Turns the table half round in some lanes, so that a partner's pieces are the mover's. Twice undoes it.
    #[inline(always)]
    fn turn_table<const ROOM: usize>(&mut self, shape: Shape<'_, ROOM>, seat: usize, lanes: Mask<S>) {
        let [a, b, c, d, ..] = self.pieces;
        [self.pieces[0], self.pieces[1], self.pieces[2], self.pieces[3]] = [
            per_piece!(piece => lanes.select(c[piece], a[piece])),
            per_piece!(piece => lanes.select(d[piece], b[piece])),
            per_piece!(piece => lanes.select(a[piece], c[piece])),
            per_piece!(piece => lanes.select(b[piece], d[piece])),
        ];
        let next = suffered_by(shape.opponent(seat, 0));
        let last = suffered_by(shape.opponent(seat, 2));
        let suffered = [self.counts[next], self.counts[last]];
        self.counts[next] = lanes.select(suffered[1], suffered[0]);
        self.counts[last] = lanes.select(suffered[0], suffered[1]);
    }

    /// Says where that was the last turn.
    #[inline(always)]
    fn count_turn(&mut self, lanes: Mask<S>) -> Mask<S> {
        let [low, high] = &mut self.turns_left;
        *high = (lanes & low.eq(0)).select(*high - 1, *high);
        *low = lanes.select(*low - 1, *low);
        lanes & low.bit_or(*high).eq(0)
    }

    /// Gives the number of pieces captured.
    #[inline(always)]
    pub fn capture_and_move_along<const ROOM: usize>(
        &mut self,
        shape: Shape<'_, ROOM>,
        seat: usize,
        strike: &Strike<S, ROOM>,
        mine: Pieces<S>,
    ) -> Bytes<S> {
        let mut captures = Bytes::splat(self.zero.simd(), 0);
        let partners = self.pieces[2];
        for_opponents!(nth in shape => {
            let mut victims = self.zero;
            for piece in 0..MAX_PIECES {
                let theirs = self.pieces[1 + nth][piece];
                let is_hit = theirs.eq(strike.squares[nth]);
                self.pieces[nth][piece] = is_hit.select(YARD, theirs);
                victims = victims.count(is_hit);
            }
            let suffered = &mut self.counts[suffered_by(shape.opponent(seat, nth))];
            *suffered = *suffered + victims;
            captures = captures + victims;
        });
        if shape.options.teams {
            self.pieces[1] = partners;
        }
        self.pieces[shape.index(shape.players - 1)] = mine;
        self.counts[made_by(seat)] = self.counts[made_by(seat)] + captures;
        captures
    }

    /// Says where that decides the game.
    #[inline(always)]
    pub fn award_place<const ROOM: usize>(
        &mut self,
        shape: Shape<'_, ROOM>,
        seat: usize,
        finished: Mask<S>,
    ) -> Mask<S> {
        let mut place = Bytes::splat(self.zero.simd(), 1);
        if shape.finish == Finish::Places {
            for &other in &self.places[..=ROOM] {
                place = place.count(other.gt(0));
            }
        }
        self.places[seat] = finished.select(place, self.places[seat]);
        finished & place.eq(shape.finish.finishers(&shape.options, shape.players) as i8)
    }
}

impl<S: Simd, const ROOM: usize> View<'_, S, ROOM> {
    /// Whether every piece that the mover has outside the yard is as far as it can ever go.
    #[inline(always)]
    fn is_waiting(&self) -> Mask<S> {
        let nearest_rest = match self.options.home {
            Home::Centre => self.all(self.board.end),
            Home::Slots => self.all(YARD).count_among(self.mine) + self.board.first_finished,
        };
        nearest_rest.le_unsigned(self.rearmost())
    }
}
