//! One seat's throw in every lane where it is that seat's turn; the twin of `game/turn.rs`.

use fearless_simd::Simd;
use ludolab_core::game::{Home, MAX_PIECES, MAX_PLAYERS, YARD};
use ludolab_core::play::Finish;

use crate::contact::Strike;
use crate::dice::Throws;
use crate::features::Columns;
use crate::machine::{Slots, preferred};
use crate::moves::{PerPiece, any};
use crate::score::{NO_MOVE, break_tie, keep_best};
use crate::scoring::{Scoring, has_lone_victims};
use crate::vector::{Bytes, Mask, out_of_line, per_piece};
use crate::view::{NOWHERE, Pieces, Shape, View, for_opponents};

/// The turn of a lane whose game is over, or that has none.
pub const OVER: i8 = -1;

/// The indexes of [`Games::counts`]. Captures have one per seat.
pub const THROWS: usize = 0;
pub const MADE: usize = 1;
pub const SUFFERED: usize = MADE + MAX_PLAYERS;
pub const COUNTS: usize = SUFFERED + MAX_PLAYERS;

/// Whose turn it is in every lane. It is apart from [`Games`] so that it can stay in registers.
#[derive(Clone, Copy)]
pub struct Turn<S: Simd> {
    /// The seat to throw, or [`OVER`].
    pub seat: Bytes<S>,
    pub sixes: Bytes<S>,
    pub tries_used: Bytes<S>,
}

/// A game in every lane.
pub struct Games<S: Simd> {
    /// From the seat that steps next; by seat, between rounds. Moving them along at each step gives
    /// them fixed addresses, and keeps the compiler from masked stores, which stall the next load.
    pub pieces: [Pieces<S>; MAX_PLAYERS],
    /// Each seat's place, or 0.
    pub places: [Bytes<S>; MAX_PLAYERS],
    /// Unsigned, and emptied by the kernel before they can overflow.
    pub counts: [Bytes<S>; COUNTS],
    /// For [`View::zero`].
    zero: Bytes<S>,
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
            zero: std::hint::black_box(zero),
            places: [zero; MAX_PLAYERS],
            counts: [zero; COUNTS],
        }
    }

    /// `slots` are given only in the loop that plays formulas.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "each is kept apart so that it can stay in registers")]
    pub fn step(
        &mut self,
        shape: &Shape,
        seat: usize,
        turn: &mut Turn<S>,
        throws: Throws<S>,
        scoring: &Scoring,
        columns: &mut Columns<S>,
        slots: Option<&mut Slots<S>>,
    ) {
        let simd = self.zero.simd();
        let options = &shape.options;
        let view = View::new(self.zero, shape, &self.pieces, seat);
        let on_turn = turn.seat.eq(seat as i8);
        let skipped = match shape.finish {
            Finish::Winner => view.none(),
            Finish::Places => on_turn & self.places[seat].gt(0),
        };
        let throwing = on_turn & throws.die.gt(0) & !skipped;
        let six = throws.die.eq(6);
        let lost = if options.third_six_lost { six & turn.sixes.eq(2) } else { view.none() };

        let mut moves = view.legal_moves(throws.die);
        let slots = slots.filter(|_| !scoring.routine.is_empty());
        if slots.is_some() || !scoring.terms.is_empty() {
            view.measure(scoring, throws.die, &moves.to, columns);
            if let Some(slots) = slots {
                let to = moves.to;
                let legal = moves.legal;
                out_of_line!(simd => view.measure_more(scoring, throws.die, &to, columns));
                moves.legal = out_of_line!(simd => preferred(scoring, columns, slots, &legal));
            } else {
                keep_best(simd, scoring, columns, &mut moves.legal);
            }
        }
        let chosen = break_tie(&moves.legal, (throwing & !lost).select(throws.tie_break, NO_MOVE));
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
            turn.tries_used = moved.select(0, turn.tries_used.count(uses_a_try));
            again |= uses_a_try & turn.tries_used.lt(options.tries as i8);
        }

        self.capture_and_move_along(shape, seat, &strike, mine);
        self.counts[THROWS] = self.counts[THROWS].count(throwing);

        let turn_ends = throwing & (!again | lost | finished);
        if options.third_six_lost {
            turn.sixes = throwing.select((six & !turn_ends).select(turn.sixes + 1, 0), turn.sixes);
        }
        if options.tries > 1 {
            turn.tries_used = turn_ends.select(0, turn.tries_used);
        }
        turn.seat = (turn_ends | skipped).select(shape.opponent(seat, 0) as i8, turn.seat);
        turn.seat = self.award_place(shape, seat, finished).select(OVER, turn.seat);
    }

    #[inline(always)]
    fn capture_and_move_along(&mut self, shape: &Shape, seat: usize, strike: &Strike<S>, mine: Pieces<S>) {
        let mut made = self.counts[MADE + seat];
        for_opponents!(nth in shape => {
            let theirs = self.pieces[1 + nth];
            let suffered = &mut self.counts[SUFFERED + shape.opponent(seat, nth)];
            let is_hit = per_piece!(piece => theirs[piece].eq(strike.squares[nth]));
            self.pieces[nth] = per_piece!(piece => is_hit[piece].select(YARD, theirs[piece]));
            if has_lone_victims(&shape.options) {
                *suffered = suffered.count(any(&is_hit));
                made = made.count(any(&is_hit));
            } else {
                let victims = self.zero.count(is_hit[0]).count(is_hit[1]).count(is_hit[2]).count(is_hit[3]);
                *suffered = *suffered + victims;
                made = made + victims;
            }
        });
        self.counts[MADE + seat] = made;
        self.pieces[(shape.players - 1) % MAX_PLAYERS] = mine;
    }

    /// Says where that decides the game.
    #[inline(always)]
    fn award_place(&mut self, shape: &Shape, seat: usize, finished: Mask<S>) -> Mask<S> {
        let mut place = Bytes::splat(self.zero.simd(), 1);
        if shape.finish == Finish::Places {
            for &other in &self.places {
                place = place.count(other.gt(0));
            }
        }
        self.places[seat] = finished.select(place, self.places[seat]);
        finished & place.eq(shape.finish.finishers(shape.players) as i8)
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
