//! What the JSON adds to a throw and a move, in the games where a number and a square do not name them.

use ludolab_core::game::{Move, Rules};

/// The name of the card, in a game that has cards.
pub fn card_of(rules: &Rules, die: u8) -> Option<String> {
    rules.has_cards().then(|| rules.throw_name(die))
}

/// The value that a move plays, in a game with a hand.
pub fn value_of(rules: &Rules, legal: Move) -> Option<u8> {
    rules.has_hand().then(|| legal.value())
}

/// The number of a move, in a game that names moves so.
pub fn choice_of(rules: &Rules, legal: Move) -> Option<u8> {
    rules.number_of(legal).filter(|_| !rules.has_hand())
}
