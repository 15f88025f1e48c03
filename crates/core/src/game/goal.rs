//! Who is on whose side, and who has won: by finishing pieces, or on points.

use std::ops::RangeInclusive;

use super::{MAX_PLAYERS, Position, Rules, Square};

/// The seat opposite at a table of four, which with teams is on the same side.
#[inline]
pub const fn partner_of(seat: usize) -> usize {
    seat ^ 2
}

impl Rules {
    /// The seats that `players` strategies fill. With teams, each of two plays both seats of a side.
    #[inline]
    pub fn seats(&self, players: usize) -> usize {
        if self.options.teams && players == 2 { MAX_PLAYERS } else { players }
    }

    /// How many sides can win at a table of `players`. Side *n* has seat *n*.
    #[inline]
    pub fn sides(&self, players: usize) -> usize {
        if self.options.teams && players == MAX_PLAYERS { 2 } else { players }
    }

    /// The numbers of seats that a table can have.
    pub fn table_sizes(&self) -> RangeInclusive<usize> {
        self.seats(2)..=MAX_PLAYERS
    }

    /// The side that a seat is on.
    #[inline]
    pub fn side_of(&self, seat: usize) -> usize {
        if self.options.teams { seat % 2 } else { seat }
    }

    /// The pieces of a seat, and then of any partner.
    #[inline]
    pub(crate) fn pieces_of_side<'a>(
        &self,
        position: &'a Position,
        seat: usize,
    ) -> impl Iterator<Item = Square> + use<'a> {
        let partners = if self.options.teams { position.pieces(partner_of(seat)) } else { &[] };
        position.pieces(seat).iter().chain(partners).copied()
    }

    /// Whether every one of a seat's own pieces is finished.
    #[inline]
    pub(crate) fn is_all_home(&self, position: &Position, seat: usize) -> bool {
        let [a, b, c, d] = position.squares[seat];
        a.min(b).min(c.min(d)) >= self.board.first_finished
    }

    /// Whose pieces a throw of `seat` moves.
    #[inline]
    pub(crate) fn moved_by(&self, position: &Position, seat: usize) -> usize {
        if self.options.teams && self.is_all_home(position, seat) { partner_of(seat) } else { seat }
    }

    /// Whether a seat, with any partner, has finished every piece, or as many as `win_with`.
    #[inline]
    pub fn has_finished(&self, position: &Position, seat: usize) -> bool {
        if self.options.is_plain_race() {
            return self.is_all_home(position, seat);
        }
        let finished =
            self.pieces_of_side(position, seat).filter(|&piece| piece >= self.board.first_finished);
        finished.count() >= self.options.pieces_to_win().into()
    }

    /// The points of a seat, with any partner's: each piece's position, and a bonus for each that is finished.
    pub fn points(&self, position: &Position, seat: usize) -> u16 {
        self.pieces_of_side(position, seat).map(|piece| self.points_of_piece(piece)).sum()
    }

    #[inline]
    pub(crate) fn points_of_piece(&self, piece: Square) -> u16 {
        piece.max(0) as u16 + self.options.finish_bonus * u16::from(piece >= self.board.first_finished)
    }

    /// Once the turns have run out, the one side with the most points. If the lead is shared, it adds a round.
    pub(super) fn count_points(&self, position: &mut Position) -> Option<usize> {
        let leader = self.leader(position);
        if leader.is_none() {
            position.turns_left = position.players.into();
        }
        leader
    }

    fn leader(&self, position: &Position) -> Option<usize> {
        let sides = 0..self.sides(position.players());
        let most = sides.clone().map(|side| self.points(position, side)).max()?;
        let mut leaders = sides.filter(|&side| self.points(position, side) == most);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    pub(super) fn is_out_of_turns(&self, position: &Position) -> bool {
        self.options.turns > 0 && position.turns_left == 0
    }

    /// The lowest seat that has finished or has won on points: the winner, in a game that stops at the first.
    pub fn winner(&self, position: &Position) -> Option<usize> {
        let finisher = (0..position.players()).find(|&seat| self.has_finished(position, seat));
        finisher.or_else(|| self.is_out_of_turns(position).then(|| self.leader(position))?)
    }
}
