//! The features that tell how the race stands, and how the mover's pieces lie.

use super::Situation;
use crate::game::Move;

impl Situation<'_> {
    pub(super) fn victim_rank(&self, chosen: Move) -> i32 {
        let victims = self.rules.victims(self.position, chosen);
        let losers = self.position.opponents().filter(|&seat| victims[seat].count > 0);
        losers.map(|seat| self.position.rank(seat)).min().unwrap_or(0)
    }

    pub(super) fn gap_after(&self, Move { piece, to, .. }: Move) -> i32 {
        let board = self.rules.board;
        let others = (0..)
            .zip(self.position.pieces(self.position.owner()))
            .filter(|&(index, &other)| index != piece && board.on_track(other));
        let gap = others.map(|(_, other)| other.abs_diff(to)).min();
        gap.filter(|_| board.on_track(to)).map_or(0, i32::from)
    }
}
