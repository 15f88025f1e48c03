//! Everything that the rest of a game of Pachisi or Sorry! depends on, and how a choice changes it.

use super::ask;
use super::choices::{Choice, members};
use super::sorry::{CARDS, Deck, FULL_DECK};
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
            pieces[0] = ask!(relative, first_square());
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
        (self.relative == Relative::Sorry).then_some(&self.deck[..CARDS.len()])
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
    #[inline(always)]
    pub(super) fn opposing(&self) -> Squares {
        self.seen_beside(Squares::all(YARD))
    }

    /// The same with the mover's own pieces, wherever they are.
    #[inline(always)]
    pub(super) fn seen_with_own(&self) -> Squares {
        const SEATS: Table = [[0; _], [1; _], [2; _], [3; _]];
        self.seen_beside(Squares::of(self.squares).kept_where(Squares::of(SEATS), self.mover() as Square))
    }

    #[inline(always)]
    fn seen_beside(&self, others: Squares) -> Squares {
        let course = self.course();
        let shifts = &course.shifts[usize::from(self.has_teams)][self.players() % MAX_PLAYERS][self.mover()];
        Squares::of(self.squares).round(course, Squares::of(*shifts), others)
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

    /// The seat and the index of each piece that one of its choices sends back, the mover's own too.
    #[inline(always)]
    pub fn bumped(&self, choice: &Choice) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        members(ask!(self.relative, bumped(self, choice)))
            .map(|index| (index / MAX_PIECES, index % MAX_PIECES))
    }

    /// Moves the pieces as a choice says, and counts the captures by seat. The turn is not passed on.
    #[inline(always)]
    pub(super) fn make(&mut self, choice: &Choice) -> [u8; MAX_PLAYERS] {
        let bumped = self.bumped(choice);
        for leg in choice.legs() {
            self.squares.as_flattened_mut()[leg.index()] = leg.to;
        }
        let mut captured = [0; MAX_PLAYERS];
        for (seat, piece) in bumped {
            self.squares[seat][piece] = YARD;
            captured[seat] += u8::from(seat != self.mover());
        }
        captured
    }

    /// Makes one of a throw's choices, and passes the turn on unless it earns another.
    #[inline(always)]
    pub(crate) fn play(&mut self, throw: u8, choice: &Choice) -> Played {
        let mover = self.mover();
        let captured = self.make(choice);
        let is_home = self.is_all_home(mover);
        let played =
            Played { captured, mover_finished: is_home && self.has_finished(mover), won_on_points: None };
        let again = ask!(self.relative, spend(self, throw, &played)) & !is_home;
        let next = self.mover + u8::from(!again);
        self.mover = if next == self.seats { 0 } else { next };
        if self.is_all_home(self.mover()) {
            let mut later = (mover + 1..self.players()).chain(0..mover);
            self.mover = later.find(|&seat| !self.is_all_home(seat)).unwrap_or(mover) as u8;
        }
        played
    }
}
