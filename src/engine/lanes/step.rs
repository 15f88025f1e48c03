//! One seat's throw in every lane where it is that seat's turn; the twin of `game/turn.rs`.

use fearless_simd::Simd;

use super::dice::Throws;
use super::features::Columns;
use super::moves::{PerPiece, any};
use super::plan::Plan;
use super::score::{break_tie, keep_best};
use super::vector::{Bytes, Mask, per_piece};
use super::view::{NOWHERE, Pieces, Shape, View, for_opponents};
use crate::engine::Finish;
use crate::game::{Home, MAX_PIECES, MAX_PLAYERS, YARD};

/// The turn of a lane whose game is over, or that has none.
pub const OVER: i8 = -1;

/// The indexes of [`Games::counts`]. Captures have one per seat.
pub const THROWS: usize = 0;
pub const MADE: usize = 1;
pub const SUFFERED: usize = MADE + MAX_PLAYERS;
pub const COUNTS: usize = SUFFERED + MAX_PLAYERS;

/// A game in every lane.
pub struct Games<S: Simd> {
    pub pieces: [Pieces<S>; MAX_PLAYERS],
    /// The seat to throw, or [`OVER`].
    pub turn: Bytes<S>,
    pub sixes: Bytes<S>,
    pub tries_used: Bytes<S>,
    /// Each seat's place, or 0.
    pub places: [Bytes<S>; MAX_PLAYERS],
    /// Unsigned, and emptied by the kernel before they can overflow.
    pub counts: [Bytes<S>; COUNTS],
}

/// Of the `squares`, that of the chosen piece; [`NOWHERE`] if there is none.
#[inline(always)]
fn of_chosen<S: Simd>(chosen: &PerPiece<S>, squares: &Pieces<S>) -> Bytes<S> {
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
            turn: Bytes::splat(simd, OVER),
            sixes: zero,
            tries_used: zero,
            places: [zero; MAX_PLAYERS],
            counts: [zero; COUNTS],
        }
    }

    #[inline(always)]
    pub fn step(
        &mut self,
        shape: &Shape,
        seat: usize,
        throws: Throws<S>,
        plan: &Plan,
        columns: &mut Columns<S>,
    ) {
        let (simd, options) = (self.turn.simd(), &shape.options);
        let view = View::new(simd, shape, &self.pieces, seat);
        let on_turn = self.turn.eq(seat as i8);
        let skipped = match shape.finish {
            Finish::Winner => view.none(),
            Finish::Places => on_turn & self.places[seat].gt(0),
        };
        let throwing = on_turn & throws.die.gt(0) & !skipped;
        let six = throws.die.eq(6);
        let lost = if options.third_six_lost { six & self.sixes.eq(2) } else { view.none() };

        let mut moves = view.legal_moves(throwing & !lost, throws.die);
        if !plan.terms.is_empty() {
            view.measure(plan, throws.die, &moves.to, columns);
            keep_best(simd, plan, columns, &mut moves.legal);
        }
        let chosen = break_tie(&moves.legal, throws.tie_break);
        let arrival = of_chosen(&chosen, &moves.to);
        let strike = view.strike(arrival);
        let to = strike.repelled.select(YARD, arrival);
        let mine = per_piece!(piece => chosen[piece].select(to, view.mine[piece]));
        let finished =
            throwing & mine[0].min(mine[1]).min(mine[2].min(mine[3])).gt(view.board.first_finished - 1);

        let mut again = if options.again_on.six { six } else { view.none() };
        if options.again_on.capture {
            again |= view.captures(&strike).gt(0);
        }
        if options.again_on.finish {
            again |= view.finishes(of_chosen(&chosen, view.mine), to);
        }
        if options.tries > 1 {
            let moved = any(&chosen);
            let uses_a_try = throwing & !moved & !again & view.is_waiting();
            self.tries_used = moved.select(0, self.tries_used.count(uses_a_try));
            again |= uses_a_try & self.tries_used.lt(options.tries as i8);
        }

        self.pieces[seat] = mine;
        let mut made = self.counts[MADE + seat];
        for_opponents!(nth in shape => {
            let opponent = shape.opponent(seat, nth);
            let mut victims = Bytes::splat(simd, 0);
            for theirs in &mut self.pieces[opponent] {
                let is_hit = theirs.eq(strike.squares[nth]);
                *theirs = is_hit.select(YARD, *theirs);
                victims = victims.count(is_hit);
            }
            self.counts[SUFFERED + opponent] = self.counts[SUFFERED + opponent] + victims;
            made = made + victims;
        });
        self.counts[MADE + seat] = made;
        self.counts[THROWS] = self.counts[THROWS].count(throwing);

        let turn_ends = throwing & (!again | lost | finished);
        if options.third_six_lost {
            self.sixes = throwing.select((six & !turn_ends).select(self.sixes + 1, 0), self.sixes);
        }
        if options.tries > 1 {
            self.tries_used = turn_ends.select(0, self.tries_used);
        }
        self.turn = (turn_ends | skipped).select(shape.opponent(seat, 0) as i8, self.turn);
        self.award_place(shape, seat, finished);
    }

    #[inline(always)]
    fn award_place(&mut self, shape: &Shape, seat: usize, finished: Mask<S>) {
        let mut place = Bytes::splat(self.turn.simd(), 1);
        if shape.finish == Finish::Places {
            for &other in &self.places {
                place = place.count(other.gt(0));
            }
        }
        self.places[seat] = finished.select(place, self.places[seat]);
        let is_decided = finished & place.eq(shape.finish.finishers(shape.players) as i8);
        self.turn = is_decided.select(OVER, self.turn);
    }
}

impl<S: Simd> View<'_, S> {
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
