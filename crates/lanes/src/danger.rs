//! The chance that a piece could be captured; the twin of `game/ludo/danger.rs`.

use fearless_simd::prelude::*;
use ludolab_core::game::chance_of_escape;
use ludolab_core::game::{MAX_PIECES, USUAL_ARMS as MAX_PLAYERS};

use crate::vector::{Bytes as LaneBytes, out_of_line, per_piece};
use crate::view::{MAX_OPPONENTS, NOWHERE, Pieces, View};

/// A byte for each piece where it is, and then for each where it ends.
type Squares<S> = [LaneBytes<S>; 2 * MAX_PIECES];

#[inline(always)]
fn discount(escapes: &mut [i8], ways: &[i8]) {
    for (escape, &ways) in escapes.iter_mut().zip(ways) {
        *escape = chance_of_escape((*escape as u8).into(), (ways as u8).into()) as i8;
    }
}

impl<S: Simd> View<'_, S> {
    /// For each piece where it is, and where it ends.
    #[inline(always)]
    pub fn hit_chances(&self, to: &Pieces<S>) -> [Pieces<S>; 2] {
        let mut ways: [Squares<S>; MAX_OPPONENTS] = [[self.zero; _]; _];
        for (nth, ways) in ways.iter_mut().enumerate().take(self.shape.players - 1) {
            if self.shape.is_partner(nth) {
                continue;
            }
            let mut targets: Squares<S> = [self.zero; _];
            for (index, (target, &square)) in targets.iter_mut().zip(self.mine.iter().chain(to)).enumerate() {
                let own = square.count_among(self.mine) + i8::from(index >= MAX_PIECES);
                let seen = self.seen_by(nth, square);
                *target = (seen.gt(-1) & self.is_exposed(square, own, seen.eq(0))).select(seen, i8::MIN);
            }
            *ways = self.ways_to_reach(nth, &targets);
        }
        if self.options.teams {
            let [next, _, last] = &mut ways;
            for (next, last) in next.iter_mut().zip(last) {
                *next = self.is_all_home(self.theirs(0)).select(*last, *next);
                *last = self.is_all_home(self.theirs(2)).select(*next, *last);
            }
        }
        let mut escapes: Squares<S> = [self.all(100); _];
        for ways in &ways[..self.shape.players - 1] {
            for (escapes, ways) in escapes.iter_mut().zip(ways) {
                out_of_line!(self.simd => discount(escapes.0.as_mut_slice(), ways.0.as_slice()));
            }
        }
        [
            per_piece!(piece => self.all(100) - escapes[piece]),
            per_piece!(piece => self.all(100) - escapes[MAX_PIECES + piece]),
        ]
    }

    /// Of the 36 pairs of throws, those with which the `nth` opponent can land on each of its `targets`.
    #[inline(always)]
    fn ways_to_reach(&self, nth: usize, targets: &Squares<S>) -> Squares<S> {
        let mut table = *self.table();
        for (ahead, pieces) in table.iter_mut().enumerate().take(self.shape.players) {
            *pieces = self.table()[(1 + nth + ahead) % self.shape.players % MAX_PLAYERS];
        }
        let seat = self.shape.opponent(self.seat, nth);
        let sixes = self.arrivals(&table, seat, 6);
        let has_six =
            sixes[0].ne(NOWHERE) | sixes[1].ne(NOWHERE) | sixes[2].ne(NOWHERE) | sixes[3].ne(NOWHERE);
        let mut ways: Squares<S> = [self.zero; _];
        for die in 1..7 {
            let first = self.arrivals(&table, seat, die);
            let mut hits_second = [self.none(); 2 * MAX_PIECES];
            for ((ways, hits_second), target) in ways.iter_mut().zip(&mut hits_second).zip(targets) {
                let hits = target.is_among(&first);
                *ways = hits.select(*ways + 6, *ways);
                *hits_second = hits & !has_six;
            }
            if !self.options.again_on.six {
                continue;
            }
            for (piece, &six) in sixes.iter().enumerate().take(self.options.pieces.into()) {
                let stood = table[0][piece];
                table[0][piece] = six.eq(NOWHERE).select(stood, six);
                let second = self.arrivals(&table, seat, die);
                table[0][piece] = stood;
                for (hits_second, target) in hits_second.iter_mut().zip(targets) {
                    *hits_second |= six.ne(NOWHERE) & target.is_among(&second);
                }
            }
            for ((ways, hits_second), target) in ways.iter_mut().zip(hits_second).zip(targets) {
                *ways = ways.count(hits_second & !target.is_among(&sixes));
            }
        }
        ways
    }

    /// Where `die` takes each piece of `seat`, who is first at the `table`; [`NOWHERE`] if it may not move.
    #[inline(always)]
    fn arrivals(&self, table: &[Pieces<S>; MAX_PLAYERS], seat: usize, die: i8) -> Pieces<S> {
        out_of_line!(self.simd => {
            let view = View::new(self.zero, self.shape, table, seat);
            let moves = view.moves_before_compulsory_capture(self.all(die));
            let to = view.after_repulse(&moves.to);
            per_piece!(piece => moves.forbidden[piece].select(NOWHERE, to[piece]))
        })
    }
}
