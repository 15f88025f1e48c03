//! The facts about a game that are not its rules of play.

use std::sync::Arc;

use super::layout::Shape;
use super::{Field, Game, Options};
use crate::Result;
use crate::choice::Feature;

/// A named rule set.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    /// The name that it is asked for by.
    pub name: &'static str,
    /// What game it is.
    pub summary: &'static str,
    /// Its keys.
    pub options: Options,
}

/// What a game is played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chance {
    /// A die of six faces.
    Die,
    /// Two dice. A throw has the higher face as its tens, so 64 is a six and a four.
    TwoDice,
    /// Cowrie shells.
    Cowries,
    /// A deck, whose cards that are left are part of the position.
    Cards {
        /// The name of the one card that has no number, for which 0 stands.
        unnumbered: &'static str,
    },
}

/// How people, bots and logs say which move they mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// By the square of the piece, since no piece has two moves. Its action is the index of the piece.
    BySquare,
    /// By its place in the list of moves, which is also its action.
    ByNumber {
        /// The most moves that one throw can give.
        most_moves: usize,
        /// The most pieces that one move can take along.
        most_legs: usize,
    },
    /// By the square of the piece and the value that it plays, in a game with a [`Hand`](super::Hand). Its action is the
    /// index of the piece, plus the pieces of a player for each different value in the hand that is smaller.
    ByValue {
        /// The most different values in a hand.
        most_values: usize,
    },
}

/// How a rule set is thrown, and how its moves and positions are written.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// What it is played with.
    pub chance: Chance,
    /// What a throw can be worth, or which cards there are.
    pub throws: &'static [u8],
    /// How its moves are named.
    pub naming: Naming,
    /// What the notation of a position has after the pieces.
    pub fields: &'static [Field],
    /// About how many nanoseconds a throw takes, between strategies of weights on the scalar engine.
    pub effort: u32,
}

/// One game, before its keys are set.
pub struct Kind {
    /// What messages call it.
    pub name: &'static str,
    /// One or more. Stored rules name the game by the first.
    pub presets: &'static [Preset],
    /// The names of the [`Options`] that it has, in the order in which they are written.
    pub keys: &'static [&'static str],
    /// Checks that the keys fit together, and readies the game.
    pub make: fn(Options) -> Result<Arc<dyn Game>>,
    /// The features that have a meaning in it.
    pub features: &'static [Feature],
    /// Those that are used wherever none are named. Bots and trained agents depend on them, so they never change.
    pub standard_features: &'static [Feature],
    /// How its board is drawn.
    pub shape: Shape,
}
