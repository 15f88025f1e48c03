//! A position of Pachisi or Sorry! on one line, such as `y,y,1,14/y,y,y,62 turn=1 deck=34444444442`.

use super::ask;
use super::sorry::{CARDS, Deck, FULL_DECK};
use super::state::State;
use crate::game::{PositionError, Relative, Rules, Written, read_count, write_seats};
use crate::input::{excerpt, find_name};

#[derive(Clone, Copy)]
enum Field {
    Turn,
    Deck,
}

fn read_deck(typed: &str) -> Result<Deck, PositionError> {
    let mut counts: Vec<u8> = typed.bytes().map(|digit| digit.wrapping_sub(b'0')).collect();
    counts.extend(&FULL_DECK[CARDS.len()..]);
    let is_possible =
        |deck: &Deck| deck.iter().zip(FULL_DECK).all(|(&left, most)| left <= most) && *deck != [0; _];
    counts.try_into().ok().filter(is_possible).ok_or_else(|| PositionError::Deck(excerpt(typed)))
}

impl State {
    pub(super) fn notation(&self) -> String {
        let mut text = write_seats((0..self.players()).map(|seat| self.pieces(seat)));
        if self.mover != 0 {
            text += &format!(" turn={}", self.mover);
        }
        if self.deck != FULL_DECK {
            text += &format!(" deck={}", self.deck.map(|count| count.to_string())[..CARDS.len()].concat());
        }
        text
    }

    pub(super) fn read(rules: &Rules, relative: Relative, text: &str) -> Result<Self, PositionError> {
        let Written { squares, seats, fields } = rules.read_written(text)?;
        let mut state = Self::start(rules, relative, seats, 0);
        state.squares = squares;
        let known = [("turn", Field::Turn), ("deck", Field::Deck)];
        for (name, value) in &fields {
            match find_name("field", name, &known[..1 + usize::from(rules.has_cards())])? {
                Field::Turn => state.mover = read_count(name, value, seats as u8 - 1)?,
                Field::Deck => state.deck = read_deck(value)?,
            }
        }
        if state.is_all_home(state.mover()) && state.winner().is_none() {
            return Err(PositionError::MoverFinished(state.mover()));
        }
        (0..seats).try_for_each(|seat| state.check_sharing(seat)).map(|()| state)
    }

    /// Refuses a piece of `seat` on a square where the rules would never leave it with another.
    fn check_sharing(&self, seat: usize) -> Result<(), PositionError> {
        let seen = |owner, square| self.course().seen_by(self.players(), owner, square, seat);
        for (piece, &square) in self.pieces(seat).iter().enumerate() {
            if self.pieces(seat)[..piece].contains(&square) && !ask!(self.relative(), may_stack(square)) {
                return Err(PositionError::Stacked { seat, square });
            }
            for other in self.opponents_of(seat) {
                let is_met =
                    |&&theirs: &&_| seen(other, theirs).is_some_and(|at| Some(at) == seen(seat, square));
                if let Some(&theirs) = self.pieces(other).iter().find(is_met) {
                    return Err(PositionError::Shared { seat, square, other, theirs });
                }
            }
        }
        Ok(())
    }
}
