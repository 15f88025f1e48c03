//! The chance that a piece could be captured, found by trying each opponent's throws.

use super::{LudoMoves, Situation};
use crate::game::{Move, Position, Square};

/// A chance, in whole percent, of being missed; and then also by an opponent who hits in `ways` of 36.
#[inline(always)]
pub fn chance_of_escape(so_far: u16, ways: u16) -> u16 {
    (so_far * (36 - ways) + 18) / 36
}

impl Situation<'_> {
    /// `arriving` is 1 if the piece is not yet among the mover's on the square.
    pub(super) fn hit_chance(&self, square: Square, arriving: usize) -> i32 {
        let position = self.position;
        let own = position.count_at(position.owner(), square) + arriving;
        let ways = |seat| {
            let seen = self.rules.board.seen_by(position.players(), position.owner(), square, seat);
            let exposed = seen.filter(|&seen| self.rules.is_exposed(square, own, seen == 0));
            exposed.map_or(0, |seen| self.ways_to_reach(seat, seen))
        };
        let hunters = position.opponents().map(|seat| self.rules.moved_by(position, seat));
        100 - i32::from(hunters.map(ways).fold(100, chance_of_escape))
    }

    /// Of the 36 pairs of throws, those with which `seat` can land on its own `target`.
    fn ways_to_reach(&self, seat: usize, target: Square) -> u16 {
        let start = Position { sixes: 0, ..self.position.turned_to(seat) };
        let moves = |position: &Position, die| -> LudoMoves {
            self.rules.moves_before_compulsory_capture(position, die)
        };
        let hits = |position: &Position, die| moves(position, die).iter().any(|legal| legal.to == target);
        let outright = (1..=6).filter(|&die| hits(&start, die)).count();
        if !self.rules.options.again_on.six || hits(&start, 6) {
            return 6 * outright as u16;
        }
        let sixes = moves(&start, 6);
        let after = |six: &Move| {
            let mut position = start;
            position.squares[seat][usize::from(six.piece)] = six.to;
            position
        };
        let hits_second = |&die: &u8| match sixes.is_empty() {
            true => hits(&start, die),
            false => sixes.iter().any(|six| hits(&after(six), die)),
        };
        (6 * outright + (1..=6).filter(hits_second).count()) as u16
    }
}
