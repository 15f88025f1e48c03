//! Throws and cards: which there are, how likely each is, and how people write them.

use super::{Chance, HELD, Hand, Position, Rules};
use crate::dice::faces_of;
use crate::input::excerpt;
use crate::{Result, refuse};

impl Rules {
    /// What its game is played with.
    pub fn chance(&self) -> Chance {
        self.form.chance
    }

    /// What a throw can be worth, or which cards there are.
    #[inline]
    pub fn throws(&self) -> &'static [u8] {
        self.form.throws
    }

    /// The same, or only [`HELD`] while the position has a hand.
    #[inline]
    pub(super) fn throws_in(&self, position: &Position) -> &'static [u8] {
        if position.hand.is_empty() { self.throws() } else { &[HELD] }
    }

    /// Each throw that can come next, with its odds: its chance is its share of their sum.
    #[inline]
    pub fn outcomes<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = (u8, f64)> + Clone + 'a {
        self.throws_in(position)
            .iter()
            .map(|&die| (die, self.game().odds(position, die)))
            .filter(|&(_, odds)| odds > 0.0)
    }

    /// Whether cards are drawn in place of throws.
    pub fn has_cards(&self) -> bool {
        matches!(self.chance(), Chance::Cards { .. })
    }

    /// How many of each of the game's [cards](Self::throws) are left, the one being played included.
    pub fn deck<'a>(&self, position: &'a Position) -> Option<&'a [u8]> {
        self.has_cards().then(|| &position.stock[..self.throws().len()])
    }

    /// A throw or a card as a sentence has it, such as `6`, `6-4` or `Sorry!`.
    pub fn throw_title(&self, throw: u8) -> String {
        match self.chance() {
            Chance::Cards { unnumbered } if throw == 0 => unnumbered.to_owned(),
            _ if throw == HELD && self.has_hand() => "hand".to_owned(),
            Chance::TwoDice => faces_of(throw).map(|face| face.to_string()).join("-"),
            _ => throw.to_string(),
        }
    }

    /// A throw or a card as it is typed, such as `6` or `sorry`.
    pub fn throw_name(&self, throw: u8) -> String {
        plainly(&self.throw_title(throw))
    }

    /// A position and its throw, for a message.
    pub fn moment(&self, position: &Position, throw: u8) -> String {
        let place = format!("position `{}`", self.notation(position));
        let noun = if self.has_cards() { "card" } else { "throw" };
        if position.hand.is_empty() { format!("{place}, {noun} {}", self.throw_name(throw)) } else { place }
    }

    /// A throw die by die, the higher first. [`HELD`] has none.
    pub fn dice_of(&self, throw: u8) -> Vec<u8> {
        match self.chance() {
            _ if throw == HELD && self.has_hand() => Vec::new(),
            Chance::TwoDice => faces_of(throw).into(),
            _ => vec![throw],
        }
    }

    /// The throw that has these [dice](Self::dice_of), in any order.
    pub fn throw_of(&self, dice: &[u8]) -> Result<u8> {
        match dice {
            [] if self.has_hand() => Ok(HELD),
            [] => self.no_such_throw("none"),
            _ => self.parse_throw(&dice.iter().map(u8::to_string).collect::<Vec<_>>().join("-")),
        }
    }

    /// The values that are to be played once a throw is cast.
    pub fn hand_to_play(&self, position: &Position, throw: u8) -> Hand {
        self.game().after_throw(position, throw).hand
    }

    /// Reads a [`throw_name`](Self::throw_name). Two dice may come in either order, as in `4-6`, `4,6` or `46`.
    pub fn parse_throw(&self, typed: &str) -> Result<u8> {
        let name = plainly(typed);
        if self.has_hand() && (name == self.throw_name(HELD) || name.parse() == Ok(HELD)) {
            return Ok(HELD);
        }
        let number = match Vec::from_iter(name.bytes().filter(|letter| !b" ,;+-&[]()".contains(letter)))[..] {
            [a @ b'1'..=b'6', b @ b'1'..=b'6'] if self.chance() == Chance::TwoDice => {
                Some(10 * (a.max(b) - b'0') + (a.min(b) - b'0'))
            }
            _ => name.parse().ok(),
        };
        let is_meant = |&throw: &u8| number == Some(throw) || name == self.throw_name(throw);
        self.throws().iter().copied().find(is_meant).map_or_else(|| self.no_such_throw(&excerpt(typed)), Ok)
    }

    /// Refuses a throw that cannot come in a position.
    pub(crate) fn check_throw(&self, position: &Position, throw: u8) -> Result<()> {
        if !position.hand.is_empty() && throw != HELD {
            refuse!(
                "the position has a hand to be played, so nothing is thrown; leave out the throw, or the `hand`"
            );
        }
        if !self.throws_in(position).contains(&throw) {
            return self.no_such_throw(&throw.to_string());
        }
        if self.has_cards() && self.game().odds(position, throw) == 0.0 {
            refuse!("the deck has no {} left; give a card that it has", self.throw_name(throw));
        }
        Ok(())
    }

    fn no_such_throw<T>(&self, typed: &str) -> Result<T> {
        let names: Vec<_> = self.throws().iter().map(|&throw| self.throw_name(throw)).collect();
        match self.chance() {
            Chance::Die => refuse!("a throw is from {} to {}, not {typed}", names[0], names[names.len() - 1]),
            Chance::TwoDice => refuse!("a throw is two faces from 1 to 6, as in 6-4 or 64, not {typed}"),
            Chance::Cowries => refuse!("a throw is worth one of {}, not {typed}", names.join(", ")),
            Chance::Cards { .. } => refuse!("a card is one of {}, not {typed}", names.join(", ")),
        }
    }
}

fn plainly(title: &str) -> String {
    title.trim().trim_end_matches('!').to_lowercase()
}
