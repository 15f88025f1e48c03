//! What a throw did, or why it did nothing, in words.

use super::Ludo;
use crate::game::{Move, Position, Square, YARD};

impl Ludo {
    pub(super) fn narration(&self, position: &Position, die: u8, chosen: Option<Move>) -> String {
        let Some(Move { from, to, .. }) = chosen else {
            return if self.is_lost(position, die) { "a third six, lost" } else { "no move" }.to_owned();
        };
        let reach = from + die as Square;
        match (from, to) {
            (YARD, _) => "enters".to_owned(),
            (_, YARD) => format!("{from} is sent back to the yard"),
            _ if to == reach => format!("{from} to {to}"),
            _ if reach > self.board.end => format!("{from} bounces to {to}"),
            _ if self.is_star(reach) => format!("{from} to {to} by a star"),
            _ => format!("{from} is shunted to {to}"),
        }
    }

    pub(super) fn what_stops(&self, position: &Position, die: u8) -> &'static str {
        let is_idle = |&square: &Square| square == YARD || square == self.board.end;
        if self.is_lost(position, die) {
            "the third six in a row is lost"
        } else if position.pieces(position.owner()).iter().all(is_idle)
            && !self.options.enter_on.contains(die)
        {
            "no piece is out, and this throw does not enter one"
        } else {
            "each piece is blocked, would overshoot the end, or cannot enter"
        }
    }
}
