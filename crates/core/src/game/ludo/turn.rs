//! Making a move, and deciding who throws next.

use super::Ludo;
use crate::game::{Effects, Home, MAX_PIECES, MAX_PLAYERS, Move, PieceSet, Position, YARD, partner_of};

impl Ludo {
    #[inline(always)]
    pub(super) fn play_throw(&self, position: &mut Position, die: u8, chosen: Option<Move>) -> Effects {
        let again_on = self.options.again_on;
        let is_lost = self.is_lost(position, die);
        let mut again = again_on.six & (die == 6);
        let mut effects = Effects::default();
        if let Some(chosen) = chosen {
            effects = self.move_piece(position, chosen);
            again |= self.earns_throw(chosen, &effects);
            position.tries_used = 0;
        } else if self.options.tries > 1 && !again && self.is_waiting(position) {
            position.tries_used += 1;
            again = position.tries_used < self.options.tries;
        }
        if again & !is_lost & !effects.mover_finished {
            position.sixes = if die == 6 && self.options.third_six_lost { position.sixes + 1 } else { 0 };
        } else {
            self.end_turn(position, &mut effects);
        }
        effects
    }

    /// Whether a move earns another throw by what it did.
    #[inline(always)]
    pub(super) fn earns_throw(&self, chosen: Move, effects: &Effects) -> bool {
        let (again_on, first_finished) = (self.options.again_on, self.board.first_finished);
        let finishes = (chosen.from < first_finished) & (chosen.to >= first_finished);
        (again_on.capture && effects.captures() > 0) | (again_on.finish & finishes)
    }

    #[inline]
    fn is_all_home(&self, position: &Position, seat: usize) -> bool {
        position.is_all_from(seat, self.board.first_finished)
    }

    /// Whose pieces a throw of `seat` moves.
    #[inline]
    pub(super) fn moved_by(&self, position: &Position, seat: usize) -> usize {
        if self.options.teams && self.is_all_home(position, seat) { partner_of(seat) } else { seat }
    }

    /// The same pieces at another turn. Nothing checks it.
    #[inline]
    pub fn at_turn(&self, position: Position, mover: usize, turns_left: u16) -> Position {
        Position { mover: mover as u8, owner: self.moved_by(&position, mover) as u8, turns_left, ..position }
    }

    #[inline(always)]
    pub(super) fn move_piece(&self, position: &mut Position, chosen: Move) -> Effects {
        let captured = match self.captured_pieces(position, chosen) {
            0 => [0; MAX_PLAYERS],
            victims => self.capture(position, victims),
        };
        position.squares[position.owner()][usize::from(chosen.piece) % MAX_PIECES] = chosen.to;
        let mover_finished = chosen.to >= self.board.first_finished && self.arrive(position);
        Effects { captured, mover_finished, won_on_points: None }
    }

    /// Follows a move that ends among the finished pieces, and says whether the mover has finished.
    fn arrive(&self, position: &mut Position) -> bool {
        position.owner = self.moved_by(position, position.mover()) as u8;
        self.goal.has_finished(position, position.mover())
    }

    /// Sends the victims to their yards, and counts them by seat.
    fn capture(&self, position: &mut Position, victims: PieceSet) -> [u8; MAX_PLAYERS] {
        if self.options.keeps_captures() {
            let mover = position.mover();
            position
                .set_captures(mover, position.captures(mover).saturating_add(victims.count_ones() as u16));
            self.settle_captures(position);
        }
        position.send_back(victims)
    }

    /// Where a capture opens the way home, it matters only whether a side has made one. A piece at home shows that it has.
    pub(super) fn settle_captures(&self, position: &mut Position) {
        let has_captured = |position: &Position, seat| {
            position.captures(seat) > 0
                || position.pieces(seat).iter().any(|&piece| piece > self.board.last_track)
        };
        for seat in (0..position.players()).filter(|_| self.board.has_laps) {
            let partner = if self.options.teams { partner_of(seat) } else { seat };
            position
                .set_captures(seat, (has_captured(position, seat) || has_captured(position, partner)).into());
        }
    }

    /// Whether every piece that the mover has outside the yard is as far as it can ever go.
    pub fn is_waiting(&self, position: &Position) -> bool {
        let out = || position.pieces(position.owner()).iter().filter(|&&piece| piece != YARD);
        let nearest_rest = match self.options.home {
            Home::Centre => self.board.end,
            Home::Slots => self.board.end + 1 - out().count() as i8,
        };
        out().all(|&piece| piece >= nearest_rest)
    }

    #[inline(always)]
    pub(super) fn end_turn(&self, position: &mut Position, effects: &mut Effects) {
        position.sixes = 0;
        position.tries_used = 0;
        let next = if position.mover + 1 == position.players { 0 } else { position.mover + 1 };
        match self.is_all_home(position, next.into()) {
            false => position.turn_to(next.into()),
            true => self.pass_to_finished(position, next),
        }
        if position.turns_left > 0 && !effects.mover_finished {
            effects.won_on_points = self.count_turn(position);
        }
    }

    /// A player with nothing left to move throws for a partner, or else is skipped.
    #[cold]
    fn pass_to_finished(&self, position: &mut Position, next: u8) {
        if self.options.teams {
            position.mover = next;
            position.owner = partner_of(next.into()) as u8;
        } else if let Some(next) = position.opponents().find(|&seat| !self.is_all_home(position, seat)) {
            position.turn_to(next);
        }
    }

    fn count_turn(&self, position: &mut Position) -> Option<u8> {
        position.turns_left -= 1;
        (position.turns_left == 0).then(|| self.goal.count_points(position))?.map(|side| side as u8)
    }
}
