//! The features that tell how the race stands, and how the mover's pieces lie.

use super::Decision;
use crate::game::{Move, Square, YARD};

impl Decision<'_> {
    fn mine(&self) -> &[Square] {
        self.position.pieces(self.position.owner())
    }

    /// How many of the mover's pieces pass a test.
    pub(super) fn own(&self, test: impl Fn(Square) -> bool) -> i32 {
        self.mine().iter().filter(|&&piece| test(piece)).count() as i32
    }

    /// With any partner's.
    fn total(&self, seat: usize) -> i32 {
        self.rules.pieces_of_side(&self.position, seat).map(|piece| i32::from(piece) + 1).sum()
    }

    pub(super) fn lead(&self) -> i32 {
        let highest = self.position.opponents().map(|seat| self.total(seat)).max();
        self.total(self.position.owner()) - highest.unwrap_or(0)
    }

    pub(super) fn rank(&self, seat: usize) -> i32 {
        let sides = 0..self.rules.sides(self.position.players());
        1 + sides.filter(|&other| self.total(other) > self.total(seat)).count() as i32
    }

    pub(super) fn victim_rank(&self, chosen: Move) -> i32 {
        let victims = self.rules.victims(&self.position, chosen);
        let losers = self.position.opponents().filter(|&seat| victims[seat].count > 0);
        losers.map(|seat| self.rank(seat)).min().unwrap_or(0)
    }

    pub(super) fn gap_after(&self, Move { piece, to, .. }: Move) -> i32 {
        let board = self.rules.board();
        let others =
            (0..).zip(self.mine()).filter(|&(index, &other)| index != piece && board.on_track(other));
        let gap = others.map(|(_, other)| other.abs_diff(to)).min();
        gap.filter(|_| board.on_track(to)).map_or(0, i32::from)
    }

    pub(super) fn jumps_by_star(&self, Move { from, .. }: Move) -> bool {
        let board = self.rules.board();
        let reach = from + self.die as Square;
        from != YARD
            && board.on_track(reach)
            && self.rules.options().stars.contains((reach % board.arm()) as u8)
    }
}
