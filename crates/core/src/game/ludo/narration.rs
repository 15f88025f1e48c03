//! What a throw did, or why it did nothing, in words.

use super::Ludo;
use super::strides::counted_out;
use crate::game::{Move, Position, Square, YARD, square_name};

impl Ludo {
    pub(super) fn idle_narration(&self, position: &Position, die: u8) -> String {
        if self.is_lost(position, die) { "a third six, lost" } else { "no move" }.to_owned()
    }

    pub(super) fn narration(&self, position: &Position, chosen: Move) -> String {
        let goes_round = self.ring.goes_round(position, position.owner());
        let reach = counted_out(self.board, chosen.from, chosen.value(), goes_round);
        let landing = chosen.landing();
        let [from, to] = [chosen.from, landing].map(square_name);
        let text = match (chosen.from, landing) {
            (YARD, _) => "enters".to_owned(),
            (_, YARD) => format!("{from} is sent back to the yard"),
            _ if landing == reach && reach < chosen.from => format!("{from} goes round to {to}"),
            _ if landing == reach => format!("{from} to {to}"),
            _ if reach > self.board.end => format!("{from} bounces to {to}"),
            _ if self.options.jumps.from(reach) == Some(landing) => {
                format!("{from} to {to} by a {}", if landing > reach { "ladder" } else { "snake" })
            }
            _ if self.is_star(reach) => format!("{from} to {to} by a star"),
            _ => format!("{from} is shunted to {to}"),
        };
        if chosen.to == landing { text } else { text + " and on to the centre" }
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
