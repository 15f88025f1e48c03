//! Everything that the rest of a game of Pachisi or Sorry! depends on, and how a choice changes it.

use super::choices::Choice;
use super::sorry::{Deck, FULL_DECK};
use crate::game::{
    ABSENT, Course, MAX_PIECES, MAX_PLAYERS, Played, Relative, Rules, Square, Squares, YARD, partner_of,
};

/// A square for each piece of each seat.
pub(super) type Table = [[Square; MAX_PIECES]; MAX_PLAYERS];

/// Where every piece of Pachisi or Sorry! is, whose turn it is, and which cards are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) squares: Table,
    pub(super) deck: Deck,
    pub(super) mover: u8,
    relative: Relative,
    seats: u8,
    each: u8,
    has_teams: bool,
}

impl State {
    pub(super) fn start(rules: &Rules, relative: Relative, seats: usize, first: usize) -> Self {
        assert!((2..=MAX_PLAYERS).contains(&seats) && first < seats, "seat {first} of {seats} players");
        let mut squares = [[ABSENT; MAX_PIECES]; MAX_PLAYERS];
        for pieces in &mut squares[..seats] {
            pieces[..rules.pieces()].fill(YARD);
            pieces[0] = relative.game().first_square();
        }
        let options = rules.options();
        Self {
            squares,
            deck: FULL_DECK,
            mover: first as u8,
            relative,
            seats: seats as u8,
            each: options.pieces,
            has_teams: options.teams,
        }
    }

    /// The game that it is of.
    #[inline]
    pub fn relative(&self) -> Relative {
        self.relative
    }

    #[inline]
    pub(super) fn course(&self) -> &'static Course {
        self.relative.course()
    }

    /// How many are playing.
    #[inline]
    pub fn players(&self) -> usize {
        self.seats.into()
    }

    /// The seat that throws or draws next.
    #[inline]
    pub fn mover(&self) -> usize {
        usize::from(self.mover) % MAX_PLAYERS
    }

    /// The positions of a seat's pieces. Each piece keeps its index for the whole game.
    #[inline]
    pub fn pieces(&self, seat: usize) -> &[Square] {
        &self.squares[..self.players()][seat][..self.each.into()]
    }

    /// In Sorry!, how many of each of the game's [cards](Relative::throws) are left, the one being played included.
    pub fn deck(&self) -> Option<&[u8]> {
        (self.relative == Relative::Sorry).then_some(&self.deck)
    }

    #[inline]
    pub(crate) fn has_teams(&self) -> bool {
        self.has_teams
    }

    /// The seat that is on the same side as `seat`, which without teams is itself.
    #[inline]
    fn ally(&self, seat: usize) -> usize {
        if self.has_teams { partner_of(seat) } else { seat }
    }

    /// The seats that play against `seat`.
    #[inline]
    pub(super) fn opponents_of(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        let ally = self.ally(seat);
        (0..self.players()).filter(move |&other| other != seat && other != ally)
    }

    /// The positions of a seat's pieces, and any partner's, each plus 1.
    pub(super) fn total(&self, seat: usize) -> i32 {
        let of = |seat| self.pieces(seat).iter().map(|&piece| i32::from(piece) + 1).sum::<i32>();
        of(seat) + if self.has_teams { of(partner_of(seat)) } else { 0 }
    }

    /// The opposing pieces on the ring as the mover counts them, and [`YARD`] for every other piece.
    #[inline]
    pub(super) fn opposing(&self) -> Table {
        let mut seen = [[YARD; MAX_PIECES]; MAX_PLAYERS];
        for seat in self.opponents_of(self.mover()) {
            let as_mover = |square| self.course().seen_by(self.players(), seat, square, self.mover());
            seen[seat] = self.squares[seat].map(|square| as_mover(square).unwrap_or(YARD));
        }
        seen
    }

    #[inline]
    pub(super) fn is_all_home(&self, seat: usize) -> bool {
        let [a, b, c, d] = self.squares[seat];
        a.min(b).min(c.min(d)) >= self.course().board.end
    }

    #[inline]
    fn has_finished(&self, seat: usize) -> bool {
        self.is_all_home(seat) && self.is_all_home(self.ally(seat))
    }

    /// The lowest seat whose pieces, and any partner's, are all finished.
    pub fn winner(&self) -> Option<usize> {
        (0..self.players()).find(|&seat| self.has_finished(seat))
    }

    /// The pieces as a choice leaves them, with the turn not yet passed on.
    #[inline]
    pub(super) fn moved(mut self, choice: &Choice) -> Self {
        for leg in choice.legs() {
            self.squares[usize::from(leg.seat) % MAX_PLAYERS][usize::from(leg.piece) % MAX_PIECES] = leg.to;
        }
        for (seat, piece) in choice.bumped() {
            self.squares[seat][piece] = YARD;
        }
        self
    }

    /// Makes one of a throw's choices, and passes the turn on unless it earns another.
    #[inline]
    pub(crate) fn play(&mut self, throw: u8, choice: &Choice) -> Played {
        let mover = self.mover();
        *self = self.moved(choice);
        let mut played = Played { mover_finished: self.has_finished(mover), ..Played::default() };
        for (seat, _) in choice.bumped().filter(|&(seat, _)| seat != mover) {
            played.captured[seat] += 1;
        }
        let relative = self.relative;
        if !relative.game().spend(self, throw, &played) || self.is_all_home(mover) {
            let mut later = (mover + 1..self.players()).chain(0..mover);
            self.mover = later.find(|&seat| !self.is_all_home(seat)).unwrap_or(mover) as u8;
        }
        played
    }
}

/// A bit for each piece whose square is from `first` to `last`.
#[inline]
pub(super) fn between(table: &Table, first: Square, last: Square) -> u16 {
    Squares::of(*table).ahead_of(Squares::all(first), 0, last - first) as u16
}
