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
    /// The turns before points are counted: the low byte and the high.
    pub turns_left: [Bytes<S>; 2],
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
            places: [zero; MAX_PLAYERS],
            counts: [zero; COUNTS],
            turns_left: [zero; 2],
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
        let mut helps = Mask::splat(simd, false);
        if options.teams {
            helps = View::new(self.zero, shape, &self.pieces, seat).is_all_home(&self.pieces[0]);
            self.turn_table(shape, seat, helps);
        }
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
        let finished = throwing & view.has_finished(&mine);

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
        if options.teams {
            self.turn_table(shape, seat, helps);
        }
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
        if options.turns > 0 {
            let is_up = self.count_turn(turn_ends & !finished);
            if is_up.bits() != 0 {
                let next = shape.opponent(seat, 0);
                turn.seat =
                    out_of_line!(simd => self.count_points(shape, next, is_up)).select(OVER, turn.seat);
            }
        }
    }

    /// Turns the table half round in some lanes, so that a partner's pieces are the mover's. Twice undoes it.
    #[inline(always)]
    fn turn_table(&mut self, shape: &Shape, seat: usize, lanes: Mask<S>) {
        let [a, b, c, d] = self.pieces;
        self.pieces = [
            per_piece!(piece => lanes.select(c[piece], a[piece])),
            per_piece!(piece => lanes.select(d[piece], b[piece])),
            per_piece!(piece => lanes.select(a[piece], c[piece])),
            per_piece!(piece => lanes.select(b[piece], d[piece])),
        ];
        let next = SUFFERED + shape.opponent(seat, 0);
        let last = SUFFERED + shape.opponent(seat, 2);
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

    /// Gives the win to the one side with the most points, or else adds a round. Says where there is a winner.
    #[inline(always)]
    fn count_points(&mut self, shape: &Shape, next: usize, lanes: Mask<S>) -> Mask<S> {
        let leaders = View::new(self.zero, shape, &self.pieces, next).leaders();
        for (ahead, &leads) in leaders.iter().enumerate().take(shape.players) {
            let place = &mut self.places[(next + ahead) % shape.players];
            *place = (lanes & leads).select(1, *place);
        }
        self.turns_left[0] = lanes.select(shape.players as i8, self.turns_left[0]);
        lanes & any(&leaders)
    }

    #[inline(always)]
    pub fn capture_and_move_along(
        &mut self,
        shape: &Shape,
        seat: usize,
        strike: &Strike<S>,
        mine: Pieces<S>,
    ) {
        let mut made = self.counts[MADE + seat];
        let partners = self.pieces[2];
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
        if shape.options.teams {
            self.pieces[1] = partners;
        }
        self.counts[MADE + seat] = made;
        self.pieces[(shape.players - 1) % MAX_PLAYERS] = mine;
    }

    /// Says where that decides the game.
    #[inline(always)]
    pub fn award_place(&mut self, shape: &Shape, seat: usize, finished: Mask<S>) -> Mask<S> {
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
